//! A hook does not run, stays in the cluster, or takes a resource's place.
//!
//! A hook has no sync status, so a new one starts no automated sync. One that Git has dropped is never pruned. A Job that
//! is not deleted between syncs does not run again. A resource that becomes a hook counts as left over. And one that is no
//! hook and has only a `generateName` is made once more by every sync that replaces it.
//!
//! ```yaml
//! rules: |
//!   {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: shop}, spec: {}}
//! desired: |
//!   {apiVersion: v1, kind: ConfigMap, metadata: {name: web, namespace: shop}}
//! live: |
//!   apiVersion: v1
//!   kind: ConfigMap
//!   metadata:
//!     name: setup
//!     namespace: shop
//!     annotations: {argocd.argoproj.io/hook: PreSync, argocd.argoproj.io/tracking-id: "shop:/ConfigMap:shop/setup"}
//! ```

use driftlens_model::{ApplyMethod, ResourceRole, SyncStatus};
use rustc_hash::FxHashSet;

use super::{Context, Scope};
use crate::{
    finding::{Findings, note, warning},
    read::{App, AppResource, annotations::DeletePolicy},
    support::words::list,
    sync::{hooks, obstacles},
};

pub(super) const SCOPE: Scope = Scope::Sync;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let app = context.app;
    if !app.inputs.has_desired() || context.compared.load_failure.is_some() {
        return;
    }
    find_left_behind(app, findings);
    find_former_resources(app, findings);
    find_waiting(context, findings);
    for (compared, written) in context.writes() {
        let resource = &*compared.resource;
        if is_stale_job(resource) {
            let message = format!(
                "{} is still in the cluster, and its delete policy lacks `BeforeHookCreation`. It is applied over the old one, which does not run again.",
                resource.identity
            );
            findings.push(warning(resource.place(), message));
        }
        if obstacles::has_generated_name(resource) && written.options().method == ApplyMethod::Replace {
            let message = "This has a `generateName` and is no hook. Every sync creates one more, none is pruned, and the app stays OutOfSync.";
            findings.push(warning(resource.place(), message));
        }
    }
}

fn is_stale_job(resource: &AppResource) -> bool {
    let runs_once = resource.identity.is("batch", "Job") || resource.identity.is("", "Pod");
    runs_once && resource.live.is_some() && hooks::runs_on_success(resource) && !resource.is_hook_made_anew()
}

/// The runs of a hook that has a `generateName` are not left behind: Git still has it.
fn find_left_behind(app: &App, findings: &mut Findings) {
    let prefixes: FxHashSet<_> =
        app.resources.iter().filter_map(|resource| resource.target["metadata"]["generateName"].as_str()).collect();
    for resource in app.resources.iter().filter(|resource| resource.role == ResourceRole::Hook) {
        let live = resource.live_object();
        let is_run_of_hook = prefixes.contains(live["metadata"]["generateName"].text());
        if resource.desired.is_none() && !is_run_of_hook && app.tracking.is_own(live, &resource.identity) {
            let message = format!(
                "{} is a hook that Git no longer has. Argo CD never prunes a hook, so it stays until you delete it.",
                resource.identity
            );
            findings.push(note(resource.place(), message));
        }
    }
}

fn find_former_resources(app: &App, findings: &mut Findings) {
    let left_over = app.resources.iter().filter(|resource| resource.role == ResourceRole::Extraneous);
    let left_over: FxHashSet<_> = left_over.map(|resource| &resource.identity).collect();
    for hook in
        app.resources.iter().filter(|hook| hook.role == ResourceRole::Hook && left_over.contains(&hook.identity))
    {
        let fate = if hooks::runs_on_success(hook) && hook.is_hook_made_anew() {
            "a sync deletes it to make the hook"
        } else {
            "a sync that prunes may delete it"
        };
        let message = format!(
            "{} is a hook in Git and an ordinary resource in the cluster. That one counts as left over: it is OutOfSync, and {fate}.",
            hook.identity
        );
        findings.push(warning(hook.place(), message));
    }
}

/// Hooks that would have left an object if they had run, in an app that automated sync has no reason to sync.
fn find_waiting(context: &Context<'_>, findings: &mut Findings) {
    let app = context.app;
    let prefixes_of_runs: FxHashSet<_> = app
        .resources
        .iter()
        .filter_map(|resource| resource.live_object()["metadata"]["generateName"].as_str())
        .collect();
    let is_new = |hook: &&AppResource| {
        let has_run = hook.live.is_some() || prefixes_of_runs.contains(hook.target["metadata"]["generateName"].text());
        !has_run && hooks::runs_on_success(hook) && !hooks::has_policy(hook, DeletePolicy::Succeeded)
    };
    let waiting = Vec::from_iter(app.resources.iter().map(|resource| &**resource).filter(is_new));
    if let Some(first) = waiting.first()
        && app.settings.application.automated().is_some()
        && context.compared.app_statuses().is_some_and(|statuses| statuses.with_rules == SyncStatus::Synced)
    {
        let message = format!(
            "Live does not have {}. A new hook leaves the app Synced, so automated sync does not start for it. It runs with the next change to a resource, or a manual sync.",
            list(waiting.iter().map(|hook| &hook.identity))
        );
        findings.push(note(first.place(), message));
    }
}
