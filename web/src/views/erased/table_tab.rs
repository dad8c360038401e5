//! What stands around the truth table: adding strings, the score and copying.

use driftlens_model::Outcome;
use driftlens_model::export::{table_as_csv, table_as_markdown};
use leptos::ev::SubmitEvent;
use leptos::prelude::*;

use super::table::Table;
use crate::components::{Glyph, Icon, Pill, Prose, Tone, ViewLink};
use crate::logic::columns::ColumnChange;
use crate::logic::truth_table::TruthTable;
use crate::logic::view_name::ViewName;
use crate::share::ReportCopy;
use crate::state::{Store, use_store};

/// The truth table with its controls.
#[component]
pub fn TableTab() -> impl IntoView {
    let store = use_store();
    let table = Memo::new(move |_| TruthTable::new(&store.shown()));
    let note = Memo::new(move |_| note(store, &table.read()));
    let unknown_because = Memo::new(move |_| table.read().unknown_because.clone());
    let needs_desired = move || {
        store.shown().rules.iter().any(|rule| rule.outcome == Outcome::NeedsBothSides)
            && store.work.read().scenario.desired.trim().is_empty()
    };
    view! {
        <section class="truth" aria-label="Truth table">
            <div class="toolbar">
                <Score table />
                <Show when=move || !store.is_read_only()>
                    <AddString />
                </Show>
                <Show when=move || !store.is_embed()>
                    <div class="actions">
                        <ReportCopy format="Markdown" write=table_as_markdown />
                        <ReportCopy format="CSV" write=table_as_csv />
                    </div>
                </Show>
            </div>
            <Table table />
            <p class="table-note" hidden=move || note.get().is_none()>{move || note.get()}</p>
            <For each=move || unknown_because.get() key=Clone::clone let:text>
                <p class="table-note"><b>"Unknown: "</b> <Prose text /></p>
            </For>
            <Show when=move || needs_desired() && !store.is_embed() && !store.is_in_lesson()>
                <p class="table-note"><ViewLink to=ViewName::Verdict label="Add desired to try the manager rules" /></p>
            </Show>
        </section>
    }
}

fn note(store: Store, table: &TruthTable) -> Option<&'static str> {
    if store.results.read().failure.is_some() {
        Some("The engine has no answer for the current text.")
    } else if store.stale.get() {
        Some("This is the last result. It catches up when the text can be read.")
    } else if table.rows.is_empty() && store.busy.get() {
        Some("Starting the engine…")
    } else if table.columns.is_empty() && store.shown().resources.is_empty() {
        Some("Paste a manifest or add a string to fill the table.")
    } else if table.columns.is_empty() {
        Some("Add a string, or select text in the manifest, to see which rule erases it.")
    } else if table.proposed && !store.is_read_only() {
        Some("These strings were taken from the manifest. Select text there to add your own.")
    } else {
        None
    }
}

#[component]
fn Score(table: Memo<TruthTable>) -> impl IntoView {
    let store = use_store();
    let score = Memo::new(move |_| table.read().score());
    let pill = move || match score.get() {
        (_, 0) => None,
        (passed, total) if passed == total => Some((format!("{passed} of {total} pass"), Tone::Pass)),
        (passed, total) => Some((format!("{} of {total} fail", total - passed), Tone::Fail)),
    };
    view! {
        <span class="score" class:stale=move || store.stale.get() role="status">
            {move || pill().map(|(text, tone)| view! { <Pill text tone /> })}
        </span>
    }
}

#[component]
fn AddString() -> impl IntoView {
    let store = use_store();
    let text = RwSignal::new(String::new());
    let add = move |event: SubmitEvent| {
        event.prevent_default();
        if !text.read().trim().is_empty() {
            store.change_columns(&ColumnChange::Add(text.get()));
            text.set(String::new());
        }
    };
    view! {
        <form class="add-string" on:submit=add>
            <input
                type="text"
                aria-label="String to look for"
                placeholder="A string, such as image: web"
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                bind:value=text
            />
            <button class="button small"><Icon glyph=Glyph::Plus /> "Add"</button>
        </form>
    }
}
