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

use super::{Context, Scope};
use crate::{
    finding::{Findings, error, warning},
    sync::retry,
};

pub(super) const SCOPE: Scope = Scope::Application;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let application = &context.app.settings.application;
    for node in retry::unreadable(application) {
        findings.push(if node.value().as_str().is_some() {
            let message = "Argo CD cannot read this duration, so a failed sync is not retried. Write seconds, or units up to hours, such as `90s` or `1h30m`.";
            warning(node.value_place(), message)
        } else {
            let message = "A duration must be a string, so the API server refuses the Application. Write it with a unit, such as `30s`.";
            let with_unit = node.value().as_i64().map(|seconds| node.set_text(&format!("{seconds}s")));
            error(node.value_place(), message).fix("Make it seconds", with_unit)
        });
    }
    if let Some(retry) = application.spec.as_ref().and_then(|spec| spec.find(&["syncPolicy", "retry"]))
        && retry.value().as_map().is_some()
        && retry.get("limit").is_none()
    {
        let message = "This `retry` has no `limit`, which means no retries, even for automated sync.";
        findings.push(warning(retry.key_place(), message).fix("Add `limit: 5`", retry.append("limit: 5")));
    }
}
