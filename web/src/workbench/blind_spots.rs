//! What could change in the cluster without Argo CD noticing.

use driftlens_model::BlindSpot;
use leptos::prelude::*;

use crate::components::{Paragraph, Pill, PlaceLink, Prose, RuleButton, ShowMore, Tone};
use crate::logic::blind_spots::BlindSpots;
use crate::state::use_store;

/// How many show at first.
const PAGE: usize = 12;

/// The list, each item with the rules that hide it.
#[component]
pub fn BlindSpotList() -> impl IntoView {
    let store = use_store();
    let limit = RwSignal::new(PAGE);
    let list = Memo::new(move |_| BlindSpots::new(&store.shown(), limit.get()));
    let left = Signal::derive(move || store.shown().blind_spots.len().saturating_sub(limit.get()));
    let items =
        move || list.get().spots.into_iter().map(|(resource, spot)| view! { <Spot resource spot /> }).collect_view();
    view! {
        <section class="blind-spots" class:stale=move || store.stale.get() aria-label="Blind spots">
            <p class="toolbar hint">"What could someone change in the cluster without Argo CD noticing?"</p>
            <ul>{items}</ul>
            <ShowMore left limit />
            {move || list.get().note.map(|text| view! { <Paragraph class="card-note" text /> })}
        </section>
    }
}

#[component]
fn Spot(resource: Option<String>, spot: BlindSpot) -> impl IntoView {
    let BlindSpot { topic, description, critical, places, rules, .. } = spot;
    view! {
        <li class="finding">
            <div class="finding-head">
                <b>{topic}</b>
                {critical.then(|| view! { <Pill text="critical" tone=Tone::Warning /> })}
                <span class="hidden-by">
                    "Hidden by" {rules.into_iter().map(|id| view! { <RuleButton id /> }).collect_view()}
                </span>
                {places.first().map(|&place| view! { <PlaceLink place /> })}
            </div>
            <p>{resource.map(|name| view! { <span class="hint">{name} ": "</span> })} <Prose text=description /></p>
        </li>
    }
}
