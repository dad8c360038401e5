//! A wave has a custom resource with no health check, so the next wave does not wait for it.
//!
//! Argo CD bundles checks for over 200 kinds, and argocd-cm can add more. Any other resource counts as done as soon as
//! it is applied. That includes Applications, so waves do not order one app after another by themselves.
//!
//! ```yaml
//! desired: |
//!   {apiVersion: example.com/v1, kind: Database, metadata: {name: db}}
//!   ---
//!   {apiVersion: v1, kind: ConfigMap, metadata: {name: web, annotations: {argocd.argoproj.io/sync-wave: "1"}}}
//! ```

use driftlens_model::{Phase, Severity, StepKind};

use super::{Context, Scope};
use crate::{
    finding::{Findings, finding},
    support::words::{code, list},
};

pub(super) const SCOPE: Scope = Scope::Sync;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let steps = Vec::from_iter(
        context.sync.steps.iter().filter(|step| step.phase != Phase::SyncFail && step.does != StepKind::Prune),
    );
    let waves = steps.chunk_by(|left, right| left.phase == right.phase && left.wave == right.wave);
    // Nothing comes after the last wave.
    for wave in waves.rev().skip(1) {
        let unchecked =
            wave.iter().filter(|step| !step.is_awaited).filter_map(|step| context.app.resources.get(step.resource?));
        let unchecked = Vec::from_iter(unchecked.filter(|resource| !resource.kind.schema.is_built_in()));
        let Some(first) = unchecked.first() else { continue };
        let key = code(format!("resource.customizations.health.{}_{}", first.identity.group, first.identity.kind));
        let message = format!(
            "What comes after wave {} does not wait for {}: Argo CD has no health check for it. Add one to argocd-cm as {key}, or rely on retries.",
            wave[0].wave,
            list(unchecked.iter().map(|resource| &resource.identity))
        );
        let severity = if wave.iter().any(|step| step.is_awaited) { Severity::Note } else { Severity::Warning };
        findings.push(finding(severity, first.place(), message));
    }
}
