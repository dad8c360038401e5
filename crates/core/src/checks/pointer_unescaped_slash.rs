//! A key has a `/` in its name, which a pointer must write as `~1`.
//!
//! Otherwise the slash starts the next key, and the pointer finds nothing.
//!
//! ```yaml
//! rules: |
//!   jsonPointers:
//!   - /metadata/annotations/deployment.kubernetes.io/revision
//! ```

use driftlens_model::RuleType;

use super::{
    Context, Scope,
    context::rewrite,
    pointer_mistake::{Diagnosis, Mistake},
};
use crate::{
    finding::{Findings, warning},
    support::words::code,
};

pub(super) const SCOPE: Scope = Scope::Application;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for rule in context.rules_of(RuleType::JsonPointer) {
        let Some(Diagnosis { mistake: Mistake::UnescapedSlash, meant, .. }) = context.pointer_mistake(rule) else {
            continue;
        };
        let message = format!(
            "The `/` inside the key starts another key, so this erases nothing. A slash in a name is `~1`: write {}.",
            code(&meant.text)
        );
        let fix = rewrite(rule, Some(meant), findings);
        findings.push(warning(rule.place, message).about([rule.id]).failing_check().with_fix(fix));
    }
}
