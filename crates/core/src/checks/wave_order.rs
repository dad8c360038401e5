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

use driftlens_model::{Phase, PlanStep, StepKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Context, Scope};
use crate::{
    finding::{Findings, warning},
    sync::needs,
};

pub(super) const SCOPE: Scope = Scope::Sync;

fn when(step: &PlanStep) -> String {
    if step.phase == Phase::Sync {
        format!("wave {}", step.wave)
    } else {
        format!("{:?}, wave {}", step.phase, step.wave)
    }
}

fn moment(step: &PlanStep) -> (Phase, i64) {
    (step.phase, step.wave)
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let applying = context.sync.steps.iter().filter(|step| step.does != StepKind::Prune);
    let tasks = Vec::from_iter(applying.filter_map(|step| Some((step, &*context.app.resources[step.resource?]))));
    let mut providers = FxHashMap::default();
    for &(step, resource) in &tasks {
        for (kind, name) in needs::provisions(resource) {
            providers.entry((resource.identity.namespace.as_str(), kind, name)).or_insert((step, resource));
        }
    }
    let last = tasks.last().map(|(step, _)| moment(step));
    for &(step, resource) in tasks.iter().filter(|(step, _)| Some(moment(step)) != last) {
        let mut reported = FxHashSet::default();
        for (kind, name, node) in resource.desired.iter().flat_map(|desired| needs::references(&desired.node)) {
            let in_namespace = |namespace| providers.get(&(namespace, kind.as_str(), name.as_str())).copied();
            let Some((later, provider)) = in_namespace(&resource.identity.namespace).or_else(|| in_namespace(""))
            else {
                continue;
            };
            if moment(later) <= moment(step) || !reported.insert(later.resource) {
                continue;
            }
            let result = if step.is_awaited {
                "On a first sync it may never become healthy, and the sync then waits for it for ever."
            } else {
                "On a first sync it is applied before that exists."
            };
            let message = format!(
                "{} is in {} and needs {}, which comes in {}. {result}",
                resource.identity,
                when(step),
                provider.identity,
                when(later)
            );
            findings.push(warning(node.value_place(), message));
        }
    }
}
