//! What a pod's containers and volumes demand of each other.

use std::collections::{BTreeMap, BTreeSet};

use super::Context;
use crate::validation::{
    field::Field,
    refusal::{Cause, ErrorType, Violation},
};

/// The fields of a pod that a variable can take its value from.
const EXPOSED: [&str; 9] = [
    "metadata.name",
    "metadata.namespace",
    "metadata.uid",
    "spec.nodeName",
    "spec.serviceAccountName",
    "status.hostIP",
    "status.hostIPs",
    "status.podIP",
    "status.podIPs",
];

/// Fields that the server knows by name, and does not put in a variable.
const NOT_EXPOSED: [&str; 5] =
    ["metadata.annotations", "metadata.labels", "spec.restartPolicy", "spec.schedulerName", "status.phase"];

const ONLY_FOR_SIDECARS: [&str; 4] = ["lifecycle", "livenessProbe", "readinessProbe", "startupProbe"];

/// Notes what can be mounted. A StatefulSet's claim templates count, and a volume with a violation does not.
pub(super) fn note_volumes(pod: &Field<'_>, context: &mut Context<'_>) -> Vec<Violation> {
    let volumes = pod.key("volumes");
    let is_about_a_volume = |violation: &&Violation| violation.paths[0].starts_with(&volumes.path);
    let faulty = context.found.iter().filter(is_about_a_volume);
    let faulty: BTreeSet<_> = faulty.filter_map(|violation| violation.paths[0].get(volumes.path.len())).collect();
    let own = volumes.value.members().map(|(step, volume)| (volume["name"].text().to_owned(), !faulty.contains(&step)));
    let claims = context.update.object["spec"]["volumeClaimTemplates"].items().iter();
    context.volumes = own.chain(claims.map(|claim| (claim["metadata"]["name"].text().to_owned(), true))).collect();
    Vec::new()
}

pub(super) fn mounted(name: &Field<'_>, context: &mut Context<'_>) -> Vec<Violation> {
    let has = |is_valid| context.volumes.contains(&(name.text().to_owned(), is_valid));
    if has(true) {
        return Vec::new();
    }
    let cause = if has(false) || !name.is_set() {
        Cause::Consequence
    } else if context.volumes.is_empty() {
        Cause::Missing
    } else {
        Cause::Invalid
    };
    vec![name.violation(ErrorType::NotFound, "").because(cause)]
}

/// For a container that is not privileged.
pub(super) fn propagation(container: &Field<'_>, _: &mut Context<'_>) -> Vec<Violation> {
    let detail = "Bidirectional mount propagation is available only to privileged containers";
    let name = container.get("volumeMounts.mountPropagation").name();
    let both_ways =
        container.all("volumeMounts[].mountPropagation").into_iter().filter(|way| way.text() == "Bidirectional");
    both_ways.map(|way| way.forbidden(detail).named(&name)).collect()
}

pub(super) fn containers(pod: &Field<'_>, _: &mut Context<'_>) -> Vec<Violation> {
    let mut found = Vec::new();
    let names = [pod.all("containers[].name"), pod.all("initContainers[].name")].concat();
    let mut firsts = BTreeMap::new();
    for name in names.iter().filter(|name| name.is_set()) {
        let first = *firsts.entry(name.text()).or_insert(name);
        if first.path != name.path {
            found.push(name.duplicate_of(first));
        }
    }
    for container in pod.all("initContainers[]").iter().filter(|init| init.value["restartPolicy"].text() != "Always") {
        let extras = ONLY_FOR_SIDECARS.iter().map(|key| container.key(key)).filter(Field::is_set);
        found.extend(
            extras.map(|extra| extra.forbidden("may not be set for init containers without restartPolicy=Always")),
        );
    }
    let grace = pod.value["terminationGracePeriodSeconds"].as_i64().unwrap_or(i64::MAX);
    for sleep in pod.all("containers[].lifecycle.preStop.sleep") {
        if let Some(seconds) = sleep.value["seconds"].as_i64().filter(|seconds| *seconds > grace) {
            let detail = format!("must be non-negative and less than terminationGracePeriodSeconds ({grace})");
            found.push(sleep.invalid(detail).showing(seconds.to_string()));
        }
    }
    found.extend(host_ports(pod));
    found.extend(repeated_spreads(pod));
    found
}

fn repeated_spreads(pod: &Field<'_>) -> Vec<Violation> {
    let mut found = Vec::new();
    let mut earlier = BTreeMap::new();
    for spread in pod.all("topologySpreadConstraints[]") {
        let pair = format!("{{{}, {}}}", spread.value["topologyKey"].text(), spread.value["whenUnsatisfiable"].text());
        if let Some(first) = earlier.insert(pair.clone(), spread.clone()) {
            let name = format!("{}.{{topologyKey, whenUnsatisfiable}}", first.name());
            found.push(first.duplicate_of(&spread).named(name).showing(format!("{pair:?}")));
        }
    }
    found
}

fn host_ports(pod: &Field<'_>) -> Vec<Violation> {
    let host_network = pod.key("hostNetwork");
    let mut found = Vec::new();
    let mut firsts = BTreeMap::new();
    for port in pod.all("containers[].ports[]").iter().filter(|port| port.value.get("hostPort").is_some()) {
        let number = port.key("hostPort");
        let socket = format!("{}/{}/{}", port.value["protocol"].text(), port.value["hostIP"].text(), number.value);
        if let Some(first) = firsts.insert(socket.clone(), number.clone()) {
            found.push(number.duplicate_of(&first).showing(format!("{socket:?}")));
        }
        if host_network.value.as_bool() == Some(true) && *number.value != port.value["containerPort"] {
            found.push(
                number.invalid("must match `containerPort` when `hostNetwork` is true").beside(&host_network.path),
            );
        }
    }
    found
}

pub(super) fn exposed_field(field_path: &Field<'_>, _: &mut Context<'_>) -> Vec<Violation> {
    let path = field_path.text();
    let is_one_entry =
        ["metadata.labels['", "metadata.annotations['"].iter().any(|map| path.starts_with(map)) && path.ends_with("']");
    // `spec.host` is an old name for `spec.nodeName`.
    if field_path.value.is_null() || is_one_entry || EXPOSED.contains(&path) || path == "spec.host" {
        Vec::new()
    } else if path.is_empty() {
        vec![field_path.required("")]
    } else if NOT_EXPOSED.contains(&path) {
        vec![field_path.unsupported(&EXPOSED)]
    } else {
        vec![field_path.invalid(format!("error converting fieldPath: field label not supported: {path}"))]
    }
}
