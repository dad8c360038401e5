//! Synced, OutOfSync or Unknown.

use driftlens_model::SyncStatus;
use leptos::prelude::*;

use super::Icon;

/// A status in Argo CD's own word, with an icon.
pub fn status_badge(status: SyncStatus) -> AnyView {
    let (class, icon) = match status {
        SyncStatus::Synced => ("pill status pass", Icon::Check),
        SyncStatus::OutOfSync => ("pill status warning", Icon::Warning),
        SyncStatus::Unknown => ("pill status", Icon::Pending),
    };
    view! { <span class=class>{icon.view()} {status.to_string()}</span> }.into_any()
}
