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

use super::{Context, Scope, pointer_mistake::Mistake};
use crate::finding::Findings;

pub(super) const SCOPE: Scope = Scope::Application;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let advice = "A pointer has no wildcards: Argo CD looks for a `*` in the key itself, and erases nothing. Under `jqPathExpressions`, write";
    context.report_pointers(Mistake::Wildcard, advice, findings);
}
