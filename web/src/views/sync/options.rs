//! The sync options, each with a switch and a line about it.

use driftlens_model::{Input, SyncOption};
use leptos::prelude::*;

use crate::components::{Caveat, Paragraph, Switch};
use crate::logic::sync::apply_options::OptionChange;
use crate::logic::wording;
use crate::state::use_store;

const LEAD: &str = "A switch edits `syncPolicy.syncOptions` in the Application’s text. A resource takes its own \
    options from the annotation `argocd.argoproj.io/sync-options`.";

/// Every option that Argo CD has.
#[component]
pub fn SyncOptions() -> impl IntoView {
    let store = use_store();
    let options = Memo::new(move |_| store.shown().plan.as_ref().map(|plan| plan.options.clone()).unwrap_or_default());
    view! {
        <section class="sync-body" class:stale=move || store.stale.get() aria-label="Sync options">
            <Paragraph class="hint" text=LEAD />
            <OptionsNote />
            <ul class="sync-options">
                <For each=move || options.get() key=|option| option.text.clone() let:first_seen>
                    <OptionRow first_seen options />
                </For>
            </ul>
        </section>
    }
}

/// Says so where a change to the options would reach more than this one Application.
#[component]
pub fn OptionsNote() -> impl IntoView {
    let store = use_store();
    let note = Memo::new(move |_| store.shown().plan.as_ref()?.options_note.clone());
    move || note.get().map(|text| view! { <Caveat text /> })
}

#[component]
fn OptionRow(first_seen: SyncOption, options: Memo<Vec<SyncOption>>) -> impl IntoView {
    let store = use_store();
    let explanation = first_seen.explanation.clone();
    let option = Memo::new(move |_| {
        options.read().iter().find(|option| option.text == first_seen.text).unwrap_or(&first_seen).clone()
    });
    let text = move || option.read_untracked().text.clone();
    let is_on = Signal::derive(move || option.read().is_set);
    let on_flip = move |on| store.change_sync_options(vec![OptionChange { option: text(), on }]);
    // One that has no effect on an Application can still be taken off it.
    let has_switch = move || option.read().for_application || is_on.get();
    view! {
        <li>
            <Show when=has_switch fallback=move || view! { <p class="sync-unswitched">{text()}</p> }>
                <Switch label=text() is_on on_flip disabled=!store.can_edit(Input::Rules) />
            </Show>
            <span class=move || if option.read().resources.is_empty() { "hint" } else { "pill" }>
                {move || scope(&option.read())}
            </span>
            <Paragraph class="sync-explanation" text=explanation />
        </li>
    }
}

fn scope(option: &SyncOption) -> String {
    if !option.resources.is_empty() {
        format!("set on {}", wording::count(option.resources.len(), "resource"))
    } else if !option.for_application {
        "Resource only".to_owned()
    } else if option.for_resource {
        "Application or resource".to_owned()
    } else {
        "Application only".to_owned()
    }
}
