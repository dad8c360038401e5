//! Synced, OutOfSync or Unknown.

use driftlens_model::SyncStatus;

use super::Icon;
use crate::dom::prelude::*;

/// A status in Argo CD's own word, with an icon.
pub fn status_badge(status: SyncStatus) -> Html {
    let (class, icon) = match status {
        SyncStatus::Synced => ("pill status pass", Icon::Check),
        SyncStatus::OutOfSync => ("pill status warning", Icon::Warning),
        SyncStatus::Unknown => ("pill status", Icon::Pending),
    };
    html! { <span class=class>{icon.view()} {status.to_string()}</span> }
}
