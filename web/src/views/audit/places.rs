//! The parts that the rows of every list have.

use driftlens_model::audit::{AuditPlace, Level};
use leptos::prelude::*;

use crate::components::{ShowMore, Tone};
use crate::logic::audit;

/// Opens a file's line in the playground.
pub type OnOpen = Callback<(String, u32)>;

const FIRST_PLACES: usize = 3;

/// The colour and shape of a level.
pub fn tone_of(level: Level) -> Tone {
    match level {
        Level::Deny => Tone::Fail,
        Level::Warn => Tone::Warning,
        Level::Allow => Tone::Plain,
    }
}

/// A path that wraps between its steps.
pub fn breaking_at_slashes(path: &str) -> AnyView {
    path.split_inclusive('/').map(|part| view! { {part.to_owned()} <wbr /> }).collect_view().into_any()
}

/// The first of a row's places, the worst first. Each opens in the playground, if there is a way to.
#[component]
pub fn Places(mut places: Vec<AuditPlace>, on_open: Option<OnOpen>) -> impl IntoView {
    places.sort_by_key(|place| place.level);
    let limit = RwSignal::new(FIRST_PLACES);
    let total = places.len();
    let item = move |place: &AuditPlace| {
        let name = breaking_at_slashes(&format!("{}:{}", place.file, place.line));
        let target = (place.file.clone(), place.line);
        let name = match on_open {
            Some(on_open) => {
                let open = move |_| on_open.run(target.clone());
                view! { <button class="link" on:click=open><span>{name}</span></button> }.into_any()
            }
            None => name,
        };
        view! { <li>{name} <p class="hint">{audit::acceptance(place)}</p></li> }
    };
    view! {
        <ul class="places">{move || places.iter().take(limit.get()).map(item).collect_view()}</ul>
        <ShowMore left=Signal::derive(move || total.saturating_sub(limit.get())) limit factor=10 />
    }
}
