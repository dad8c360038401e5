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

use driftlens_model::Severity;

use super::{Context, Draft};
use crate::jq::Failure;

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::JqTimeout;

pub(super) fn check(context: &mut Context<'_>) {
    for rule in context.rules() {
        let Some(Failure::Limit(limit)) = context.analysis.stop(rule) else { continue };
        let message = format!(
            "This expression was stopped: {limit}. Argo CD gives it one second for each resource, and then erases nothing and says nothing."
        );
        context.findings.push(Draft::at_rule(CODE, Severity::Warning, rule, message));
    }
}
