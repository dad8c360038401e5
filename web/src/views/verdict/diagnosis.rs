//! One cause, with the differences that it explains and its cures.

use driftlens_model::{Comparison, Diagnosis};
use leptos::prelude::*;

use super::difference::DifferenceList;
use crate::components::{Caveat, Paragraph, Pill};
use crate::state::use_store;
use crate::views::cure_card::RankedCures;

const NONE_WORKS: &str = "No change to Git and no narrow rule was found that makes this go without bringing another \
    difference.";

/// The diagnosis at an index among a resource's.
#[component]
pub fn DiagnosisItem(resource: usize, at: usize, comparison: Memo<Option<Comparison>>) -> impl IntoView {
    let store = use_store();
    let diagnosis = Memo::new(move |_| comparison.read().as_ref()?.diagnoses.get(at).cloned());
    let differences = Memo::new(move |_| {
        let (Some(comparison), Some(diagnosis)) = (&*comparison.read(), &*diagnosis.read()) else { return Vec::new() };
        diagnosis.differences.iter().filter_map(|index| comparison.differences.get(*index)).cloned().collect()
    });
    let cures = Memo::new(move |_| {
        let offer = store.cure_offer.get().filter(|offer| offer.resource == resource)?;
        Some(offer.diagnoses.get(at).map(|diagnosis| diagnosis.cures.clone()).unwrap_or_default())
    });
    let advice = move || match cures.get() {
        Some(cures) if cures.is_empty() => view! { <p class="hint">{NONE_WORKS}</p> }.into_any(),
        Some(cures) => view! { <RankedCures cures /> }.into_any(),
        None if store.latest().unreadable.is_empty() => view! { <p class="hint">"Trying each cure…"</p> }.into_any(),
        None => view! { <p class="hint">"The cures follow when all of the text can be read."</p> }.into_any(),
    };
    view! {
        <div class="diagnosis" role="group" aria-label=move || diagnosis.get().map(|it| it.cause.label())>
            {move || diagnosis.get().map(|diagnosis| view! { <Cause diagnosis /> })}
            <DifferenceList differences />
            <div class="diagnosis-cures">{advice}</div>
        </div>
    }
}

#[component]
fn Cause(diagnosis: Diagnosis) -> impl IntoView {
    let Diagnosis { cause, explanation, is_likely, warning, .. } = diagnosis;
    view! {
        <div class="cause">
            <h4>{cause.label()} {is_likely.then(|| view! { " " <Pill text="likely" /> })}</h4>
            <Paragraph text=explanation />
            {warning.map(|text| view! { <Caveat text /> })}
        </div>
    }
}
