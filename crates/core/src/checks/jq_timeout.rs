//! A jq expression does not end, or recurses or grows past a limit.
//!
//! Argo CD gives an expression one second for each resource, and then drops it in silence. Driftlens counts steps, not
//! time, so it shows the rule's result as unknown. The other rules still run.
//!
//! ```yaml
//! rules: |
//!   jqPathExpressions:
//!   - repeat(.)
//! live: |
//!   {apiVersion: v1, kind: ConfigMap, metadata: {name: web}}
//! ```

use driftlens_jq::Failure;

use super::{Context, Scope};
use crate::finding::{Findings, warning};

pub(super) const SCOPE: Scope = Scope::Erasing;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for rule in context.rules() {
        let Some(Failure::Limit(limit)) = context.erased.stop(rule) else { continue };
        let message = format!(
            "This expression was stopped: {limit}. Argo CD gives it one second for each resource, and then erases nothing and says nothing."
        );
        findings.push(warning(rule.place, message).about([rule.id]).failing_check());
    }
}
