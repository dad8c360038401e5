//! The Application in use: what the patch did to it, what it was made from, and the whole of it.

use super::picker::view_link;
use crate::components::{prose, side_by_side};
use crate::dom::prelude::*;
use crate::logic::applications::title;
use crate::state::Store;
use crate::views::View;

/// The card, for the report on show.
pub fn detail(store: Store) -> Html {
    let report = store.shown();
    let Some(application) = report.applications.iter().find(|application| application.is_in_use) else {
        let note = "Another Application of the rules is in use. Choose one of these to use it instead.";
        return html! { <p class="card card-note">{note}</p> };
    };
    let changes: Vec<_> = match application.patch_changes.as_slice() {
        [] => vec![change("No `templatePatch` changes this Application.")],
        changes => changes.iter().map(|text| change(text)).collect(),
    };
    let rows = application.rows.as_deref().filter(|_| !application.patch_changes.is_empty());
    html! {
        <section class="card resource-detail" aria-label="Application in use">
            <div class="card-head">
                <h2>{title(&application.name)}</h2>
                <div class="actions">{view_link(store, View::Sync, "See its sync →")}</div>
            </div>
            <ul class="application-changes">{changes}</ul>
            {rows.map(|rows| side_by_side(rows, &[], "From the template", "After templatePatch"))}
            <div class="application-texts">
                {text("Parameters", application.parameters.clone())}
                {text("Manifest", application.manifest.clone().unwrap_or_default())}
            </div>
        </section>
    }
}

fn change(text: &str) -> Html {
    html! { <li>{prose(text)}</li> }
}

fn text(title: &'static str, yaml: String) -> Html {
    html! { <div><h3>{title}</h3> <pre role="group" aria-label=title tabindex="0">{yaml}</pre></div> }
}
