//! One difference: where it is, what is behind it, who wrote it and how to make it go.

use driftlens_model::{Cure, Difference, Input, Nature};
use leptos::prelude::*;

use crate::components::{Glyph, Icon, Paragraph, Pill, PlaceLink, RuleButton, Tone};
use crate::logic::verdict;
use crate::state::{CureOffer, DifferenceId, Store, use_store};
use crate::views::cure_card::CureCard;

const TRACKING: &str = "This is not in your manifest. Argo CD adds it to mark the resource as the Application’s.";
const NONE_WORKS: &str = "No change to Git and no narrow rule makes this difference go without bringing another. \
    If a rule causes it, take that rule out.";

/// A difference. One that remains has a button for its cures.
#[component]
pub fn DifferenceItem(
    id: DifferenceId,
    difference: Difference,
    /// Whether no other difference of its resource remains.
    is_last: bool,
) -> impl IntoView {
    let store = use_store();
    let is_drift = verdict::is_hidden_drift(&difference);
    let Difference { field, live, predicted, nature, writers, hidden_by, critical, live_place, desired_place, .. } =
        difference;
    let remains = hidden_by.is_empty();
    let tone = if remains { Tone::Warning } else { Tone::Fail };
    let offer = Memo::new(move |_| store.cure_offer.get().filter(|offer| offer.of == id));
    let writers = (!writers.is_empty()).then(|| format!("written by `{}`", writers.join("` and `")));
    let action = if remains {
        view! { <ResolveButton id field=field.clone() is_last offer /> }.into_any()
    } else {
        let rules = hidden_by.into_iter().map(|id| view! { <RuleButton id /> }).collect_view();
        view! { <span class="hidden-by">"Hidden by rule" {rules}</span> }.into_any()
    };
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
            {action}
            {move || offer.get().map(|offer| view! { <Cures offer /> })}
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

#[component]
fn ResolveButton(id: DifferenceId, field: String, is_last: bool, offer: Memo<Option<CureOffer>>) -> impl IntoView {
    let store = use_store();
    let is_open = move || offer.read().is_some();
    view! {
        <button
            class="button"
            aria-expanded=move || is_open().to_string()
            disabled=move || store.stale.get()
            on:click=move |_| if is_open() { store.close_cures() } else { store.ask_for_cures(id) }
        >
            <Icon glyph=Glyph::Wand />
            {if is_last { "Make it Synced" } else { "Resolve" }}
            <span class="spoken">{format!(": {field}")}</span>
        </button>
    }
}

/// The cures, in the order in which to consider them.
#[component]
fn Cures(offer: CureOffer) -> impl IntoView {
    let store = use_store();
    let note = |text: &'static str| view! { <p class="cures hint" role="status">{text}</p> }.into_any();
    let Some(cures) = offer.cures else { return note("Trying each cure…") };
    if cures.is_empty() {
        return note(NONE_WORKS);
    }
    let is_secret = untrack(|| store.shown().resources.get(offer.of.resource).is_some_and(|it| it.kind == "Secret"));
    let card = |cure: &Cure| {
        let is_rule = cure.edits.iter().all(|edit| edit.place.input == Input::Rules);
        let button = if is_rule { "Add the rule" } else { "Change desired" };
        let is_masked = is_secret && !is_rule && store.parts.get_untracked().mask_secrets;
        view! { <CureCard cure=cure.clone() button apply=Store::apply_cure is_masked /> }
    };
    view! { <ol class="cures" aria-label="Cures">{cures.iter().map(card).collect_view()}</ol> }.into_any()
}
