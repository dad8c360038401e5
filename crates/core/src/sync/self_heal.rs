//! The sync that automated sync starts when the cluster has drifted and Git has not changed.

use driftlens_model::{ResourceRole, SyncStatus};

use crate::{
    compare::{ComparedApp, ComparedResource},
    read::{AppResource, settings::Application},
};

fn is_on(application: &Application, key: &str) -> bool {
    application.automated().is_some_and(|automated| automated[key].as_bool() == Some(true))
}

pub(crate) fn is_enabled(application: &Application) -> bool {
    is_on(application, "selfHeal")
}

/// The resources that self-heal syncs: those that are OutOfSync. None, where it does not start.
pub(crate) fn healed(compared: &ComparedApp) -> Vec<&AppResource> {
    let application = &compared.app.settings.application;
    let is_app_out_of_sync = || compared.app_statuses().is_some_and(|app| app.with_rules == SyncStatus::OutOfSync);
    if !is_enabled(application) || !is_app_out_of_sync() {
        return Vec::new();
    }
    let prunes = is_on(application, "prune");
    let is_healed = |own: &&ComparedResource| {
        compared.statuses(own).is_some_and(|statuses| statuses.with_rules == SyncStatus::OutOfSync)
            && (prunes || own.resource.role != ResourceRole::Extraneous)
    };
    compared.resources.iter().filter(is_healed).map(|own| &*own.resource).collect()
}
