//! A pointer has a `*`, and pointers have no wildcards.
//!
//! Argo CD looks for a key that is literally `*`, finds none, and says nothing. To reach every item of a list, use jq
//! with `[]?`.
//!
//! ```yaml
//! rules: |
//!   jsonPointers:
//!   - /spec/template/spec/containers/*/env
//! ```

use driftlens_model::{RuleType, Severity};

use super::{
    Context, Draft,
    pointer_fault::{Fault, diagnose},
};
use crate::words::code;

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::PointerWildcard;

pub(super) fn check(context: &mut Context<'_>) {
    for rule in context.rules_of(RuleType::JsonPointer) {
        let Some(found) = diagnose(context, rule).filter(|found| found.fault == Fault::Wildcard) else { continue };
        let message = format!(
            "A pointer has no wildcards: Argo CD looks for a `*` in the key itself, and erases nothing. Under `jqPathExpressions`, write {}.",
            code(&found.meant.1)
        );
        context.findings.push(Draft::at_rule(CODE, Severity::Warning, rule, message).fix_rule(rule, Some(found.meant)));
    }
}
