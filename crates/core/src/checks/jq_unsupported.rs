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

use driftlens_jq::Failure;

use super::{Context, Scope};
use crate::finding::{Findings, warning};

pub(super) const SCOPE: Scope = Scope::Erasing;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for rule in context.rules() {
        let Some(Failure::Unsupported(what)) = context.erased.stop(rule) else { continue };
        let message = format!("What this expression erases is unknown: {what}.");
        findings.push(warning(rule.place, message).about([rule.id]).failing_check());
    }
}
