//! Self-heal syncs less than the plan shows.
//!
//! While Git stays as it is, it syncs only the resources that are OutOfSync, and runs no hooks. The whole plan runs for a
//! new commit, or for a manual sync.
//!
//! ```yaml
//! rules: |
//!   {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: shop}, spec: {syncPolicy: {automated: {selfHeal: true}}}}
//! desired: |
//!   {apiVersion: v1, kind: ConfigMap, metadata: {name: web, namespace: shop}}
//!   ---
//!   {apiVersion: v1, kind: ConfigMap, metadata: {name: setup, annotations: {argocd.argoproj.io/hook: PreSync}}}
//! live: |
//!   {apiVersion: v1, kind: ConfigMap, metadata: {name: web, namespace: shop}}
//! ```

use driftlens_model::StepKind;

use super::{Context, Scope};
use crate::{
    finding::{Findings, note},
    support::words::{count, list},
    sync::{hooks, self_heal},
};

pub(super) const SCOPE: Scope = Scope::Sync;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let healed = self_heal::healed(context.compared);
    if healed.is_empty() {
        return;
    }
    let app = context.app;
    let applied = context.sync.steps.iter().filter(|step| step.does == StepKind::Apply).count();
    let left_alone = applied.saturating_sub(healed.iter().filter(|resource| !resource.target.is_null()).count());
    let skipped = list(app.resources.iter().filter(|hook| hooks::runs_on_success(hook)).map(|hook| &hook.identity));
    if left_alone == 0 && skipped.is_empty() {
        return;
    }
    let names = list(healed.iter().map(|resource| &resource.identity));
    let mut message = format!("If Git has not changed since the last sync, self-heal syncs only {names}.");
    if left_alone > 0 {
        message += &format!(" It leaves {} alone, ignored fields included.", count(left_alone, "other resource"));
    }
    if !skipped.is_empty() {
        message += &format!(" It runs no hooks, so not {skipped}.");
    }
    let switch =
        app.settings.application.spec.as_ref().and_then(|spec| spec.find(&["syncPolicy", "automated", "selfHeal"]));
    findings.push(note(switch.map(|switch| switch.key_place()), message));
}
