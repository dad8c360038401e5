//! The list of findings.

use driftlens_model::Finding;

use super::{Icon, fix_button, prose, show_more_of};
use crate::dom::prelude::*;
use crate::logic::findings::first_of_each;
use crate::logic::wording;
use crate::state::Store;

/// How many findings of one code show at first, and by what factor each click adds to them.
const OF_A_CODE: (usize, usize) = (3, 6);

/// The newest report's findings, most serious first. With none, nothing shows.
pub fn findings() -> Html {
    let store = Store::get();
    let limit = RwSignal::new(OF_A_CODE.0);
    let card = move || {
        let findings = &store.latest().findings;
        let shown = first_of_each(findings, limit.get());
        let more = show_more_of(findings.len() - shown.len(), limit, OF_A_CODE.1);
        (!findings.is_empty()).then(|| {
            html! {
                <section class="card findings" aria-label="Findings">
                    <div class="card-head"><h2>"Findings"</h2> <span class="pill">{findings.len()}</span></div>
                    <ul>{shown.iter().map(|finding| item(store, finding)).collect::<Html>()}</ul>
                    {more}
                </section>
            }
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
            <span class="finding-source"><span class="finding-code">{finding.code.as_str()}</span> {location}</span>
        </li>
    }
}
