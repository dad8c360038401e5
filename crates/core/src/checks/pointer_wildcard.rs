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
        let Some(Diagnosis { mistake: Mistake::Wildcard, meant, .. }) = context.pointer_mistake(rule) else { continue };
        let message = format!(
            "A pointer has no wildcards: Argo CD looks for a `*` in the key itself, and erases nothing. Under `jqPathExpressions`, write {}.",
            code(&meant.text)
        );
        let fix = rewrite(rule, Some(meant), findings);
        findings.push(warning(rule.place, message).about([rule.id]).failing_check().with_fix(fix));
    }
}
