//! A resource is in an earlier phase or wave than something that it needs.
//!
//! If it cannot become healthy without that, the sync waits for ever and never reaches the later wave. This looks at
//! service accounts, ConfigMaps, Secrets and what makes them, secret stores, claims, Services and scale targets.
//!
//! ```yaml
//! desired: |
//!   {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {serviceAccountName: web, containers: [{name: app, image: web}]}}
//!   ---
//!   {apiVersion: v1, kind: ServiceAccount, metadata: {name: web, annotations: {argocd.argoproj.io/sync-wave: "1"}}}
//! ```

use driftlens_model::{Phase, PlanStep, Severity, StepKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Context, Draft};
use crate::sync::needs;

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::WaveOrder;

fn when(step: &PlanStep) -> String {
    if step.phase == Phase::Sync {
        format!("wave {}", step.wave)
    } else {
        format!("{:?}, wave {}", step.phase, step.wave)
    }
}

pub(super) fn check(context: &mut Context<'_>) {
    let analysis = context.analysis;
    let steps = || {
        analysis
            .steps
            .iter()
            .filter(|step| step.does != StepKind::Prune)
            .filter_map(|step| Some((step, &analysis.resources[step.resource?])))
    };
    let mut providers = FxHashMap::default();
    for (step, subject) in steps() {
        for (kind, name) in needs::provisions(subject) {
            providers.entry((subject.identity.namespace.as_str(), kind, name)).or_insert((step, subject));
        }
    }
    let last = steps().next_back().map(|(step, _)| (step.phase, step.wave));
    for (step, subject) in steps().filter(|(step, _)| Some((step.phase, step.wave)) != last) {
        let mut reported = FxHashSet::default();
        for (kind, name, node) in subject.desired.iter().flat_map(|desired| needs::references(&desired.manifest.node)) {
            let found = [subject.identity.namespace.as_str(), ""]
                .into_iter()
                .find_map(|namespace| providers.get(&(namespace, kind.as_str(), name.as_str())).copied());
            let Some((later, provider)) =
                found.filter(|(other, _)| (other.phase, other.wave) > (step.phase, step.wave))
            else {
                continue;
            };
            let result = if step.is_awaited {
                "On a first sync it may never become healthy, and the sync then waits for it for ever."
            } else {
                "On a first sync it is applied before that exists."
            };
            let message = format!(
                "{} is in {} and needs {}, which comes in {}. {result}",
                subject.identity,
                when(step),
                provider.identity,
                when(later)
            );
            context.findings.extend(
                reported
                    .insert(later.resource)
                    .then(|| Draft::new(CODE, Severity::Warning, node.value_place(), message)),
            );
        }
    }
}
