//! From a merged object to the stored one: decoding, defaults, and what the server keeps of the old one.

use base64::prelude::{BASE64_STANDARD, Engine};
use driftlens_manifest::Value;

use super::Request;
use crate::{
    FieldError, defaults,
    go::{self, UnknownFields},
    schema::{Type, Zero},
};

/// What the server sets, and no write changes.
const SERVER_METADATA: [&str; 5] = ["uid", "creationTimestamp", "resourceVersion", "generation", "deletionTimestamp"];

/// What the server allocated for a Service, and keeps when a write leaves it out.
const ALLOCATED: [&str; 5] = ["clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy", "healthCheckNodePort"];

pub(super) fn stored_form(merged: &Value, request: Request<'_>) -> Result<Value, FieldError> {
    let (root, live) = (&request.kind.root, request.live);
    let decoded = if request.kind.is_built_in() {
        go::round_trip(merged, root, request.unknown)?
    } else {
        pruned(merged, root, request.unknown)?
    };
    let mut object = defaults::fill(&decoded, root);
    if request.kind.is_built_in() {
        object = converted(&without_empty_lists(&object, root), live);
    }
    let kept = SERVER_METADATA
        .map(|key| vec!["metadata", key])
        .into_iter()
        .chain(request.kind.keeps_status.then(|| vec!["status"]));
    for keys in kept {
        object = match keys.iter().try_fold(live, |value, key| value.get(key)) {
            Some(old) => object.with(&keys, old.clone()),
            None => object.without(&keys),
        };
    }
    Ok(object)
}

/// Built-in kinds are stored as protobuf, where an empty list is none. One that Go always writes comes back as null.
fn without_empty_lists(value: &Value, value_type: &Type) -> Value {
    match (value_type, value) {
        (Type::List(_), Value::List(items)) if items.is_empty() => Value::Null,
        (Type::List(_), Value::List(_)) => {
            value.map_members(&mut |_, _, item| Some(without_empty_lists(item, &value_type.item())))
        }
        (Type::Map(_), Value::Map(_)) => value.map_members(&mut |_, key, member| {
            Some(if member.is_scalar() { member.clone() } else { without_empty_lists(member, &value_type.member(key)) })
        }),
        _ => value.clone(),
    }
}

/// A custom resource loses the fields that its schema lacks, and the nulls that it does not allow.
fn pruned(value: &Value, value_type: &Type, unknown: UnknownFields) -> Result<Value, FieldError> {
    match (value_type, value) {
        (Type::Any | Type::Named(_), _) | (_, Value::Null) => Ok(value.clone()),
        (Type::Map(map), _) if !map.name.is_empty() => go::round_trip(value, value_type, unknown),
        (Type::Scalar(scalar), _) => go::scalar_trip(value, *scalar).ok_or_else(|| go::mismatch(value, value_type)),
        (Type::List(_), Value::List(_)) => {
            go::try_members(value, &mut |_, item| pruned(item, &value_type.item(), unknown).map(Some))
        }
        (Type::Map(map), Value::Map(_)) => go::try_members(value, &mut |key, member| match map.member(key) {
            _ if member.is_null() && map.field(key).is_some_and(|field| field.zero != Zero::Kept) => Ok(None),
            Some(member_type) => pruned(member, &member_type, unknown).map(Some),
            None if unknown == UnknownFields::Refuse => Err(go::unknown_field()),
            None => Ok(None),
        }),
        _ => Err(go::mismatch(value, value_type)),
    }
}

/// A Secret with its `stringData` moved into `data`. A value that is no string stays as it is.
pub fn fold_string_data(secret: &Value) -> Value {
    let Some(plain) = secret["stringData"].as_map() else { return secret.clone() };
    let encode =
        |value: &Value| value.as_str().map_or_else(|| value.clone(), |text| BASE64_STANDARD.encode(text).into());
    let encoded = plain.keys().cloned().zip(plain.values().map(encode));
    secret
        .without(&["stringData"])
        .with(&["data"], secret["data"].entries().iter().cloned().chain(encoded).collect::<Value>())
}

/// What some built-in kinds get beyond their defaults.
fn converted(object: &Value, live: &Value) -> Value {
    let object = with_account_alias(object, &["spec", "jobTemplate", "template"]);
    let spec = &object["spec"];
    match object["kind"].text() {
        "Secret" => fold_string_data(&object),
        "Service" => object.with(&["spec"], service(spec, &live["spec"])),
        "StatefulSet" if spec.get("volumeClaimTemplates").is_some() => {
            let typed = |claim: &Value| claim.with(&["apiVersion"], "v1").with(&["kind"], "PersistentVolumeClaim");
            object.with(
                &["spec", "volumeClaimTemplates"],
                spec["volumeClaimTemplates"].items().iter().map(typed).collect::<Value>(),
            )
        }
        "Namespace" => {
            let finalizers =
                live["spec"].get("finalizers").cloned().unwrap_or_else(|| vec!["kubernetes".into()].into());
            object
                .with(&["metadata", "labels", "kubernetes.io/metadata.name"], object["metadata"]["name"].clone())
                .with(&["spec", "finalizers"], finalizers)
        }
        "DaemonSet" => {
            let generation = ["metadata", "annotations", "deprecated.daemonset.template.generation"];
            let old: i64 = live["metadata"]["annotations"][generation[2]].text().parse().unwrap_or(1);
            object.with(
                &generation,
                old.saturating_add(i64::from(!live.is_null() && spec["template"] != live["spec"]["template"]))
                    .to_string(),
            )
        }
        _ => object,
    }
}

/// A pod's `serviceAccount` is an old name for `serviceAccountName`, and the server writes both.
fn with_account_alias(value: &Value, ways: &[&str]) -> Value {
    match value.get("serviceAccountName").or(value.get("serviceAccount")).filter(|_| value.get("containers").is_some())
    {
        Some(name) => value.with(&["serviceAccount"], name.clone()).with(&["serviceAccountName"], name.clone()),
        None => ways
            .iter()
            .filter(|key| value.get(key).is_some())
            .fold(value.clone(), |value, key| value.with(&[key], with_account_alias(&value[*key], ways))),
    }
}

fn service(spec: &Value, old: &Value) -> Value {
    let has_node_ports = matches!(spec["type"].text(), "NodePort" | "LoadBalancer");
    let lacking = ALLOCATED.iter().filter(|key| spec.get(key).is_none() && spec["type"].text() != "ExternalName");
    let spec = lacking
        .filter_map(|key| Some((key, old.get(key)?)))
        .fold(spec.clone(), |spec, (key, value)| spec.with(&[key], value.clone()));
    let port = |port: &Value| match old["ports"]
        .items()
        .iter()
        .find(|other| other["name"] == port["name"])
        .and_then(|other| other.get("nodePort"))
    {
        Some(number) if has_node_ports && port.get("nodePort").is_none() => port.with(&["nodePort"], number.clone()),
        Some(number) if !has_node_ports && port.get("nodePort") == Some(number) => port.without(&["nodePort"]),
        _ => port.clone(),
    };
    if spec.get("ports").is_some() {
        spec.with(&["ports"], spec["ports"].items().iter().map(port).collect::<Value>())
    } else {
        spec
    }
}
