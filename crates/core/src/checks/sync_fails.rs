//! The API server would refuse what the sync sends: a required field is missing, a field cannot change, or a value does
//! not fit its type.
//!
//! With `RespectIgnoreDifferences=true`, an ignored field of a new list item has no live value to take, and arrives
//! empty. Driftlens checks types, required fields and the common immutable ones, not all that the server does. It is a
//! warning for a resource that is not live and lacks a field, since that may be an excerpt.
//!
//! ```yaml
//! rules: |
//!   ignoreDifferences:
//!   - {kind: Pod, jqPathExpressions: [".spec.containers[].image"]}
//!   syncPolicy: {syncOptions: [RespectIgnoreDifferences=true]}
//! desired: |
//!   {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: app, image: web}, {name: new, image: proxy}]}}
//! live: |
//!   {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: app, image: web}]}}
//! ```

use driftlens_kube::server::Refusal;
use driftlens_model::{Action, ApplyMethod, Severity};

use super::{Context, Draft};
use crate::sync::{self, Way};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::SyncFails;

pub(super) fn check(context: &mut Context<'_>) {
    for (subject, written) in context.writes().filter(|(_, written)| written.action == Action::Fail) {
        let mut works =
            |way| way != written.way && sync::write(context.analysis, subject, way, context.runner).failure.is_none();
        let (severity, advice) = match &written.refusal {
            Some(Refusal::AnnotationsTooLong) => continue,
            _ if works(Way { respects: false, ..written.way }) => (
                Severity::Error,
                " Git has it, and `RespectIgnoreDifferences=true` takes it out, since a rule ignores it and live has no value to put there.",
            ),
            Some(Refusal::Missing(_)) if subject.live.is_none() => (Severity::Warning, ""),
            Some(Refusal::Missing(_)) if works(Way { method: ApplyMethod::ServerSide, ..written.way }) => {
                (Severity::Error, " A partial manifest needs `ServerSideApply=true`.")
            }
            Some(Refusal::Immutable(_)) => {
                (Severity::Error, " Only deleting and recreating it changes that, as `Replace=true,Force=true` does.")
            }
            _ => (Severity::Error, ""),
        };
        let message = format!(
            "The sync of {} fails. {}{advice}",
            subject.identity,
            written.failure.as_deref().unwrap_or_default()
        );
        context.findings.push(Draft::new(CODE, severity, subject.desired_place(), message));
    }
}
