//! What could change in the cluster without Argo CD noticing.

use driftlens_model::BlindSpot;

use crate::components::{Icon, prose, rule_button, show_more};
use crate::dom::prelude::*;
use crate::logic::blind_spots::BlindSpots;
use crate::logic::wording;
use crate::state::Store;

/// How many show at first.
const PAGE: usize = 12;

/// The list, each item with the rules that hide it.
pub fn blind_spots_card() -> Html {
    let store = Store::get();
    let list = Memo::new(move |_| BlindSpots::new(&store.shown()));
    let limit = RwSignal::new(PAGE);
    let card = move || {
        let list = list.read();
        let BlindSpots { spots, note } = list.as_ref()?;
        let count = (!spots.is_empty()).then(|| html! { <span class="pill">{spots.len()}</span> });
        let items = spots.iter().take(limit.get()).map(|(resource, spot)| item(store, resource.as_deref(), spot));
        Some(html! {
        <section class="card blind-spots" class:stale=store.stale aria-label="Blind spots">
            <div class="card-head">
                <h2>"Blind spots"</h2>
                {count}
                <p class="hint">"What could someone change in the cluster without Argo CD noticing?"</p>
            </div>
            <ul>{items.collect::<Html>()}</ul>
            {show_more(spots.len(), limit)}
            {note.as_ref().map(|note| html! { <p class="card-note">{prose(note)}</p> })}
        </section>})
    };
    card.into_html()
}

fn item(store: Store, resource: Option<&str>, spot: &BlindSpot) -> Html {
    let critical = spot.critical.then(|| html! { <span class="pill warning">{Icon::Warning.view()} "critical"</span> });
    let badges = spot.rules.iter().map(|id| rule_button(store, *id)).collect::<Html>();
    let location = spot.places.first().copied().map(|place| {
        let location = wording::location(place, true);
        html! { <button class="link" on:click=move |_| store.reveal(Some(place))>{location}</button> }
    });
    html! {
        <li class="blind-spot">
            <span class="topic"><b>{&spot.topic}</b> {critical}</span>
            <p>{resource.map(|name| html! { <span class="hint">{name} ": "</span> })} {prose(&spot.description)}</p>
            <span class="finding-source">
                <span class="hidden-by">"Hidden by" {badges}</span>
                {location}
            </span>
        </li>
    }
}
