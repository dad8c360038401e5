//! The list of findings.

use driftlens_model::Finding;

use super::{Icon, fix_button, prose, show_more};
use crate::dom::prelude::*;
use crate::logic::wording;
use crate::state::Store;

/// How many findings show at first.
const PAGE: usize = 20;

/// The newest report's findings, most serious first. With none, nothing shows.
pub fn findings() -> Html {
    let store = Store::get();
    let limit = RwSignal::new(PAGE);
    let card =
        move || {
            let findings = &store.latest().findings;
            (!findings.is_empty()).then(|| html! {
            <section class="card findings" aria-label="Findings">
                <div class="card-head"><h2>"Findings"</h2> <span class="pill">{findings.len()}</span></div>
                <ul>{findings.iter().take(limit.get()).map(|finding| item(store, finding)).collect::<Html>()}</ul>
                {show_more(findings.len(), limit)}
            </section>
        })
        };
    card.into_html()
}

fn item(store: Store, finding: &Finding) -> Html {
    let location = finding.place.map(|place| {
        let label = wording::location(place, !store.is_comparing());
        html! { <button class="link" on:click=move |_| store.reveal(Some(place))>{label}</button> }
    });
    html! {
        <li class="finding">
            <span class=format!("severity {}", finding.severity.word())>
                {Icon::of(finding.severity).view()}
                {finding.severity.word()}
            </span>
            <div><p>{prose(&finding.message)}</p> {fix_button(store, finding, false)}</div>
            <span class="finding-source"><span class="finding-code">{&finding.code}</span> {location}</span>
        </li>
    }
}
