//! A document among the manifests is not a Kubernetes resource.
//!
//! Rules select a resource by its `apiVersion` and `kind`, so both must be there. Rules themselves belong in the
//! other input.
//!
//! ```yaml
//! live: |
//!   spec:
//!     replicas: 3
//! ```

use driftlens_manifest::Node;

use super::{Context, Scope};
use crate::{
    finding::{Findings, error, warning},
    read::{Problem, settings::holds_rules},
    support::words::list,
};

pub(super) const SCOPE: Scope = Scope::Text;

fn message(document: &Node, missing: &[&str]) -> String {
    let value = document.value();
    if let Some(taken_for) = holds_rules(document) {
        format!("This is {taken_for}, not a manifest. Paste it into the rules, and the resource that it is for here.")
    } else if value.as_map().is_none() {
        format!(
            "This is {}, not a manifest. Paste the output of `kubectl get -o yaml`, or a file from Git.",
            value.description()
        )
    } else if document.source().text()[document.span()].starts_with("Name:") {
        "This is the output of `kubectl describe`. Paste that of `kubectl get -o yaml`.".into()
    } else {
        let missing = list(missing.iter().map(|key| format!("no `{key}`")));
        format!(
            "This manifest has {missing}. Rules select a resource by its group and kind, so paste it from its first line."
        )
    }
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for problem in context.app.problems() {
        if let Problem::NotAManifest { document, missing } = problem {
            findings.push(error(document.key_place(), message(document, missing)));
        }
    }
    // An Application or argocd-cm can be the resource under test, but not when no rule is for it.
    let [resource] = &context.app.resources[..] else { return };
    let is_selected =
        context.rules().any(|rule| rule.entry.selects(&resource.identity) && !rule.entry.is_for_many_kinds());
    if is_selected || resource.identity.kind.is_empty() {
        return;
    }
    for manifest in resource.manifests().filter(|manifest| manifest.value.get("apiVersion").is_some()) {
        let Some(taken_for) = holds_rules(&manifest.node) else { continue };
        let message = format!(
            "This is {taken_for} with ignore rules, and here they do nothing. To try them, paste it into the rules, and the resource that they are for here."
        );
        findings.push(warning(manifest.node.key_place(), message));
    }
}
