//! The Application in use: what the patch did to it, what it was made from, and the whole of it.

use driftlens_model::GeneratedApplication;
use leptos::prelude::*;

use crate::components::{CodeBlock, Paragraph, SideBySide, ViewLink};
use crate::logic::applications::title;
use crate::logic::view_name::ViewName;
use crate::state::use_store;

const OTHER_IN_USE: &str = "Another Application of the rules is in use. Choose one of these to use it instead.";

/// The details, for the report on show.
#[component]
pub fn ApplicationInUse() -> impl IntoView {
    let store = use_store();
    let in_use = Memo::new(move |_| store.shown().applications.iter().find(|it| it.is_in_use).cloned());
    view! {
        <div class="comparison-main">
            <ShowLet
                some=move || in_use.get()
                fallback=|| view! { <p class="card-note">{OTHER_IN_USE}</p> }
                let:application
            >
                <Details application />
            </ShowLet>
        </div>
    }
}

#[component]
fn Details(application: GeneratedApplication) -> impl IntoView {
    let GeneratedApplication { name, parameters, patch_changes: mut changes, manifest, mut rows, .. } = application;
    if changes.is_empty() {
        changes.push("No `templatePatch` changes this Application.".to_owned());
        rows = None;
    }
    view! {
        <section class="resource-detail" aria-label="Application in use">
            <div class="detail-head">
                <h3>{title(&name)}</h3>
                <div class="actions"><ViewLink to=ViewName::Sync label="See its sync" /></div>
            </div>
            <ul class="application-changes">
                {changes.into_iter().map(|text| view! { <li><Paragraph text /></li> }).collect_view()}
            </ul>
            {rows.map(|rows| view! { <SideBySide rows left="From the template" right="After templatePatch" /> })}
            <div class="application-texts">
                <div><h4>"Parameters"</h4> <CodeBlock label="Parameters" text=parameters /></div>
                <div><h4>"Manifest"</h4> <CodeBlock label="Manifest" text=manifest.unwrap_or_default() /></div>
            </div>
        </section>
    }
}
