//! The card around the truth table: adding strings, the score and copying.

use driftlens_model::Outcome;
use driftlens_model::export::{table_as_csv, table_as_markdown};
use leptos::ev::SubmitEvent;
use leptos::prelude::*;

use super::table::Table;
use crate::components::{Icon, prose};
use crate::logic::grid::Grid;
use crate::logic::strings::Change;
use crate::share::ReportCopy;
use crate::state::{Store, navigation};
use crate::views::View;

/// The truth table with its controls.
#[component]
pub fn TableCard() -> impl IntoView {
    let store = Store::get();
    let grid = Memo::new(move |_| Grid::new(&store.shown()));
    let hint = move || match &*grid.read() {
        _ if store.results.read().failure.is_some() => "The engine has no answer for the current text.",
        _ if store.stale.get() => "This is the last result. It catches up when the text can be read.",
        grid if grid.rows.is_empty() && store.busy.get() => "Starting the engine…",
        grid if grid.columns.is_empty() => "Paste a manifest or add a string to fill it.",
        grid if grid.proposed && !store.is_read_only() => {
            "Strings proposed from the manifest. Select text there to add your own."
        }
        _ => "Which rule erases which string",
    };
    let unknown = move || {
        let note = |why: &String| view! { <p class="table-note"><b>"Unknown: "</b> {prose(why)}</p> };
        grid.read().unknown_because.iter().map(note).collect_view()
    };
    let add_desired = move || {
        let is_needed = store.shown().rules.iter().any(|rule| rule.outcome == Outcome::NeedsBothSides)
            && store.work.read().scenario.desired.trim().is_empty();
        let is_free = !store.is_embed() && !store.screen.read().is_lesson();
        let open = move |_| navigation::show_view(store, View::Verdict.link_name());
        (is_needed && is_free).then(|| {
            let label = "Add desired to try the manager rules";
            view! { <button class="link more" on:click=open>{label} {Icon::Next.view()}</button> }
        })
    };
    let copy_buttons = || {
        view! {
            <ReportCopy format="Markdown" write=table_as_markdown />
            <ReportCopy format="CSV" write=table_as_csv />
        }
    };
    view! {
        <section class="card truth" aria-label="Truth table">
            <div class="card-head">
                <h2>"Truth table"</h2>
                <Score grid />
                <p class="hint">{hint}</p>
                <div class="actions">
                    {(!store.is_read_only()).then(AddString)}
                    {(!store.is_embed()).then(copy_buttons)}
                </div>
            </div>
            <Table grid />
            {unknown}
            {add_desired}
        </section>
    }
}

#[component]
fn Score(grid: Memo<Grid>) -> impl IntoView {
    let score = move || match grid.read().score() {
        (_, 0) => None,
        (passed, total) if passed == total => Some(("pill pass", Icon::Check, format!("{passed} of {total} pass"))),
        (passed, total) => Some(("pill fail", Icon::Close, format!("{} of {total} fail", total - passed))),
    };
    let pill =
        |(class, icon, text): (&'static str, Icon, String)| view! { <span class=class>{icon.view()} {text}</span> };
    view! { <span class="score" class:stale=Store::get().stale role="status">{move || score().map(pill)}</span> }
}

#[component]
fn AddString() -> impl IntoView {
    let store = Store::get();
    let text = RwSignal::new(String::new());
    let add = move |event: SubmitEvent| {
        event.prevent_default();
        if !text.read().trim().is_empty() {
            store.change_strings(&Change::Add(text.get()));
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
            <button class="button small">{Icon::Plus.view()} "Add"</button>
        </form>
    }
}
