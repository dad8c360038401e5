//! What the API server does to some built-in kinds before it stores them, beyond their defaults.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use driftlens_manifest::Value;

/// What the server allocated for a Service, and keeps when a write leaves it out.
const ALLOCATED: [&str; 5] = ["clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy", "healthCheckNodePort"];

/// What the server drops when a Service changes to a type that has no use for it, unless the write changes it too.
const OF_SOME_TYPES: [&str; 9] = [
    "allocateLoadBalancerNodePorts",
    "clusterIP",
    "clusterIPs",
    "externalTrafficPolicy",
    "healthCheckNodePort",
    "internalTrafficPolicy",
    "ipFamilies",
    "ipFamilyPolicy",
    "loadBalancerClass",
];

/// The keys that lead from a workload to its pod's spec.
const KEYS_TO_POD: [&str; 3] = ["spec", "jobTemplate", "template"];

const ADMITTED: [&str; 2] = ["preemptionPolicy", "priority"];
const TOLERATED: [&str; 2] = ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"];

const TEMPLATE_GENERATION: &str = "deprecated.daemonset.template.generation";

pub(super) fn prepare(object: &Value, live: &Value) -> Value {
    let object = with_both_account_fields(object);
    match object["kind"].text() {
        "DaemonSet" => daemon_set(&object, live),
        "Namespace" => namespace(&object, live),
        "PersistentVolumeClaim" => with_both_sources(&object),
        "Pod" if live.get("spec").is_some() => object.with(&["spec"], admitted_again(&object["spec"], &live["spec"])),
        "Secret" => fold_string_data(&object),
        "Service" => object.with(&["spec"], service_spec(&object["spec"], &live["spec"])),
        "StatefulSet" => stateful_set(&without_gated_pace(&object, live)),
        _ => object,
    }
}

/// A Secret with its `stringData` moved into `data`. A value that is no string stays as it is.
pub fn fold_string_data(secret: &Value) -> Value {
    let Some(plain) = secret["stringData"].as_map() else { return secret.clone() };
    let encode = |value: &Value| match value.as_str() {
        Some(text) => BASE64_STANDARD.encode(text).into(),
        None => value.clone(),
    };
    let encoded = plain.keys().cloned().zip(plain.values().map(encode));
    let data: Value = secret["data"].entries().iter().cloned().chain(encoded).collect();
    secret.without(&["stringData"]).with(&["data"], data)
}

/// A pod's `serviceAccount` is an old name for `serviceAccountName`, and the server writes both.
fn with_both_account_fields(value: &Value) -> Value {
    if value.get("containers").is_some()
        && let Some(name) = value.get("serviceAccountName").or(value.get("serviceAccount"))
    {
        return value.with(&["serviceAccount"], name.clone()).with(&["serviceAccountName"], name.clone());
    }
    let mut changed = value.clone();
    for key in KEYS_TO_POD {
        if let Some(member) = value.get(key) {
            changed = changed.with(&[key], with_both_account_fields(member));
        }
    }
    changed
}

/// An annotation counts the changes to the template.
fn daemon_set(object: &Value, live: &Value) -> Value {
    let mut generation: i64 = live["metadata"]["annotations"][TEMPLATE_GENERATION].text().parse().unwrap_or(1);
    if !live.is_null() && object["spec"]["template"] != live["spec"]["template"] {
        generation = generation.saturating_add(1);
    }
    object.with(&["metadata", "annotations", TEMPLATE_GENERATION], generation.to_string())
}

fn namespace(object: &Value, live: &Value) -> Value {
    let finalizers = live["spec"].get("finalizers").cloned().unwrap_or_else(|| vec!["kubernetes".into()].into());
    object
        .with(&["metadata", "labels", "kubernetes.io/metadata.name"], object["metadata"]["name"].clone())
        .with(&["spec", "finalizers"], finalizers)
}

/// Admission gives a pod its priority and two tolerations again, where an update leaves them out.
fn admitted_again(spec: &Value, live: &Value) -> Value {
    let left_out = ADMITTED.into_iter().filter(|key| spec.get(key).is_none());
    let spec = spec.with_entries(left_out.filter_map(|key| Some((key.into(), live.get(key)?.clone()))).collect());
    let own = spec["tolerations"].items();
    let is_added = |old: &&Value| {
        TOLERATED.contains(&old["key"].text())
            && !own.iter().any(|new| new["key"] == old["key"] || new["key"].is_null())
    };
    let all: Value = own.iter().chain(live["tolerations"].items().iter().filter(is_added)).cloned().collect();
    if all.has_members() { spec.with(&["tolerations"], all) } else { spec }
}

/// A claim's `dataSource` is an old name for `dataSourceRef`, and the server writes both.
fn with_both_sources(claim: &Value) -> Value {
    match ["dataSource", "dataSourceRef"].map(|key| claim["spec"].get(key)) {
        [Some(source), None] => claim.with(&["spec", "dataSourceRef"], source.clone()),
        [None, Some(source)] if source.get("namespace").is_none() => {
            claim.with(&["spec", "dataSource"], source.clone())
        }
        _ => claim.clone(),
    }
}

/// A StatefulSet's `maxUnavailable` is behind a feature gate that is off. A live object with it shows that it is on.
fn without_gated_pace(object: &Value, live: &Value) -> Value {
    let keys = ["spec", "updateStrategy", "rollingUpdate", "maxUnavailable"];
    let is_in_use = keys.iter().try_fold(live, |value, key| value.get(key)).is_some();
    if is_in_use { object.clone() } else { object.without(&keys) }
}

fn stateful_set(object: &Value) -> Value {
    let Some(claims) = object["spec"].get("volumeClaimTemplates") else { return object.clone() };
    let with_kind = |claim: &Value| claim.with(&["apiVersion"], "v1").with(&["kind"], "PersistentVolumeClaim");
    object.with(&["spec", "volumeClaimTemplates"], claims.items().iter().map(with_kind).collect::<Value>())
}

fn service_spec(spec: &Value, live: &Value) -> Value {
    let mut spec = spec.clone();
    if spec["type"].text() != "ExternalName" {
        let left_out = ALLOCATED.into_iter().filter(|key| spec.get(key).is_none());
        spec = spec.with_entries(left_out.filter_map(|key| Some((key.into(), live.get(key)?.clone()))).collect());
    }
    if spec.get("ports").is_some() {
        spec = spec.with(&["ports"], service_ports(&spec, live));
    }
    for key in OF_SOME_TYPES {
        if is_of_use(key, live) && !is_of_use(key, &spec) && spec[key] == live[key] {
            spec = spec.without(&[key]);
        }
    }
    spec
}

/// Whether a field has a meaning for a Service of this type.
fn is_of_use(key: &str, spec: &Value) -> bool {
    let service_type = spec["type"].text();
    match key {
        "allocateLoadBalancerNodePorts" | "loadBalancerClass" => service_type == "LoadBalancer",
        "externalTrafficPolicy" => {
            matches!(service_type, "LoadBalancer" | "NodePort") || spec["externalIPs"].has_members()
        }
        "healthCheckNodePort" => service_type == "LoadBalancer" && spec["externalTrafficPolicy"].text() == "Local",
        _ => service_type != "ExternalName",
    }
}

/// A port keeps the node port of the live one with its name, for as long as the Service's type has node ports.
fn service_ports(spec: &Value, live: &Value) -> Value {
    let has_node_ports = matches!(spec["type"].text(), "NodePort" | "LoadBalancer");
    let allocates = has_node_ports && spec["allocateLoadBalancerNodePorts"].as_bool() != Some(false);
    let live_ports: BTreeMap<_, _> = live["ports"].items().iter().rev().map(|port| (&port["name"], port)).collect();
    let keep_node_port = |port: &Value| match live_ports.get(&port["name"]).and_then(|old| old.get("nodePort")) {
        Some(number) if allocates && port.get("nodePort").is_none() => port.with(&["nodePort"], number.clone()),
        Some(number) if !has_node_ports && port.get("nodePort") == Some(number) => port.without(&["nodePort"]),
        _ => port.clone(),
    };
    spec["ports"].items().iter().map(keep_node_port).collect()
}
