//! What was assumed, and what the other strategies would say.

use driftlens_model::Alternative;

use super::Focused;
use crate::components::{Icon, prose, status_badge};
use crate::dom::prelude::*;
use crate::state::Store;

/// The assumptions for the app and for the resource in focus.
pub fn assumptions(store: Store, focus: Focused) -> Html {
    let content = move || {
        let report = store.shown();
        let comparison = report.resources.get(focus.read().as_ref()?.index)?.comparison.as_ref()?;
        let assumed = comparison.assumptions.iter().chain(&report.app.as_ref()?.assumptions);
        let assumed = assumed.map(|text| html! { <li><p>{prose(text)}</p></li> }).collect();
        let others = comparison.alternatives.iter().map(alternative).collect();
        Some([column("What was assumed", assumed), column("What the other strategies would say", others)])
    };
    html! {
        <details class="card otherwise" open=!store.is_embed()>
            <summary class="card-head"><h2>"If your Argo CD says otherwise"</h2> {Icon::Chevron.view()}</summary>
            <div class="otherwise-body">{content}</div>
        </details>
    }
}

fn column(title: &'static str, items: Vec<Html>) -> Option<Html> {
    (!items.is_empty()).then(|| html! { <div><h3>{title}</h3> <ul>{items}</ul></div> })
}

fn alternative(Alternative { strategy, status, how }: &Alternative) -> Html {
    let name = format!("The {} ", strategy.name());
    html! { <li><p><b>{name}</b> {status_badge(*status)}</p> <p>{prose(how)}</p></li> }
}
