//! What was assumed, and what the other strategies would say.

use driftlens_model::Alternative;
use leptos::prelude::*;

use crate::components::{Glyph, Icon, Paragraph, StatusBadge};
use crate::state::use_store;

/// The assumptions for the app and for the resource at an index.
#[component]
pub fn Assumptions(index: usize) -> impl IntoView {
    let store = use_store();
    let comparison = move || store.shown().resources.get(index)?.comparison.clone();
    let assumed = Memo::new(move |_| {
        let mut assumed = comparison().map(|comparison| comparison.assumptions).unwrap_or_default();
        assumed.extend(store.shown().app.iter().flat_map(|app| app.assumptions.clone()));
        assumed
    });
    let alternatives = Memo::new(move |_| comparison().map(|comparison| comparison.alternatives).unwrap_or_default());
    let assumption = |text| view! { <li><Paragraph text /></li> };
    let alternative = |Alternative { strategy, status, how }| {
        view! {
            <li>
                <p><b>{format!("The {} ", strategy.name())}</b> <StatusBadge status /></p>
                <Paragraph text=how />
            </li>
        }
    };
    view! {
        <details class="otherwise" open=!store.is_embed() hidden=move || assumed.read().is_empty() && alternatives.read().is_empty()>
            <summary><Icon glyph=Glyph::Chevron /> <h3>"If your Argo CD says otherwise"</h3></summary>
            <div class="otherwise-body">
                <div hidden=move || assumed.read().is_empty()>
                    <h4>"What was assumed"</h4>
                    <ul>{move || assumed.get().into_iter().map(assumption).collect_view()}</ul>
                </div>
                <div hidden=move || alternatives.read().is_empty()>
                    <h4>"What the other strategies would say"</h4>
                    <ul>{move || alternatives.get().into_iter().map(alternative).collect_view()}</ul>
                </div>
            </div>
        </details>
    }
}
