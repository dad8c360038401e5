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

use driftlens_model::{RuleType, Severity};

use super::{
    Context, Draft,
    pointer_fault::{Diagnosis, Fault, diagnose},
};
use crate::words::code;

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::PointerMalformed;

pub(super) fn check(context: &mut Context<'_>) {
    for rule in context.rules_of(RuleType::JsonPointer) {
        let Some(Diagnosis { fault: Fault::Malformed(problem), meant }) = diagnose(context, rule) else { continue };
        let result = if context.finds_something(rule) {
            "This one erases another field than it names."
        } else {
            "This one erases nothing."
        };
        let advice = match &meant {
            (_, text) if text.is_empty() => String::new(),
            (RuleType::JsonPointer, text) => format!(" Write {}.", code(text)),
            (_, text) => format!(" Under `jqPathExpressions`, write {}.", code(text)),
        };
        let draft = Draft::at_rule(CODE, Severity::Warning, rule, format!("{problem} {result}{advice}"));
        context.findings.push(draft.fix_rule(rule, Some(meant).filter(|(_, text)| !text.is_empty())));
    }
}
