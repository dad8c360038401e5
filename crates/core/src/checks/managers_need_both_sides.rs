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

use driftlens_model::{Outcome, RuleType};

use super::{Context, Scope};
use crate::{
    finding::{Findings, note},
    support::words::code,
    unknown::GET_MANAGED_FIELDS,
};

pub(super) const SCOPE: Scope = Scope::Erasing;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for rule in context.rules_of(RuleType::ManagedFieldsManager) {
        if context.erased.outcome(rule) != Outcome::NeedsBothSides {
            continue;
        }
        let has_both = context.erased.selected_by(rule).any(|resource| resource.sides().count() == 2);
        let advice = if has_both {
            GET_MANAGED_FIELDS
        } else {
            "Paste both desired and live, the latter from `kubectl get -o yaml --show-managed-fields`."
        };
        let message = format!(
            "What this erases is unknown here. It drops the fields that {} owns by live's managedFields and that differ between Git and the cluster. {advice}",
            code(&rule.text)
        );
        findings.push(note(rule.place, message).about([rule.id]));
    }
}
