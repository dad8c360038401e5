//! One difference: where it is, what is behind it and who wrote it.

use driftlens_model::{Difference, Nature};
use leptos::prelude::*;

use crate::components::{Paragraph, Pill, PlaceLink, RuleButton, ShowMore, Tone};
use crate::logic::verdict;

/// How many differences of a list show at first.
const PAGE: usize = 10;

const TRACKING: &str = "This is not in your manifest. Argo CD adds it to mark the resource as the Application’s.";

/// Some differences.
#[component]
pub fn DifferenceList(differences: Memo<Vec<Difference>>) -> impl IntoView {
    let limit = RwSignal::new(PAGE);
    let item = |difference| view! { <DifferenceItem difference /> };
    view! {
        <ul>{move || differences.get().into_iter().take(limit.get()).map(item).collect_view()}</ul>
        <ShowMore left=Signal::derive(move || differences.read().len().saturating_sub(limit.get())) limit />
    }
}

#[component]
fn DifferenceItem(difference: Difference) -> impl IntoView {
    let is_drift = verdict::is_hidden_drift(&difference);
    let Difference { field, live, predicted, nature, writers, hidden_by, critical, live_place, desired_place, .. } =
        difference;
    // In diff text one line can stand for both sides.
    let desired_place = desired_place.filter(|place| Some(*place) != live_place);
    let remains = hidden_by.is_empty();
    let tone = if remains { Tone::Warning } else { Tone::Fail };
    let writers = (!writers.is_empty()).then(|| format!("written by `{}`", writers.join("` and `")));
    let rules = hidden_by.into_iter().map(|id| view! { <RuleButton id /> }).collect_view();
    view! {
        <li class="difference" class:hidden=!remains class:drifted=is_drift>
            <div class="difference-text">
                <div class="difference-field">
                    <code>{field}</code>
                    <Pill text=nature.label() />
                    {critical.then(|| view! { <Pill text="critical" tone /> })}
                </div>
                <Values live predicted />
                {(nature == Nature::Tracking).then(|| view! { <p class="hint">{TRACKING}</p> })}
                <div class="difference-source">
                    {writers.map(|text| view! { <Paragraph text /> })}
                    {live_place.map(|place| view! { <PlaceLink place /> })}
                    {desired_place.map(|place| view! { <PlaceLink place /> })}
                </div>
            </div>
            {(!remains).then(|| view! { <span class="hidden-by">"Hidden by rule" {rules}</span> })}
        </li>
    }
}

/// The live value, and what Git would make of it.
#[component]
pub fn Values(live: Option<String>, predicted: Option<String>) -> impl IntoView {
    let value = |value: Option<String>| match value {
        Some(value) => view! { <code>{value}</code> }.into_any(),
        None => view! { <i>"nothing"</i> }.into_any(),
    };
    view! { <p class="values">"The cluster has " {value(live)} ", Git wants " {value(predicted)}</p> }
}
