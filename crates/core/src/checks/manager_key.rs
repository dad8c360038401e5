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

use driftlens_model::{RuleType, Severity};

use super::{Context, Draft};
use crate::{rules::Site, words::code};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::ManagerKey;

pub(super) fn check(context: &mut Context<'_>) {
    let rules = context
        .analysis
        .settings
        .rules
        .iter()
        .filter(|rule| rule.rule_type == RuleType::ManagedFieldsManager && rule.is_for_diff());
    for rule in rules.filter(|rule| !rule.entry.has_exact_key()) {
        let (kind, start) = (&rule.entry.selector.kind, "Argo CD never runs this manager rule");
        let rename = |key: String, node: &driftlens_manifest::Node| {
            let message =
                format!("{start}: for managers, the key of a core kind needs its empty group. Write {}.", code(&key));
            Draft::at_rule(CODE, Severity::Warning, rule, message)
                .fix(format!("Rename the key to {}", code(&key)), [node.rename(&key)])
        };
        context.findings.push(match &rule.entry.site {
            Site::SplitKey(node) if rule.entry.key == *kind => {
                rename(format!("{}_{kind}", node.key().strip_suffix(kind.as_str()).unwrap_or_default()), node)
            }
            Site::OldKey(node) if rule.entry.key == *kind => rename(format!("/{kind}"), node),
            _ => Draft::at_rule(
                CODE,
                Severity::Warning,
                rule,
                format!("{start}: for managers it takes an exact group and kind, or every kind, and no other glob."),
            ),
        });
    }
}
