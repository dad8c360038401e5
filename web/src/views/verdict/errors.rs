//! The errors in printed output, each with what it means and its cures.

use driftlens_model::ExplainedError;
use leptos::prelude::*;

use crate::components::{Paragraph, PlaceLink, ShowMore};
use crate::logic::names;
use crate::state::use_store;
use crate::views::cure_card::RankedCures;

/// How many show at first.
const PAGE: usize = 5;

/// The list.
#[component]
pub fn ErrorList() -> impl IntoView {
    let store = use_store();
    let errors = Memo::new(move |_| store.shown().errors.clone());
    let limit = RwSignal::new(PAGE);
    let item = |error| view! { <ErrorItem error /> };
    view! {
        <section class:stale=move || store.stale.get() aria-label="Errors">
            <ul>{move || errors.get().into_iter().take(limit.get()).map(item).collect_view()}</ul>
            <ShowMore left=Signal::derive(move || errors.read().len().saturating_sub(limit.get())) limit />
        </section>
    }
}

#[component]
fn ErrorItem(error: ExplainedError) -> impl IntoView {
    let ExplainedError { place, text, resource, explanation, cures, .. } = error;
    let report = untrack(|| use_store().shown());
    let resource = resource.and_then(|index| report.resources.get(index));
    let name = resource.map_or("The app".to_owned(), |resource| names::of_resource(&report, resource));
    view! {
        <li class="diagnosis failed">
            <div class="cause">
                <div class="finding-head"><h3>{name}</h3> <PlaceLink place /></div>
                <blockquote>{text}</blockquote>
                <Paragraph text=explanation />
            </div>
            <div class="diagnosis-cures"><RankedCures cures /></div>
        </li>
    }
}
