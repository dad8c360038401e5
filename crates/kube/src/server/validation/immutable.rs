//! Fields of built-in kinds that cannot change once an object exists.

use driftlens_manifest::{Path, Step, Value};

use super::{Refusal, Request};
use crate::error::{FieldError, Problem};

/// Each a kind and a field.
const IMMUTABLE: &[(&str, &str)] = &[
    ("ClusterRoleBinding", "roleRef"),
    ("DaemonSet", "spec.selector"),
    ("Deployment", "spec.selector"),
    ("Job", "spec.selector"),
    ("Job", "spec.template"),
    ("PersistentVolumeClaim", "spec.accessModes"),
    ("PersistentVolumeClaim", "spec.storageClassName"),
    ("PersistentVolumeClaim", "spec.volumeName"),
    ("PersistentVolumeClaim", "spec.volumeMode"),
    ("RoleBinding", "roleRef"),
    ("Secret", "type"),
    ("Service", "spec.clusterIP"),
    ("StatefulSet", "spec.selector"),
    ("StatefulSet", "spec.serviceName"),
    ("StatefulSet", "spec.podManagementPolicy"),
    ("StatefulSet", "spec.volumeClaimTemplates"),
    ("StorageClass", "provisioner"),
    ("StorageClass", "parameters"),
    ("StorageClass", "reclaimPolicy"),
    ("StorageClass", "volumeBindingMode"),
];

/// What cannot change in a ConfigMap or Secret with `immutable: true`.
const FROZEN: [&str; 1] = ["data"];

pub(super) fn check(object: &Value, request: Request<'_>) -> Option<Refusal> {
    // An object from an older server would differ by its version alone.
    if !request.kind.is_built_in() || request.kind.stand_in.is_some() {
        return None;
    }
    // One that was trimmed before it was pasted would differ by its defaults alone.
    let has_changed =
        |path: &Path| differs(request.live, object, path) && differs(&request.live_as_read(), object, path);
    let path = fixed_fields(object["kind"].text(), request.live).into_iter().find(has_changed)?;
    Some(Refusal::Immutable(FieldError { path, problem: Problem::Immutable }))
}

fn fixed_fields(kind: &str, live: &Value) -> Vec<Path> {
    let mut fields: Vec<_> = IMMUTABLE.iter().filter(|(own, _)| *own == kind).map(|(_, field)| *field).collect();
    if live["immutable"].as_bool() == Some(true) {
        fields.extend(FROZEN);
    }
    fields.into_iter().map(|field| field.split('.').map(Step::from).collect()).collect()
}

/// A field that live lacks can still be set.
fn differs(live: &Value, object: &Value, path: &Path) -> bool {
    live.at(path).is_some_and(|old| !old.is_null() && object.at(path) != Some(old))
}
