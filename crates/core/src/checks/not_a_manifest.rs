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

use driftlens_manifest::{Node, Value};
use driftlens_model::Severity;

use super::{Context, Draft, unrendered_template};
use crate::rules::holds_rules;

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::NotAManifest;

pub(crate) fn finding(node: &Node, value: &Value) -> Option<Draft> {
    let missing = ["apiVersion", "kind"].into_iter().filter(|key| value[*key].text().is_empty());
    let missing = missing.map(|key| format!("no `{key}`")).reduce(|first, second| format!("{first} and {second}"))?;
    let message = match holds_rules(node) {
        Some(taken_for) => format!(
            "This is {taken_for}, not a manifest. Paste it into the rules, and the resource that it is for here."
        ),
        None if value.as_map().is_some() && node.source().text()[node.span()].starts_with("Name:") => {
            "This is the output of `kubectl describe`. Paste that of `kubectl get -o yaml`.".into()
        }
        None if value.as_map().is_some() => {
            format!(
                "This manifest has {missing}. Rules select a resource by its group and kind, so paste it from its first line."
            )
        }
        None => match unrendered_template::finding(node.source(), node.span()) {
            Some(template) => return Some(template),
            None => format!(
                "This is {}, not a manifest. Paste the output of `kubectl get -o yaml`, or a file from Git.",
                value.description()
            ),
        },
    };
    Some(Draft::new(CODE, Severity::Error, node.key_place(), message))
}

/// An Application or argocd-cm can be the resource under test, but not when no rule is for it.
pub(super) fn check(context: &mut Context<'_>) {
    let [subject] = &context.analysis.resources[..] else { return };
    let is_selected =
        context.rules().any(|rule| rule.entry.selects(&subject.identity) && !rule.entry.is_for_many_kinds());
    for copy in subject.copies().filter(|_| !is_selected && !subject.identity.kind.is_empty()) {
        if let Some(taken_for) =
            holds_rules(&copy.manifest.node).filter(|_| copy.manifest.value.get("apiVersion").is_some())
        {
            let message = format!(
                "This is {taken_for} with ignore rules, and here they do nothing. To try them, paste it into the rules, and the resource that they are for here."
            );
            context.findings.push(Draft::new(CODE, Severity::Warning, copy.manifest.node.key_place(), message));
        }
    }
}
