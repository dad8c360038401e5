//! An Application as the ApplicationSet controller compares it.

use driftlens_manifest::Value;

use super::conform;

/// Go leaves these out where they are empty, or Argo CD drops them before it compares.
const DROPPED_IF_EMPTY: [&str; 9] = [
    "annotations",
    "labels",
    "syncPolicy",
    "helm",
    "kustomize",
    "directory",
    "jsonnet",
    "commonLabels",
    "commonAnnotations",
];

/// In these, an empty string is a value.
const FREE_FORM: [&str; 6] = ["annotations", "labels", "commonLabels", "commonAnnotations", "valuesObject", "map"];

fn without_empty(value: &Value) -> Value {
    value.map_members(&mut |_, key, member| {
        let member = if FREE_FORM.contains(&key) { member.clone() } else { without_empty(member) };
        let is_empty_field = !key.is_empty() && member.as_str() == Some("");
        let is_empty_part = DROPPED_IF_EMPTY.contains(&key) && !member.has_members();
        if is_empty_field || is_empty_part { None } else { Some(member) }
    })
}

/// Its `spec` and the `metadata` that a template can set, in the one spelling that Argo CD gives them.
pub(crate) fn as_stored(application: &Value) -> Value {
    let known = conform::conform(application, None, &mut Vec::new()).unwrap_or_else(|_| application.clone());
    let parts = Value::from_iter([("metadata", known["metadata"].clone()), ("spec", known["spec"].clone())]);
    let mut stored = without_empty(&conform::as_written(&parts));
    if stored["spec"]["project"].is_null() {
        stored = stored.with(&["spec", "project"], "default");
    }
    stored.with(&["apiVersion"], "argoproj.io/v1alpha1").with(&["kind"], "Application")
}
