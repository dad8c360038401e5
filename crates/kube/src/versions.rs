//! One object in another of its kind's API versions, as the API server converts it.

use driftlens_manifest::{Value, parse_json};

use crate::{
    field_set::managed_fields,
    go::UnknownFields,
    schema::{Kind, Origin},
    server::{CPU_TARGET, DEFAULT_CPU_TARGET, Request},
};

/// Where `autoscaling/v1` keeps what it has no field for.
const CARRIED: &str = "autoscaling.alpha.kubernetes.io/";

/// Those of them that stand for a part of the spec.
const CARRIED_SPEC: [&str; 2] = ["metrics", "behavior"];

/// The object in the version of `kind`, which is `api_version`, unless that takes a webhook or is not simulated.
///
/// A custom resource only loses the fields that the other version lacks. An autoscaler is converted if it scales on CPU utilization alone,
/// and loses its status.
pub fn convert(object: &Value, api_version: &str, kind: &Kind) -> Option<Value> {
    let converted = match (object["apiVersion"].text(), api_version) {
        _ if kind.served_instead.is_some() => return None,
        _ if kind.origin == Origin::Definition && !kind.converts_by_webhook => {
            Request { object, live: object, kind, manager: "", unknown: UnknownFields::Drop }.live_as_read()
        }
        _ if object["kind"].text() != "HorizontalPodAutoscaler" => return None,
        ("autoscaling/v2", "autoscaling/v1") => with_field_renamed(&to_cpu_target(object)?, "metrics", CPU_TARGET),
        ("autoscaling/v1", "autoscaling/v2") => with_field_renamed(&to_metrics(object)?, CPU_TARGET, "metrics"),
        _ => return None,
    };
    Some(converted.with(&["apiVersion"], api_version))
}

fn to_cpu_target(autoscaler: &Value) -> Option<Value> {
    let spec = &autoscaler["spec"];
    let rest = autoscaler.without(&["status"]).without(&["spec", "metrics"]);
    match spec["metrics"].items() {
        _ if spec.get("behavior").is_some() => None,
        [] => Some(rest),
        [only] if only["resource"]["name"].text() == "cpu" => {
            Some(rest.with(&["spec", CPU_TARGET], only["resource"]["target"].get("averageUtilization")?.clone()))
        }
        _ => None,
    }
}

fn to_metrics(autoscaler: &Value) -> Option<Value> {
    let annotations = &autoscaler["metadata"]["annotations"];
    if CARRIED_SPEC.iter().any(|part| annotations.get(&format!("{CARRIED}{part}")).is_some()) {
        return None;
    }
    let own = annotations.map_members(&mut |_, key, value| (!key.starts_with(CARRIED)).then(|| value.clone()));
    let rest = autoscaler.without(&["status"]).without(&["spec", CPU_TARGET]).without(&["metadata", "annotations"]);
    let rest = if own.has_members() { rest.with(&["metadata", "annotations"], own) } else { rest };
    let target = autoscaler["spec"][CPU_TARGET].as_i64().unwrap_or(DEFAULT_CPU_TARGET);
    let metric = parse_json(r#"{"type": "Resource", "resource": {"name": "cpu", "target": {"type": "Utilization"}}}"#)?;
    Some(rest.with(&["spec", "metrics"], vec![metric.with(&["resource", "target", "averageUtilization"], target)]))
}

/// Whoever owns a field of the spec owns what it becomes.
fn with_field_renamed(object: &Value, from: &str, to: &str) -> Value {
    let [from, to] = [from, to].map(|name| format!("f:{name}"));
    let renamed = |entry: &Value| match entry["fieldsV1"]["f:spec"].get(&from) {
        Some(owned) => entry.without(&["fieldsV1", "f:spec", &from]).with(&["fieldsV1", "f:spec", &to], owned.clone()),
        None => entry.clone(),
    };
    match managed_fields(object) {
        [] => object.clone(),
        entries => object.with(&["metadata", "managedFields"], entries.iter().map(renamed).collect::<Value>()),
    }
}
