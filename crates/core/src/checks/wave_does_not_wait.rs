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

use super::{Context, Draft};
use crate::words::{code, list};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::WaveDoesNotWait;

pub(super) fn check(context: &mut Context<'_>) {
    let analysis = context.analysis;
    let steps = analysis
        .steps
        .iter()
        .filter(|step| step.phase != Phase::SyncFail && step.does != StepKind::Prune)
        .collect::<Vec<_>>();
    let waves: Vec<_> = steps.chunk_by(|left, right| (left.phase, left.wave) == (right.phase, right.wave)).collect();
    for wave in waves.iter().rev().skip(1) {
        let unchecked =
            wave.iter().filter(|step| !step.is_awaited).filter_map(|step| analysis.resources.get(step.resource?));
        let unchecked: Vec<_> = unchecked.filter(|subject| !subject.kind.is_built_in()).collect();
        let Some(first) = unchecked.first() else { continue };
        let key = code(format!("resource.customizations.health.{}_{}", first.identity.group, first.identity.kind));
        let message = format!(
            "What comes after wave {} does not wait for {}: Argo CD has no health check for it. Add one to argocd-cm as {key}, or rely on retries.",
            wave[0].wave,
            list(unchecked.iter().map(|subject| &subject.identity))
        );
        let severity = if wave.iter().any(|step| step.is_awaited) { Severity::Note } else { Severity::Warning };
        context.findings.push(Draft::new(CODE, severity, first.desired_place(), message));
    }
}
