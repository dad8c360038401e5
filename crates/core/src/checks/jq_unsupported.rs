//! A jq expression uses something that Argo CD has and Driftlens does not run, so its result is unknown.
//!
//! These are the functions for dates, streams and higher mathematics, and a few rare forms of syntax. The page on
//! agreement with Argo CD lists them.
//!
//! ```yaml
//! rules: |
//!   jqPathExpressions:
//!   - select(now > 0) | .data
//! live: |
//!   {apiVersion: v1, kind: ConfigMap, metadata: {name: web}}
//! ```

use driftlens_model::Severity;

use super::{Context, Draft};
use crate::jq::Failure;

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::JqUnsupported;

pub(super) fn check(context: &mut Context<'_>) {
    for rule in context.rules() {
        let Some(Failure::Unsupported(what)) = context.analysis.stop(rule) else { continue };
        context.findings.push(Draft::at_rule(
            CODE,
            Severity::Warning,
            rule,
            format!("What this expression erases is unknown: {what}."),
        ));
    }
}
