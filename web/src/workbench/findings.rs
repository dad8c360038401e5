//! The list of findings.

use driftlens_model::Finding;
use leptos::prelude::*;

use crate::components::{FixButton, Glyph, Icon, Paragraph, PlaceLink, ShowMore};
use crate::glue;
use crate::logic::findings::first_of_each;
use crate::state::use_store;

/// How many findings of one code show at first.
const FIRST_OF_A_CODE: usize = 3;

/// The newest report's findings, most serious first.
#[component]
pub fn FindingList() -> impl IntoView {
    let store = use_store();
    store.show_findings();
    let limit = RwSignal::new(FIRST_OF_A_CODE);
    let shown = Memo::new(move |_| {
        first_of_each(&store.latest().findings, limit.get()).into_iter().cloned().collect::<Vec<_>>()
    });
    let left = Signal::derive(move || store.latest().findings.len().saturating_sub(shown.read().len()));
    view! {
        <section class="findings" aria-label="Findings">
            <ul>{move || shown.get().into_iter().map(|finding| view! { <FindingItem finding /> }).collect_view()}</ul>
            <ShowMore left limit factor=6 />
            <Show when=move || shown.read().is_empty()>
                <p class="card-note">"Nothing was found wrong with the rules or the manifests."</p>
            </Show>
        </section>
    }
}

#[component]
fn FindingItem(finding: Finding) -> impl IntoView {
    let code = finding.code.as_str();
    let severity = finding.severity;
    let code = match glue::manual_page(&format!("findings.html#{code}")) {
        Some(href) => {
            let title = "Explained in the manual";
            view! { <a class="finding-code" href=href target="_blank" rel="noopener" title=title>{code}</a> }.into_any()
        }
        None => view! { <span class="finding-code">{code}</span> }.into_any(),
    };
    view! {
        <li class="finding">
            <div class="finding-head">
                <span class=format!("severity {}", severity.word())>
                    <Icon glyph=Glyph::of(severity) /> {severity.word()}
                </span>
                {code}
                {finding.place.map(|place| view! { <PlaceLink place /> })}
            </div>
            <Paragraph text=finding.message.clone() />
            <FixButton finding />
        </li>
    }
}
