//! A managedFieldsManagers rule cannot be judged from one manifest.
//!
//! It drops only the fields that the manager owns and that differ between Git and the cluster. That takes both
//! manifests, and the live one with its `managedFields`, which kubectl prints only with `--show-managed-fields`.
//!
//! ```yaml
//! rules: |
//!   managedFieldsManagers:
//!   - kube-controller-manager
//! ```

use driftlens_model::{Outcome, RuleType, Severity};

use super::{Context, Draft};
use crate::{compare::assumptions::GET_MANAGED_FIELDS, words::code};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::ManagersNeedBothSides;

pub(super) fn check(context: &mut Context<'_>) {
    for rule in context.rules_of(RuleType::ManagedFieldsManager) {
        if context.analysis.outcome(rule) == Outcome::NeedsBothSides {
            let has_both = context.analysis.selected_by(rule).any(|subject| subject.copies().count() == 2);
            let lack = if has_both {
                GET_MANAGED_FIELDS
            } else {
                "Paste both desired and live, the latter from `kubectl get -o yaml --show-managed-fields`."
            };
            let message = format!(
                "What this erases is unknown here. It drops the fields that {} owns by live's managedFields and that differ between Git and the cluster. {lack}",
                code(&rule.text)
            );
            context.findings.push(Draft::at_rule(CODE, Severity::Note, rule, message));
        }
    }
}
