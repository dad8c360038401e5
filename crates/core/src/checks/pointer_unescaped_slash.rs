//! A key has a `/` in its name, which a pointer must write as `~1`.
//!
//! Otherwise the slash starts the next key, and the pointer finds nothing.
//!
//! ```yaml
//! rules: |
//!   jsonPointers:
//!   - /metadata/annotations/deployment.kubernetes.io/revision
//! ```

use driftlens_model::{RuleType, Severity};

use super::{
    Context, Draft,
    pointer_fault::{Fault, diagnose},
};
use crate::words::code;

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::PointerUnescapedSlash;

pub(super) fn check(context: &mut Context<'_>) {
    for rule in context.rules_of(RuleType::JsonPointer) {
        let Some(found) = diagnose(context, rule).filter(|found| found.fault == Fault::UnescapedSlash) else {
            continue;
        };
        let message = format!(
            "The `/` inside the key starts another key, so this erases nothing. A slash in a name is `~1`: write {}.",
            code(&found.meant.1)
        );
        context.findings.push(Draft::at_rule(CODE, Severity::Warning, rule, message).fix_rule(rule, Some(found.meant)));
    }
}
