//! The list of findings.

use driftlens_model::Finding;
use leptos::prelude::*;

use super::{Icon, fix_button, prose};
use crate::logic::wording;
use crate::state::Store;

/// How many findings show at first, and how many more with each click.
const PAGE: usize = 20;

/// The newest report's findings, most serious first. With none, nothing shows.
#[component]
pub fn Findings() -> impl IntoView {
    let store = Store::get();
    let findings = Memo::new(move |_| store.latest().findings.clone());
    let limit = RwSignal::new(PAGE);
    let items = move || findings.read().iter().take(limit.get()).map(|finding| item(store, finding)).collect_view();
    let hidden = move || findings.read().len().saturating_sub(limit.get());
    view! {
        <Show when=move || !findings.read().is_empty()>
            <section class="card findings" aria-label="Findings">
                <div class="card-head">
                    <h2>"Findings"</h2>
                    <span class="pill">{move || findings.read().len()}</span>
                </div>
                <ul>{items}</ul>
                <Show when=move || hidden() != 0>
                    <button class="link more" on:click=move |_| *limit.write() += PAGE>
                        {move || format!("Show more ({} left)", hidden())}
                    </button>
                </Show>
            </section>
        </Show>
    }
}

fn item(store: Store, finding: &Finding) -> impl IntoView + use<> {
    let location = finding.place.map(|place| {
        let label = wording::location(place);
        view! { <button class="link" on:click=move |_| store.reveal(Some(place))>{label}</button> }
    });
    view! {
        <li class="finding">
            <span class=format!("severity {}", finding.severity.word())>
                {Icon::of(finding.severity).view()}
                {finding.severity.word()}
            </span>
            <div><p>{prose(&finding.message)}</p> {fix_button(store, finding, false)}</div>
            <span class="finding-source"><span class="finding-code">{finding.code.clone()}</span> {location}</span>
        </li>
    }
}
