//! The refusals that ignore rules and sync options can bring about. The API server checks far more than this.

use driftlens_manifest::{Path, Step, Value};

use super::{Refusal, Request};
use crate::{
    FieldError,
    schema::{Scalar, Type},
};

/// How many bytes the keys and values of an object's annotations may have together.
pub const ANNOTATION_LIMIT: usize = 256 * 1024;

/// Fields that the server needs, though its schema does not say so.
const ALSO_REQUIRED: [(&str, &str); 1] = [("core/v1/Container", "image")];

/// Fields that the schema calls required, and that the server does without.
const NOT_REQUIRED: [&str; 4] = ["apiGroup", "serviceName", "status", "service"];

/// The fields that cannot change once an object exists, by kind.
const IMMUTABLE: [(&str, &[&[&str]]); 10] = [
    ("Deployment", &[&["spec", "selector"]]),
    ("DaemonSet", &[&["spec", "selector"]]),
    (
        "StatefulSet",
        &[
            &["spec", "selector"],
            &["spec", "serviceName"],
            &["spec", "podManagementPolicy"],
            &["spec", "volumeClaimTemplates"],
        ],
    ),
    ("Job", &[&["spec", "selector"], &["spec", "template"]]),
    ("Service", &[&["spec", "clusterIP"]]),
    ("Secret", &[&["type"]]),
    (
        "PersistentVolumeClaim",
        &[&["spec", "accessModes"], &["spec", "storageClassName"], &["spec", "volumeName"], &["spec", "volumeMode"]],
    ),
    ("RoleBinding", &[&["roleRef"]]),
    ("ClusterRoleBinding", &[&["roleRef"]]),
    ("StorageClass", &[&["provisioner"], &["parameters"], &["reclaimPolicy"], &["volumeBindingMode"]]),
];

/// The size of an object's annotations, as the API server counts it.
pub fn annotation_bytes(object: &Value) -> usize {
    object["metadata"]["annotations"].entries().iter().map(|(key, value)| key.len() + value.text().len()).sum()
}

pub(super) fn refusal(object: &Value, request: Request<'_>) -> Option<Refusal> {
    let (live, kind) = (request.live, request.kind);
    if annotation_bytes(object) > ANNOTATION_LIMIT {
        return Some(Refusal::AnnotationsTooLong);
    }
    let fixed = IMMUTABLE
        .iter()
        .filter(|(name, _)| kind.is_built_in() && *name == object["kind"].text())
        .flat_map(|(_, fields)| *fields);
    let frozen =
        [&["data"][..]].into_iter().filter(|_| kind.is_built_in() && live["immutable"].as_bool() == Some(true));
    let differs =
        |live: &Value, path: &Path| live.at(path).is_some_and(|old| !old.is_null() && object.at(path) != Some(old));
    // A live object that was trimmed would differ by its defaults alone, and one from an older server by its version.
    let has_changed = |path: &Path| differs(live, path) && differs(&request.live_as_read(), path);
    let changed = fixed.copied().chain(frozen).map(Path::of).find(has_changed).filter(|_| kind.stand_in.is_none());
    let changed = changed.map(|path| Refusal::Immutable(FieldError { path, problem: crate::Problem::Immutable }));
    missing(&object.without(&["status"]), &kind.root)
        .filter(|_| kind.stand_in.is_none())
        .map(Refusal::Missing)
        .or(changed)
}

fn missing(value: &Value, value_type: &Type) -> Option<FieldError> {
    if let Some(map) = value_type.as_struct().filter(|_| value.as_map().is_some()) {
        let is_lacking = |field: &&crate::schema::Field| match (&value[&*field.name], map.name) {
            (given, "") => field.is_required && given.is_null() && value.get(&field.name).is_none(),
            (given, name) => {
                let is_needed = (field.is_required && !NOT_REQUIRED.contains(&&*field.name))
                    || ALSO_REQUIRED.contains(&(name, &field.name));
                let is_name = matches!(field.value_type, Type::Scalar(Scalar::String))
                    && matches!(&*field.name, "name" | "mountPath");
                is_needed && (given.is_null() || (is_name && given.text().is_empty()))
            }
        };
        if let Some(field) = map.fields.iter().find(is_lacking) {
            return Some(FieldError::from(crate::Problem::Required).below(&*field.name));
        }
    }
    let mut members = value.members().filter(|(_, member)| !member.is_scalar() && !matches!(value_type, Type::Any));
    members.find_map(|(step, member): (Step, _)| {
        Some(missing(member, &value_type.at(std::slice::from_ref(&step)))?.below(step))
    })
}
