//! The data that a sync deletes.

use driftlens_model::Action;
use rustc_hash::FxHashSet;

use super::{SyncOutcome, hooks};
use crate::read::{App, AppResource};

/// What deleting a resource takes with it, as a sentence, if that is data.
pub(crate) fn of_deleting(resource: &AppResource) -> Option<&'static str> {
    let object = if resource.live.is_some() { resource.live_object() } else { &resource.target };
    let spec = &object["spec"];
    match (resource.identity.group.as_str(), resource.identity.kind.as_str()) {
        ("", "PersistentVolumeClaim") => {
            Some("Its volume is released, and with the usual reclaim policy its data is deleted.")
        }
        ("", "PersistentVolume") if spec["persistentVolumeReclaimPolicy"].text() == "Delete" => {
            Some("Its reclaim policy is `Delete`, so the storage behind it goes too.")
        }
        ("", "Namespace") => Some("Everything in it goes too, claims included."),
        ("apiextensions.k8s.io", "CustomResourceDefinition") => Some("Every resource of its kind goes too."),
        ("apps", "StatefulSet") if spec["persistentVolumeClaimRetentionPolicy"]["whenDeleted"].text() == "Delete" => {
            Some("Its retention policy says `Delete`, so its claims go too.")
        }
        _ => None,
    }
}

/// The hooks with data that the cluster has, and that a sync deletes.
pub(crate) fn hooks_with_data(app: &App) -> impl Iterator<Item = &AppResource> {
    let live = app.resources.iter().filter(|resource| resource.live.is_some());
    let live: FxHashSet<_> = live.map(|resource| &resource.identity).collect();
    app.resources.iter().map(|resource| &**resource).filter(move |resource| {
        hooks::is_deleted(resource) && of_deleting(resource).is_some() && live.contains(&resource.identity)
    })
}

impl SyncOutcome {
    /// The resources with data that the sync prunes without being asked.
    pub(crate) fn pruned_with_data<'a>(&'a self, app: &'a App) -> impl Iterator<Item = &'a AppResource> {
        let pruned = app.resources.iter().enumerate().filter(|(index, _)| self.after.was_deleted(*index));
        pruned.map(|(_, resource)| &**resource).filter(|resource| of_deleting(resource).is_some())
    }

    /// The resources with data that it deletes and makes anew.
    pub(crate) fn recreated_with_data<'a>(&'a self, app: &'a App) -> impl Iterator<Item = &'a AppResource> {
        let writes = app.resources.iter().zip(&self.writes);
        let recreated =
            writes.filter(|(_, written)| written.as_ref().is_some_and(|written| written.action == Action::Recreate));
        recreated.map(|(resource, _)| &**resource).filter(|resource| of_deleting(resource).is_some())
    }
}
