//! An Application's `retry` does not retry.
//!
//! A `retry` block with no `limit` means no retries, and turns off automated sync's own five. A duration that Argo CD
//! cannot read ends the sync in an error at its first failure.
//!
//! ```yaml
//! rules: |
//!   syncPolicy:
//!     retry:
//!       backoff: {duration: 30s}
//! ```

use driftlens_model::Severity;

use super::{Context, Draft};
use crate::sync::retry;

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::RetryPolicy;

pub(super) fn check(context: &mut Context<'_>) {
    let application = &context.analysis.settings.application;
    for node in retry::unreadable(application) {
        let (severity, message) = match node.value().as_str() {
            Some(_) => (
                Severity::Warning,
                "Argo CD cannot read this duration, so a failed sync is not retried. Write seconds, or units up to hours, such as `90s` or `1h30m`.",
            ),
            None => (
                Severity::Error,
                "A duration must be a string, so the API server refuses the Application. Write it with a unit, such as `30s`.",
            ),
        };
        context.findings.push(
            Draft::new(CODE, severity, node.value_place(), message)
                .fix("Make it seconds", node.value().as_i64().map(|seconds| node.set_text(&format!("{seconds}s")))),
        );
    }
    let retry = application.spec.as_ref().and_then(|spec| spec.find(&["syncPolicy", "retry"]));
    if let Some(retry) = retry.filter(|retry| retry.value().as_map().is_some() && retry.get("limit").is_none()) {
        let message = "This `retry` has no `limit`, which means no retries, even for automated sync.";
        context.findings.push(
            Draft::new(CODE, Severity::Warning, retry.key_place(), message)
                .fix("Add `limit: 5`", retry.append("limit: 5")),
        );
    }
}
