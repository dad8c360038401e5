//! A manager rule in argocd-cm stands under a key that works for pointers and jq only.
//!
//! For managers, Argo CD looks up exactly `GROUP/KIND`, and `all`. So a kind of the core group needs the underscore,
//! as in `._Service`, and globs in the old single key do not work.
//!
//! ```yaml
//! rules: |
//!   resource.customizations.ignoreDifferences.Service: |
//!     managedFieldsManagers: [kubectl-edit]
//! ```

use driftlens_manifest::Node;
use driftlens_model::RuleType;

use super::{Context, Scope};
use crate::{
    finding::{Findings, warning},
    read::settings::{Entry, Site},
    support::words::code,
};

pub(super) const SCOPE: Scope = Scope::Text;

/// For a key that names a core kind without its empty group: its node, and the key that works.
fn better_key(entry: &Entry) -> Option<(&Node, String)> {
    let kind = &entry.selector.kind;
    match &entry.site {
        _ if entry.key != *kind => None,
        Site::SplitKey(node) => Some((node, format!("{}_{kind}", node.key().strip_suffix(kind.as_str())?))),
        Site::OldKey(node) => Some((node, format!("/{kind}"))),
        Site::Fields(_) | Site::Nowhere => None,
    }
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    const NEVER_RUNS: &str = "Argo CD never runs this manager rule";
    for rule in &context.app.settings.rules {
        if rule.rule_type != RuleType::ManagedFieldsManager || !rule.is_for_diff() || rule.entry.has_exact_key() {
            continue;
        }
        let found = match better_key(&rule.entry) {
            Some((node, key)) => {
                let message = format!(
                    "{NEVER_RUNS}: for managers, the key of a core kind needs its empty group. Write {}.",
                    code(&key)
                );
                warning(rule.place, message).fix(format!("Rename the key to {}", code(&key)), [node.rename(&key)])
            }
            None => {
                let message = format!(
                    "{NEVER_RUNS}: for managers it takes an exact group and kind, or every kind, and no other glob."
                );
                warning(rule.place, message)
            }
        };
        findings.push(found.about([rule.id]).failing_check());
    }
}
