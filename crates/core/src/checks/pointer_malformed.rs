//! A pointer is written in another notation: with dots, with brackets, or with no `/` at its start.
//!
//! Argo CD accepts any text as a pointer. It skips what stands before the first slash, so `spec/replicas` means
//! `/replicas`.
//!
//! ```yaml
//! rules: |
//!   jsonPointers:
//!   - .spec.replicas
//! ```

use driftlens_model::RuleType;

use super::{Context, Scope, context::rewrite, pointer_mistake::Mistake};
use crate::{
    finding::{Findings, warning},
    support::words::code,
};

pub(super) const SCOPE: Scope = Scope::Application;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for (rule, diagnosis) in context.miswritten_pointers() {
        let Mistake::Malformed(problem) = diagnosis.mistake else { continue };
        let result = if context.erased.finds_something(rule) {
            "This one erases another field than it names."
        } else {
            "This one erases nothing."
        };
        let meant = diagnosis.is_good_guess.then_some(&diagnosis.meant);
        let advice = match meant {
            None => String::new(),
            Some(meant) if meant.rule_type == RuleType::JsonPointer => format!(" Write {}.", code(&meant.text)),
            Some(meant) => format!(" Under `jqPathExpressions`, write {}.", code(&meant.text)),
        };
        let fix = rewrite(rule, meant, findings);
        findings.push(
            warning(rule.place, format!("{problem} {result}{advice}")).about([rule.id]).failing_check().with_fix(fix),
        );
    }
}
