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

use super::{Context, Scope};
use crate::{
    finding::{Findings, finding},
    sync::ApplyOptions,
};

pub(super) const SCOPE: Scope = Scope::Sync;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for (compared, written) in context.writes() {
        let (Action::Fail, Some(failure)) = (written.action, &written.failure) else { continue };
        let resource = &*compared.resource;
        let own = written.options();
        let works = |other| other != own && written.with_options(other, context.runner).action != Action::Fail;
        let (severity, advice) = match written.refusal() {
            Some(Refusal::AnnotationsTooLong) => continue,
            _ if works(ApplyOptions { respects_rules: false, ..own }) => (
                Severity::Error,
                " Git has it, and `RespectIgnoreDifferences=true` takes it out, since a rule ignores it and live has no value to put there.",
            ),
            Some(Refusal::Missing(_)) if resource.live.is_none() => (Severity::Warning, ""),
            Some(Refusal::Missing(_)) if works(ApplyOptions { method: ApplyMethod::ServerSide, ..own }) => {
                (Severity::Error, " A partial manifest needs `ServerSideApply=true`.")
            }
            Some(Refusal::Immutable(_)) => {
                (Severity::Error, " Only deleting and recreating it changes that, as `Replace=true,Force=true` does.")
            }
            _ => (Severity::Error, ""),
        };
        findings.push(finding(
            severity,
            resource.place(),
            format!("The sync of {} fails. {failure}{advice}", resource.identity),
        ));
    }
}
