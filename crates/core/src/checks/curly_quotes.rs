//! A value is in curly quotes, which YAML takes for part of the value.
//!
//! Word processors and chats put them in place of `"` and `'`.
//!
//! ```yaml
//! rules: |
//!   ignoreDifferences:
//!   - group: “*”
//!     kind: Deployment
//!     jsonPointers: [/spec/replicas]
//! ```

use super::{Context, Scope};
use crate::{
    finding::{Findings, warning},
    read::Problem,
};

pub(super) const SCOPE: Scope = Scope::Text;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for problem in context.app.problems() {
        let Problem::CurlyQuotes(node, inside) = problem else { continue };
        let message = "These are curly quotes, so they count as part of the value. Use `\"` or `'`.";
        let straight = node.source().edit(node.value_span(), &format!("'{}'", inside.replace('\'', "''")));
        findings.push(warning(node.value_place(), message).fix("Use straight quotes", [straight]));
    }
}
