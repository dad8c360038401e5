//! Structs of which only some parts can change once the object exists.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use driftlens_manifest::{Path, Value};

use super::Context;
use crate::{
    quantity::Quantity,
    validation::{
        field::Field,
        refusal::{Cause, Violation},
    },
};

const FIXED_IN_STATEFUL_SET: [&str; 4] = ["podManagementPolicy", "selector", "serviceName", "volumeClaimTemplates"];

const FREE_IN_POD: [&str; 6] = [
    "activeDeadlineSeconds",
    "containers",
    "initContainers",
    "schedulingGates",
    "terminationGracePeriodSeconds",
    "tolerations",
];

/// Where a pod that waits may be placed can still change.
const PLACEMENT: [&str; 4] = ["affinity", "nodeSelector", "schedulingGates", "tolerations"];

/// All else in a PersistentVolume's spec says where its storage is.
const BESIDE_VOLUME_SOURCE: [&str; 9] = [
    "accessModes",
    "capacity",
    "claimRef",
    "mountOptions",
    "nodeAffinity",
    "persistentVolumeReclaimPolicy",
    "storageClassName",
    "volumeAttributesClassName",
    "volumeMode",
];

fn live<'a>(field: &Field<'_>, context: &Context<'a>) -> &'a Value {
    context.update.live.at(&field.path).unwrap_or(&Value::Null)
}

/// The fields of a struct that change, among those that are not free to.
fn changed(holder: &Field<'_>, context: &Context<'_>, is_free: impl Fn(&str) -> bool) -> Vec<Path> {
    let entries = holder.value.entries().iter().chain(live(holder, context).entries());
    let keys: BTreeSet<_> = entries.map(|(key, _)| &**key).filter(|key| !is_free(key)).collect();
    keys.into_iter().map(|key| holder.path.join(key)).filter(|path| context.update.changes(path)).collect()
}

/// The violation, if any of the fields changes.
fn for_changes(paths: Vec<Path>, violation: Violation) -> Vec<Violation> {
    if paths.is_empty() { Vec::new() } else { vec![Violation { paths, ..violation.because(Cause::Immutable) }] }
}

pub(super) fn stateful_set(spec: &Field<'_>, context: &mut Context<'_>) -> Vec<Violation> {
    let detail = "updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', \
        'updateStrategy', 'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' are \
        forbidden";
    for_changes(changed(spec, context, |key| !FIXED_IN_STATEFUL_SET.contains(&key)), spec.forbidden(detail))
}

pub(super) fn job_template(template: &Field<'_>, context: &mut Context<'_>) -> Vec<Violation> {
    let job = context.update.live;
    let waits = job["spec"]["suspend"].as_bool() == Some(true) && job["status"].get("startTime").is_none();
    let mut paths = changed(&template.key("spec"), context, |key| waits && PLACEMENT.contains(&key));
    paths.extend(changed(&template.key("metadata"), context, |key| waits || key == "creationTimestamp"));
    for_changes(paths, template.invalid("field is immutable"))
}

pub(super) fn pod(spec: &Field<'_>, context: &mut Context<'_>) -> Vec<Violation> {
    let waits = live(spec, context).get("schedulingGates").is_some();
    let is_free = |key: &str| FREE_IN_POD.contains(&key) || (waits && PLACEMENT.contains(&key));
    let mut paths = changed(spec, context, is_free);
    for list in ["containers", "initContainers"].map(|key| spec.key(key)) {
        if context.update.changes(&list.path) && list.value.items().len() != live(&list, context).items().len() {
            return vec![list.forbidden("pod updates may not add or remove containers").because(Cause::Immutable)];
        }
        for container in list.members() {
            paths.extend(changed(&container, context, |key| key == "image"));
        }
    }
    let detail = "pod updates may not change fields other than `spec.containers[*].image`,\
        `spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing \
        tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)";
    [pod_limits(spec, context), for_changes(paths, spec.forbidden(detail))].concat()
}

/// A pod's deadline can only come nearer, and its tolerations only grow.
fn pod_limits(spec: &Field<'_>, context: &Context<'_>) -> Vec<Violation> {
    let mut found = Vec::new();
    let deadline = spec.key("activeDeadlineSeconds");
    if deadline.value.as_i64().zip(live(&deadline, context).as_i64()).is_some_and(|(new, old)| new > old) {
        found.push(deadline.invalid("must be less than or equal to previous value").because(Cause::Immutable));
    }
    let tolerations = spec.key("tolerations");
    let untimed = |toleration: &Value| toleration.without(&["tolerationSeconds"]);
    let kept = BTreeSet::from_iter(tolerations.value.items().iter().map(untimed));
    if live(&tolerations, context).items().iter().any(|old| !kept.contains(&untimed(old))) {
        let detail = "existing toleration can not be modified except its tolerationSeconds";
        found.push(tolerations.forbidden(detail).because(Cause::Immutable));
    }
    found
}

pub(super) fn indexed_completions(spec: &Field<'_>, context: &mut Context<'_>) -> Vec<Violation> {
    let completions = spec.key("completions");
    if !context.update.changes(&completions.path) || *completions.value == spec.value["parallelism"] {
        return Vec::new();
    }
    vec![completions.invalid("can only be modified in tandem with spec.parallelism").because(Cause::Immutable)]
}

/// The server stores no empty map, and takes one that is sent for a change.
pub(super) fn empty_parameters(parameters: &Field<'_>, context: &mut Context<'_>) -> Vec<Violation> {
    if context.update.live.is_null() || !sends_empty_parameters(context.update.sent) {
        return Vec::new();
    }
    vec![parameters.forbidden("updates to parameters are forbidden.").because(Cause::Immutable)]
}

/// Whether it is a StorageClass with `parameters: {}`, which no update gets past.
pub(crate) fn sends_empty_parameters(sent: &Value) -> bool {
    sent["kind"].text() == "StorageClass" && sent["parameters"] == Value::empty_map()
}

/// An established definition takes no placeholder for its webhook's certificate, unless it has one already.
pub(super) fn conversion_certificate(bundle: &Field<'_>, context: &mut Context<'_>) -> Vec<Violation> {
    let is_placeholder = |bundle: &Value| {
        let bytes = BASE64_STANDARD.decode(bundle.text()).unwrap_or_default();
        !bytes.is_empty() && !String::from_utf8_lossy(&bytes).contains("-----BEGIN")
    };
    if !context.update.changes(&bundle.path) || !is_placeholder(bundle.value) || is_placeholder(live(bundle, context)) {
        return Vec::new();
    }
    vec![bundle.invalid("unable to load root certificates: unable to parse bytes as PEM block")]
}

pub(super) fn claim(spec: &Field<'_>, context: &mut Context<'_>) -> Vec<Violation> {
    let before = live(spec, context);
    let status = &context.update.pasted["status"];
    // A claim that was pasted without its status is taken to be bound, as nearly all are.
    let is_bound = status["phase"].as_str().is_none_or(|phase| phase == "Bound");
    let size = spec.get("resources.requests.storage");
    let [new, old, capacity] = [size.value, live(&size, context), &status["capacity"]["storage"]]
        .map(|amount| Quantity::read(amount).map(Quantity::nanos));
    let is_free = |key: &str| match key {
        "resources" => is_bound || new == old,
        "volumeAttributesClassName" => is_bound,
        "storageClassName" | "volumeName" => before.get(key).is_none(),
        _ => false,
    };
    let detail =
        "spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims";
    let mut found = for_changes(changed(spec, context, is_free), spec.forbidden(detail));
    // A request can be taken back as long as the volume has not grown to it.
    if is_bound && new.is_some() && new < old && new <= capacity.or(old) {
        found.push(size.forbidden("field can not be less than status.capacity").because(Cause::Immutable));
    }
    found
}

pub(super) fn has_volume_source(spec: &Field<'_>, _: &mut Context<'_>) -> Vec<Violation> {
    let has_source = spec.value.entries().iter().any(|(key, _)| !BESIDE_VOLUME_SOURCE.contains(&&**key));
    if has_source { Vec::new() } else { vec![spec.required("must specify a volume type")] }
}

pub(super) fn volume_source(spec: &Field<'_>, context: &mut Context<'_>) -> Vec<Violation> {
    let csi = spec.key("csi");
    let mut paths = changed(spec, context, |key| key == "csi" || BESIDE_VOLUME_SOURCE.contains(&key));
    let before = live(&csi, context);
    paths.extend(changed(&csi, context, |key| key == "controllerExpandSecretRef" && before.get(key).is_none()));
    let violation = spec.forbidden("spec.persistentvolumesource is immutable after creation");
    for_changes(paths, violation.named("spec.persistentvolumesource"))
}

pub(super) fn cluster_ip(spec: &Field<'_>, context: &mut Context<'_>) -> Vec<Violation> {
    let address = spec.key("clusterIP");
    if !address.is_set() || live(&address, context).is_null() || !context.update.changes(&address.path) {
        return Vec::new();
    }
    let violation = address.invalid("may not change once set").showing(format!("[{:?}]", address.text()));
    vec![violation.named("spec.clusterIPs[0]").because(Cause::Immutable)]
}

pub(super) fn role(role: &Field<'_>, context: &mut Context<'_>) -> Vec<Violation> {
    if !context.update.changes(&role.path) {
        return Vec::new();
    }
    let [group, kind, name] = ["apiGroup", "kind", "name"].map(|key| role.value[key].text());
    let shown = format!(r#"{{"APIGroup":{group:?},"Kind":{kind:?},"Name":{name:?}}}"#);
    vec![role.invalid("cannot change roleRef").showing(shown).because(Cause::Immutable)]
}
