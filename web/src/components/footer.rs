//! The line at the bottom.

use driftlens_model::ARGOCD_VERSION;
use leptos::prelude::*;

use super::Icon;
use crate::state::Store;
use crate::state::saving::SaveStatus;

/// What the page follows, where the text goes, and whether it is saved.
#[component]
pub fn Footer() -> impl IntoView {
    let store = Store::get();
    let saving = move || match *store.saving.read() {
        SaveStatus::Unchanged => "",
        SaveStatus::Pending => "Saving…",
        SaveStatus::Saved { redacted: false } => "Saved in this browser",
        SaveStatus::Saved { redacted: true } => "Saved in this browser, without Secret values",
        SaveStatus::Failed(_) | SaveStatus::Held(_) => "Not saved",
    };
    view! {
        <footer class="bottom">
            <p>{Icon::Lock.view()} "Nothing you paste leaves your browser."</p>
            <p>"Follows Argo CD " {ARGOCD_VERSION}</p>
            <p class="save-status">{saving}</p>
        </footer>
    }
}
