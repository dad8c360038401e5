//! What the comparison after a write says.

use driftlens_model::{ApplyMethod, ResourceRole, Strategy, SyncStatus};

use super::{Written, options};
use crate::compare::status;
use crate::{
    compare::{ComparedApp, Differ},
    erase::Runner,
};

/// The verdict on the object that a write leaves. Switching to or from server-side apply switches the diff too.
pub(crate) fn next_status(app: &ComparedApp, index: usize, written: &Written, runner: &Runner) -> Option<SyncStatus> {
    let compared = &app.resources[index];
    if written.failure.is_some() || compared.resource.role == ResourceRole::Hook {
        return None;
    }
    if compared.stopped_rule().is_some() {
        return Some(SyncStatus::Unknown);
    }
    let method = written.options().method;
    let (own_method, _) = options::choose_method(&app.app.settings.application, &compared.resource);
    let strategy = if method == own_method || compared.strategy == Strategy::ServerSide {
        compared.strategy
    } else if method == ApplyMethod::ServerSide {
        Strategy::StructuredMerge
    } else {
        Strategy::ThreeWay
    };
    Some(status(&Differ::new(&compared.setup, runner).compare(&written.stored(), strategy)))
}
