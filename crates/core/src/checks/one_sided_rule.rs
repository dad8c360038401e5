//! A rule erases on one side only, and so makes a difference where there was none.
//!
//! Argo CD runs each rule on desired and on live apart. A condition that holds on one side, or a position that means
//! another item there, leaves the two unequal.
//!
//! ```yaml
//! rules: |
//!   jqPathExpressions:
//!   - select(.data.rotated == "yes") | .data.mode
//! desired: |
//!   {apiVersion: v1, kind: ConfigMap, metadata: {name: web}, data: {mode: fast}}
//! live: |
//!   {apiVersion: v1, kind: ConfigMap, metadata: {name: web}, data: {mode: fast, rotated: "yes"}}
//! ```

use driftlens_model::Severity;

use super::{Context, Draft};
use crate::{compare::Role, words::code};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::OneSidedRule;

pub(super) fn check(context: &mut Context<'_>) {
    let mut is_reported = vec![false; context.analysis.settings.rules.len() + 1];
    for (subject, difference) in context.differences().filter(|(_, difference)| difference.role == Role::MadeByRules) {
        for rule in difference
            .rules
            .iter()
            .filter(|id| !std::mem::replace(&mut is_reported[id.0 as usize], true))
            .map(|id| context.analysis.settings.rule(*id))
        {
            let (erased, kept) =
                if difference.change.old.is_none() { ("live", "desired") } else { ("desired", "live") };
            let message = format!(
                "In {}, this erases {} from {erased} and not from {kept}, which makes a difference where there was none. Write it so that it picks the same on both sides.",
                subject.identity,
                code(difference.change.route.label())
            );
            context.findings.push(Draft::at_rule(CODE, Severity::Warning, rule, message));
        }
    }
}
