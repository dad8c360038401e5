//! What the API server does to some built-in kinds before it stores them, beyond their defaults.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use driftlens_manifest::Value;

use super::gates;

/// The one metric of an `autoscaling/v1` autoscaler.
pub(crate) const CPU_TARGET: &str = "targetCPUUtilizationPercentage";
pub(crate) const DEFAULT_CPU_TARGET: i64 = 80;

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
    let object = with_pod_prepared(&gates::object(object, live), live);
    match object["kind"].text() {
        "DaemonSet" => daemon_set(&object, live),
        "HorizontalPodAutoscaler" => with_cpu_target(object),
        "Namespace" => namespace(&object, live),
        "PersistentVolumeClaim" => with_both_sources(&without_unknown_source(object, live)),
        "Pod" if live.get("spec").is_some() => {
            let spec = admitted_again(&object["spec"], &live["spec"]);
            object.with(&["spec"], with_pod_requests(spec, &live["spec"]))
        }
        "Secret" => fold_string_data(&object),
        "Service" => object.with(&["spec"], service_spec(&object["spec"], &live["spec"])),
        "ServiceAccount" => with_secret_names_only(object),
        "StatefulSet" => stateful_set(&object),
        _ => object,
    }
}

/// The server stores an ExternalName Service's `internalTrafficPolicy`, and leaves it out of its answers.
pub(super) fn as_answered(object: Value) -> Value {
    if is_external_name(&object) { object.without(&["spec", "internalTrafficPolicy"]) } else { object }
}

/// Whether an object is a Service of the type ExternalName.
pub fn is_external_name(object: &Value) -> bool {
    object["kind"].text() == "Service" && object["spec"]["type"].text() == "ExternalName"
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

/// Finds a pod's spec, wherever the kind has it.
fn with_pod_prepared(value: &Value, live: &Value) -> Value {
    if value.get("containers").is_some() {
        return with_both_account_fields(gates::pod(value, live));
    }
    let mut changed = value.clone();
    for key in KEYS_TO_POD {
        if let Some(member) = value.get(key) {
            changed = changed.with(&[key], with_pod_prepared(member, &live[key]));
        }
    }
    changed
}

/// A pod's `serviceAccount` is an old name for `serviceAccountName`, and the server writes both.
fn with_both_account_fields(spec: Value) -> Value {
    match spec.get("serviceAccountName").or(spec.get("serviceAccount")) {
        Some(name) => spec.with(&["serviceAccount"], name.clone()).with(&["serviceAccountName"], name.clone()),
        None => spec,
    }
}

/// An autoscaler is stored as `autoscaling/v2`, and gets that version's default metric on the way.
fn with_cpu_target(autoscaler: Value) -> Value {
    let has_metric = autoscaler["spec"].get(CPU_TARGET).is_some()
        || autoscaler["metadata"]["annotations"].get("autoscaling.alpha.kubernetes.io/metrics").is_some();
    if has_metric || autoscaler["apiVersion"].text() != "autoscaling/v1" {
        return autoscaler;
    }
    autoscaler.with(&["spec", CPU_TARGET], DEFAULT_CPU_TARGET)
}

fn with_secret_names_only(account: Value) -> Value {
    let name_only = |secret: &Value| secret.map_members(&mut |_, key, member| (key == "name").then(|| member.clone()));
    match account.get("secrets") {
        Some(secrets) => account.with(&["secrets"], secrets.items().iter().map(name_only).collect::<Value>()),
        None => account,
    }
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
    let finalizers = live["spec"].get("finalizers").cloned().unwrap_or_else(|| {
        let own = if live.is_null() { object["spec"]["finalizers"].items() } else { &[] };
        let standard = Some(Value::from("kubernetes")).filter(|name| !own.contains(name));
        own.iter().cloned().chain(standard).collect()
    });
    object
        .with(&["metadata", "labels", "kubernetes.io/metadata.name"], object["metadata"]["name"].clone())
        .with(&["spec", "finalizers"], finalizers)
}

/// A spec with live's value for each of these keys that it leaves out.
fn with_left_out(spec: &Value, live: &Value, keys: &[&str]) -> Value {
    let left_out = keys.iter().copied().filter(|key| spec.get(key).is_none());
    spec.with_entries(left_out.filter_map(|key| Some((key.into(), live.get(key)?.clone()))).collect())
}

/// Admission gives a pod its priority and two tolerations again, where an update leaves them out.
fn admitted_again(spec: &Value, live: &Value) -> Value {
    let spec = with_left_out(spec, live, &ADMITTED);
    let own = spec["tolerations"].items();
    let is_added = |old: &&Value| {
        TOLERATED.contains(&old["key"].text())
            && !own.iter().any(|new| new["key"] == old["key"] || new["key"].is_null())
    };
    let all: Value = own.iter().chain(live["tolerations"].items().iter().filter(is_added)).cloned().collect();
    if all.has_members() { spec.with(&["tolerations"], all) } else { spec }
}

/// A pod with limits of its own gets its requests from those and from its containers. Neither can change in an update.
fn with_pod_requests(spec: Value, live: &Value) -> Value {
    let [own, old] = [&spec, live].map(|spec| spec["resources"]["requests"].entries());
    if spec["resources"].get("limits").is_none() || old.is_empty() {
        return spec;
    }
    spec.with(&["resources", "requests"], old.iter().chain(own).cloned().collect::<Value>())
}

/// By itself, `dataSource` can only name a claim or a snapshot. Anything else is dropped.
fn without_unknown_source(claim: Value, live: &Value) -> Value {
    let source = &claim["spec"]["dataSource"];
    let is_known = matches!(
        (source["apiGroup"].text(), source["kind"].text()),
        ("", "PersistentVolumeClaim") | ("snapshot.storage.k8s.io", "VolumeSnapshot")
    );
    let stays = is_known || claim["spec"].get("dataSourceRef").is_some() || live["spec"].get("dataSource").is_some();
    if stays { claim } else { claim.without(&["spec", "dataSource"]) }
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

fn stateful_set(object: &Value) -> Value {
    let Some(claims) = object["spec"].get("volumeClaimTemplates") else { return object.clone() };
    let with_kind = |claim: &Value| claim.with(&["apiVersion"], "v1").with(&["kind"], "PersistentVolumeClaim");
    object.with(&["spec", "volumeClaimTemplates"], claims.items().iter().map(with_kind).collect::<Value>())
}

fn service_spec(spec: &Value, live: &Value) -> Value {
    let mut spec = spec.clone();
    if spec["type"].text() != "ExternalName" {
        spec = with_left_out(&spec, live, &ALLOCATED);
    }
    if live["type"].text() == "ExternalName" && spec["type"].text() != "ExternalName" {
        spec = with_ip_families(&spec);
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

/// The families that a Service first gets, in a cluster that has only IPv4. One with neither an address nor a selector
/// gets both in any cluster.
fn with_ip_families(spec: &Value) -> Value {
    let is_unbound = spec["clusterIP"].text() == "None" && spec.get("selector").is_none();
    let policy = spec["ipFamilyPolicy"].as_str().unwrap_or(if is_unbound { "RequireDualStack" } else { "SingleStack" });
    let has_both = policy == "RequireDualStack" || (is_unbound && policy != "SingleStack");
    let own = spec["ipFamilies"].items();
    let others = ["IPv4", "IPv6"].map(Value::from).into_iter().filter(|family| !own.contains(family));
    let count = own.len().max(if has_both { 2 } else { 1 });
    let families: Value = own.iter().cloned().chain(others).take(count).collect();
    spec.with(&["ipFamilies"], families).with(&["ipFamilyPolicy"], policy)
}

/// Whether a field has a meaning for a Service of this type.
fn is_of_use(key: &str, spec: &Value) -> bool {
    let service_type = spec["type"].text();
    match key {
        "allocateLoadBalancerNodePorts" | "loadBalancerClass" => service_type == "LoadBalancer",
        "externalTrafficPolicy" => {
            matches!(service_type, "LoadBalancer" | "NodePort")
                || (service_type == "ClusterIP" && spec["externalIPs"].has_members())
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
