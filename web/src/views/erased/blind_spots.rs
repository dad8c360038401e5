//! What could change in the cluster without Argo CD noticing.

use driftlens_model::BlindSpot;
use leptos::prelude::*;

use crate::components::{Icon, prose, rule_button};
use crate::logic::blind_spots::BlindSpots;
use crate::logic::wording;
use crate::state::Store;

/// How many show at first, and how many more with each click.
const PAGE: usize = 12;

/// The list, each item with the rules that hide it.
#[component]
pub fn BlindSpotsCard() -> impl IntoView {
    let store = Store::get();
    let list = Memo::new(move |_| BlindSpots::new(&store.shown()));
    let limit = RwSignal::new(PAGE);
    move || {
        let BlindSpots { spots, note } = list.get()?;
        let hidden = spots.len().saturating_sub(limit.get());
        let count = (!spots.is_empty()).then(|| view! { <span class="pill">{spots.len()}</span> });
        let items = spots.into_iter().take(limit.get()).map(|(resource, spot)| item(store, resource, spot));
        let more = (hidden != 0).then(|| {
            let label = format!("Show more ({hidden} left)");
            view! { <button class="link more" on:click=move |_| *limit.write() += PAGE>{label}</button> }
        });
        Some(view! {
            <section class="card blind-spots" class:stale=store.stale aria-label="Blind spots">
                <div class="card-head">
                    <h2>"Blind spots"</h2>
                    {count}
                    <p class="hint">"What could someone change in the cluster without Argo CD noticing?"</p>
                </div>
                <ul>{items.collect_view()}</ul>
                {more}
                {note.map(|note| view! { <p class="card-note">{prose(&note)}</p> })}
            </section>
        })
    }
}

fn item(store: Store, resource: Option<String>, spot: BlindSpot) -> impl IntoView {
    let critical = spot.critical.then(|| view! { <span class="pill warning">{Icon::Warning.view()} "critical"</span> });
    let badges = spot.rules.iter().map(|id| rule_button(store, *id)).collect_view();
    let location = spot.places.first().copied().map(|place| {
        view! { <button class="link" on:click=move |_| store.reveal(Some(place))>{wording::location(place)}</button> }
    });
    view! {
        <li class="blind-spot">
            <span class="topic"><b>{spot.topic}</b> {critical}</span>
            <p>{resource.map(|name| view! { <span class="hint">{name} ": "</span> })} {prose(&spot.description)}</p>
            <span class="finding-source">
                <span class="hidden-by">"Hidden by" {badges}</span>
                {location}
            </span>
        </li>
    }
}
