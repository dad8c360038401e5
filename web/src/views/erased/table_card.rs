//! The card around the truth table: adding strings, the score and copying.

use driftlens_model::Outcome;
use driftlens_model::export::{table_as_csv, table_as_markdown};
use leptos::ev::SubmitEvent;

use super::table::table;
use crate::components::{Icon, prose};
use crate::dom::prelude::*;
use crate::logic::grid::Grid;
use crate::logic::strings::Change;
use crate::share::report_copy;
use crate::state::{Store, navigation};
use crate::views::View;

/// The truth table with its controls.
pub fn table_card() -> Html {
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
        let note = |why: &String| html! { <p class="table-note"><b>"Unknown: "</b> {prose(why)}</p> };
        grid.read().unknown_because.iter().map(note).collect::<Html>()
    };
    let add_desired = move || {
        let is_needed = store.shown().rules.iter().any(|rule| rule.outcome == Outcome::NeedsBothSides)
            && store.work.read().scenario.desired.trim().is_empty();
        let is_free = !store.is_embed() && !store.screen.read().is_lesson();
        let open = move |_| navigation::show_view(store, View::Verdict.link_name());
        (is_needed && is_free).then(|| {
            let label = "Add desired to try the manager rules";
            html! { <button class="link more" on:click=open>{label} {Icon::Next.view()}</button> }
        })
    };
    let copy_buttons = || {
        html! {
            {report_copy("Markdown", table_as_markdown)}
            {report_copy("CSV", table_as_csv)}
        }
    };
    html! {
        <section class="card truth" aria-label="Truth table">
            <div class="card-head">
                <h2>"Truth table"</h2>
                {score(grid)}
                <p class="hint">{hint}</p>
                <div class="actions">
                    {(!store.is_read_only()).then(add_string)}
                    {(!store.is_embed()).then(copy_buttons)}
                </div>
            </div>
            {table(grid)}
            {unknown}
            {add_desired}
        </section>
    }
}

fn score(grid: Memo<Grid>) -> Html {
    let score = move || match grid.read().score() {
        (_, 0) => None,
        (passed, total) if passed == total => Some(("pill pass", Icon::Check, format!("{passed} of {total} pass"))),
        (passed, total) => Some(("pill fail", Icon::Close, format!("{} of {total} fail", total - passed))),
    };
    let pill =
        |(class, icon, text): (&'static str, Icon, String)| html! { <span class=class>{icon.view()} {text}</span> };
    html! { <span class="score" class:stale=Store::get().stale role="status">{move || score().map(pill)}</span> }
}

fn add_string() -> Html {
    let store = Store::get();
    let field = NodeRef::new();
    let add = move |event: SubmitEvent| {
        event.prevent_default();
        if let Some(field) = field.get::<web_sys::HtmlInputElement>().filter(|field| !field.value().trim().is_empty()) {
            store.change_strings(&Change::Add(field.value()));
            field.set_value("");
        }
    };
    html! {
        <form class="add-string" on:submit=add>
            <input
                type="text"
                aria-label="String to look for"
                placeholder="A string, such as image: web"
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                node_ref=field
            />
            <button class="button small">{Icon::Plus.view()} "Add"</button>
        </form>
    }
}
