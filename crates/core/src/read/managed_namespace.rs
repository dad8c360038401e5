//! The Namespace that Argo CD makes up from an Application's `managedNamespaceMetadata`.

use driftlens_manifest::Value;

use super::{annotations::SYNC_OPTIONS, settings::Application};
use crate::support::identity::Identity;

/// What stands in for Git's manifest, if this is the destination namespace and the Application manages its metadata.
pub(super) fn target(application: &Application, resource: &Identity) -> Option<Value> {
    if !resource.is("", "Namespace") || application.destination_namespace() != Some(&resource.name) {
        return None;
    }
    let managed = application.namespace_metadata()?;
    let mut metadata = Value::Null.with(&["name"], resource.name.as_str());
    for key in ["labels", "annotations"] {
        if managed.value()[key].has_members() {
            metadata = metadata.with(&[key], managed.value()[key].clone());
        }
    }
    let metadata = metadata.with(&["annotations", SYNC_OPTIONS], "ServerSideApply=true");
    Some(Value::from_iter([("apiVersion", "v1".into()), ("kind", "Namespace".into()), ("metadata", metadata)]))
}
