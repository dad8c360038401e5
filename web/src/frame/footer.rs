//! The line at the bottom.

use driftlens_model::ARGOCD_VERSION;

use crate::components::Icon;
use crate::dom::prelude::*;
use crate::glue;
use crate::state::navigation::Screen;
use crate::state::saving::SaveStatus;
use crate::state::{Store, courses};

/// What the page follows, where the text goes, and whether it is saved.
pub fn footer() -> Html {
    let store = Store::get();
    let saving = move || match *store.saving.read() {
        _ if store.desk.read().held.is_some() => "Not saved",
        SaveStatus::Unchanged => "",
        SaveStatus::Pending => "Saving…",
        SaveStatus::Saved { redacted: false } => "Saved in this browser",
        SaveStatus::Saved { redacted: true } => "Saved in this browser, without Secret values",
        SaveStatus::Failed(_) => "Not saved",
    };
    let download = move |_| match store.screen.get_untracked() {
        Screen::Step(loaded, _) => courses::download_offline(store, Some(loaded)),
        _ => courses::download_offline(store, None),
    };
    let offline = glue::offers_offline().then(|| {
        html! { <button class="link" on:click=download>{Icon::Download.view()} "Download for offline use"</button> }
    });
    html! {
        <footer class="bottom">
            <p>{Icon::Lock.view()} "Nothing you paste leaves your browser."</p>
            <p>"Follows Argo CD " {ARGOCD_VERSION}</p>
            {offline}
            <p class="save-status">{saving}</p>
        </footer>
    }
}
