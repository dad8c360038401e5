//! "Argo CD says otherwise?": what was assumed, and what the other strategies would say.

use driftlens_model::Alternative;
use leptos::prelude::*;

use super::Focused;
use crate::components::{Icon, prose, status_badge};
use crate::state::Store;

/// The assumptions for the app and for the resource in focus.
pub fn assumptions(store: Store, focus: Focused) -> AnyView {
    let content = move || {
        let report = store.shown();
        let comparison = report.resources.get(focus.read().as_ref()?.index)?.comparison.as_ref()?;
        let assumed = comparison.assumptions.iter().chain(&report.app.as_ref()?.assumptions);
        let assumed = assumed.map(|text| view! { <li><p>{prose(text)}</p></li> }.into_any()).collect();
        let others = comparison.alternatives.iter().map(alternative).collect();
        Some((column("What was assumed", assumed), column("What the other strategies would say", others)).into_any())
    };
    view! {
        <details class="card otherwise" open=!store.is_embed()>
            <summary class="card-head"><h2>"Argo CD says otherwise?"</h2> {Icon::Chevron.view()}</summary>
            <div class="otherwise-body">{content}</div>
        </details>
    }
    .into_any()
}

fn column(title: &'static str, items: Vec<AnyView>) -> Option<AnyView> {
    (!items.is_empty()).then(|| view! { <div><h3>{title}</h3> <ul>{items}</ul></div> }.into_any())
}

fn alternative(Alternative { strategy, status, how }: &Alternative) -> AnyView {
    let name = format!("The {} ", strategy.name());
    view! { <li><p><b>{name}</b> {status_badge(*status)}</p> <p>{prose(how)}</p></li> }.into_any()
}
