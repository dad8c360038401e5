//! A key has a `/` in its name, which a pointer must write as `~1`.
//!
//! Otherwise the slash starts the next key, and the pointer finds nothing.
//!
//! ```yaml
//! rules: |
//!   jsonPointers:
//!   - /metadata/annotations/deployment.kubernetes.io/revision
//! ```

use super::{Context, Scope, pointer_mistake::Mistake};
use crate::finding::Findings;

pub(super) const SCOPE: Scope = Scope::Application;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let advice = "The `/` inside the key starts another key, so this erases nothing. A slash in a name is `~1`: write";
    context.report_pointers(Mistake::UnescapedSlash, advice, findings);
}
