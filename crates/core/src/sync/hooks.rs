//! What a sync does to a hook's object, besides making it.

use driftlens_model::ResourceRole;
use rustc_hash::FxHashSet;

use super::self_heal;
use crate::{
    read::{
        App, AppResource,
        annotations::{DeletePolicy, Hook},
    },
    support::identity::Identity,
};

/// Whether Git has it as a hook of one of these types.
pub(crate) fn runs_in(resource: &AppResource, phases: &[&str]) -> bool {
    resource.role == ResourceRole::Hook
        && matches!(Hook::of(&resource.desired_object()["metadata"]), Hook::Of(types) if types.iter().any(|own| phases.contains(own)))
}

/// Whether it is a hook of every sync that succeeds.
pub(crate) fn runs_on_success(resource: &AppResource) -> bool {
    runs_in(resource, &["PreSync", "Sync", "PostSync"])
}

pub(crate) fn has_policy(resource: &AppResource, policy: DeletePolicy) -> bool {
    DeletePolicy::of(&resource.desired_object()["metadata"]).contains(&policy)
}

/// Whether a sync deletes the object that the cluster has under this hook's name, before or after it runs.
pub(crate) fn is_deleted(resource: &AppResource) -> bool {
    runs_on_success(resource)
        && !resource.identity.name.is_empty()
        && (has_policy(resource, DeletePolicy::BeforeCreation) || has_policy(resource, DeletePolicy::Succeeded))
}

/// The PreSync hooks. One takes the place of an ordinary object of its name before that can be pruned.
pub(super) fn before_prunes(app: &App) -> FxHashSet<&Identity> {
    app.resources.iter().filter(|resource| runs_in(resource, &["PreSync"])).map(|resource| &resource.identity).collect()
}

/// The sentences beside a hook's step.
pub(super) fn note(app: &App, resource: &AppResource) -> Option<String> {
    let mut sentences = Vec::new();
    if resource.live.is_some() && !resource.identity.name.is_empty() {
        sentences.push(if resource.is_hook_made_anew() {
            "The live one is deleted first."
        } else {
            "Its delete policy lacks `BeforeHookCreation`, so it is applied over the live one."
        });
    }
    if self_heal::is_enabled(&app.settings.application) {
        sentences.push("Self-heal does not run it.");
    }
    if sentences.is_empty() { None } else { Some(sentences.join(" ")) }
}
