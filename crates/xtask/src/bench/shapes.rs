//! Scenarios that are large in one dimension, where a careless loop would cost the square of the size.

use serde_json::{Map, Value, json};

use super::inputs;

/// A family of scenarios.
pub struct Shape {
    pub name: &'static str,
    /// It is run at this size and at ten times this size, which is enough for a square to outweigh all else.
    pub size: usize,
    /// The text of a scenario file with so many of its parts.
    pub scenario: fn(usize) -> String,
}

pub const SHAPES: [Shape; 6] = [
    Shape { name: "rules on one map", size: 800, scenario: rules_on_one_map },
    Shape { name: "pointers that nearly match", size: 500, scenario: near_misses },
    Shape { name: "pointers to positions in one list", size: 500, scenario: positions },
    Shape { name: "items of one list", size: 2000, scenario: long_list },
    Shape { name: "ignored items that a sync respects", size: 2000, scenario: respected_list },
    Shape { name: "managers of one resource", size: 500, scenario: managers },
];

fn rules_on_one_map(count: usize) -> String {
    let rules = application(pointers(count, |index| format!("/data/setting{index}")), &[]);
    scenario(&rules, &config_map(count, "new"), &config_map(count, "old"))
}

fn near_misses(count: usize) -> String {
    let rules = application(pointers(count, |index| format!("/data/seting{index}")), &[]);
    scenario(&rules, &config_map(count, "old"), &config_map(count, "old"))
}

fn positions(count: usize) -> String {
    let rules =
        application(pointers(count, |index| format!("/spec/template/spec/containers/0/env/{index}/value")), &[]);
    scenario(&rules, &deployment(count, "new"), &deployment(count, "old"))
}

fn long_list(count: usize) -> String {
    scenario(&application(json!([]), &[]), &deployment(count, "old"), &deployment(count, "old"))
}

fn respected_list(count: usize) -> String {
    let expression = ".spec.template.spec.containers[].env[].value";
    let entries = json!([{"group": "*", "kind": "*", "jqPathExpressions": [expression]}]);
    let rules = application(entries, &["RespectIgnoreDifferences=true"]);
    scenario(&rules, &deployment(count, "new"), &deployment(count, "old"))
}

fn managers(count: usize) -> String {
    let entry = |index| {
        json!({
            "manager": format!("writer{index}"),
            "operation": "Update",
            "apiVersion": "v1",
            "fieldsType": "FieldsV1",
            "fieldsV1": {"f:data": {format!("f:setting{index}"): {}}},
        })
    };
    let mut live = config_map(count, "new");
    live["metadata"]["managedFields"] = (0..count).map(entry).collect();
    scenario(&application(json!([]), &["ServerSideApply=true"]), &live, &config_map(count, "old"))
}

fn pointers(count: usize, pointer: fn(usize) -> String) -> Value {
    json!([{"group": "*", "kind": "*", "jsonPointers": (0..count).map(pointer).collect::<Vec<_>>()}])
}

fn application(ignore_differences: Value, sync_options: &[&str]) -> Value {
    json!({
        "apiVersion": "argoproj.io/v1alpha1",
        "kind": "Application",
        "metadata": {"name": "shop"},
        "spec": {"ignoreDifferences": ignore_differences, "syncPolicy": {"syncOptions": sync_options}},
    })
}

fn config_map(keys: usize, value: &str) -> Value {
    let data: Map<_, _> = (0..keys).map(|index| (format!("setting{index}"), value.into())).collect();
    json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "settings"}, "data": data})
}

fn deployment(variables: usize, value: &str) -> Value {
    let env: Value = (0..variables).map(|index| json!({"name": format!("VARIABLE_{index}"), "value": value})).collect();
    let labels = json!({"app": "web"});
    json!({
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": "web"},
        "spec": {
            "selector": {"matchLabels": labels},
            "template": {
                "metadata": {"labels": labels},
                "spec": {"containers": [{"name": "app", "image": "web:1", "env": env}]},
            },
        },
    })
}

fn scenario(rules: &Value, live: &Value, desired: &Value) -> String {
    inputs::scenario(&rules.to_string(), &live.to_string(), &desired.to_string(), &[])
}
