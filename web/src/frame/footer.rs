//! The line at the bottom.

use driftlens_model::worker::Stage;
use leptos::prelude::*;

use super::release::ReleaseChoice;
use crate::components::{Glyph, Icon};
use crate::glue;
use crate::logic::route::AUDIT;
use crate::logic::wording;
use crate::state::{SaveStatus, Screen, use_store};

/// What the page follows, where the text goes, and whether it is saved.
#[component]
pub fn Footer() -> impl IntoView {
    let store = use_store();
    let saving = Memo::new(move |_| match store.saving.get() {
        _ if store.slot.read().unreadable.is_some() => "Not saved".to_owned(),
        SaveStatus::Unchanged => String::new(),
        SaveStatus::Pending => "Saving…".to_owned(),
        SaveStatus::Saved => "Saved in this browser".to_owned(),
        SaveStatus::SavedWithout(lines) => format!("Saved in this browser, without Secret values: {lines}"),
        SaveStatus::Failed(_) => "Not saved".to_owned(),
    });
    let download = move |_| match store.screen.get_untracked() {
        Screen::Step(loaded, _) => store.download_offline(Some(loaded)),
        _ => store.download_offline(None),
    };
    let manual = glue::manual_page("index.html").map(|href| {
        view! { <a class="link" href=href target="_blank" rel="noopener"><Icon glyph=Glyph::Book /> "Manual"</a> }
    });
    view! {
        <footer class="bottom">
            <p><Icon glyph=Glyph::Lock /> "Nothing you paste leaves your browser."</p>
            <ReleaseChoice />
            <a class="link" href=format!("#{AUDIT}")><Icon glyph=Glyph::Open /> "Audit a repository"</a>
            {manual}
            <Show when=glue::offers_offline>
                <button class="link" on:click=download>
                    <Icon glyph=Glyph::Download /> "Download for offline use"
                </button>
            </Show>
            <Progress />
            <span class="save-status" title=move || saving.get()>{move || saving.get()}</span>
        </footer>
    }
}

/// What the engine is at, for an answer that takes long enough to be waited for.
#[component]
pub fn Progress() -> impl IntoView {
    let store = use_store();
    let label = move || match store.stage.get()? {
        Stage::Reading(input) => Some(format!("Reading {}…", wording::input_name(input, store.has_one_manifest.get()))),
        Stage::Resources { done, total } => Some(format!("Resource {done} of {total}…")),
        Stage::Documents { done, total } => Some(format!("Document {done} of {total}…")),
    };
    let share = move || match store.stage.get()? {
        Stage::Reading(_) => None,
        Stage::Resources { done, total } | Stage::Documents { done, total } => Some(done as f64 / total.max(1) as f64),
    };
    view! {
        <Show when=move || store.busy.get() && store.stage.read().is_some()>
            <label class="progress">{label} <progress value=share></progress></label>
        </Show>
    }
}
