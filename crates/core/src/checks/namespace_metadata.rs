//! `managedNamespaceMetadata` does not reach the namespace.
//!
//! It needs `CreateNamespace=true`, and a Namespace in Git takes its place. The namespace is not compared, so a label that
//! someone changes there leaves the app Synced until the next sync puts it back.
//!
//! ```yaml
//! rules: |
//!   destination: {namespace: shop}
//!   syncPolicy:
//!     managedNamespaceMetadata: {labels: {team: shop}}
//! ```

use driftlens_manifest::Value;
use driftlens_model::ResourceRole;

use super::{Context, Scope};
use crate::{
    finding::{Findings, note, warning},
    support::words::{code, list},
    sync::options,
};

pub(super) const SCOPE: Scope = Scope::Application;

const CREATE_NAMESPACE: &str = "CreateNamespace=true";

/// The labels and annotations that the live Namespace lacks, or has with another value.
fn drifted_keys(managed: &Value, live: &Value) -> Vec<String> {
    let mut keys = Vec::new();
    for map in ["labels", "annotations"] {
        let differing = managed[map].entries().iter().filter(|(key, value)| live["metadata"][map][&**key] != *value);
        keys.extend(differing.map(|(key, _)| code(key)));
    }
    keys
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let application = &context.app.settings.application;
    let Some(managed) = application.namespace_metadata() else { return };
    let place = managed.key_place();
    if application.has_changed_namespace_metadata() {
        findings.push(note(
            place,
            "This is not what the last sync had, so the app is OutOfSync, whatever its resources are.",
        ));
    }
    let namespace = context.app.resources.iter().find(|resource| {
        resource.identity.is("", "Namespace") && application.destination_namespace() == Some(&resource.identity.name)
    });
    if namespace.is_some_and(|namespace| namespace.desired.is_some()) {
        findings.push(warning(place, "This does nothing, since Git has the Namespace itself. Put the metadata there."));
    } else if namespace.is_some_and(|namespace| namespace.role == ResourceRole::Compared) {
        let message =
            "The Namespace is still tracked as this app's. It is not pruned, and is compared with this metadata.";
        findings.push(note(place, message));
    } else if !application.has_option(CREATE_NAMESPACE) {
        let message = format!("This does nothing without the sync option `{CREATE_NAMESPACE}`.");
        let edits = options::set(context.app, CREATE_NAMESPACE, true);
        findings.push(warning(place, message).fix(format!("Add `{CREATE_NAMESPACE}`"), edits));
    } else if let Some(namespace) = namespace {
        let keys = list(drifted_keys(managed.value(), namespace.live_object()));
        if !keys.is_empty() {
            let message = format!(
                "The live Namespace differs in {keys}. Argo CD does not compare it, and the next sync sets that."
            );
            findings.push(note(place, message));
        }
    }
}
