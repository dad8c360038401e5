//! One resource: its status, its differences and its diff.

use driftlens_model::{Comparison, Resource, Standing, SyncStatus};
use leptos::prelude::*;

use super::Focused;
use super::banner::without_rules;
use super::difference::difference;
use super::resources::badges;
use crate::components::{Icon, prose, side_by_side};
use crate::state::Store;
use crate::state::cures::{self, Offer};

/// How many differences show at first, and how many more with each click.
const PAGE: usize = 10;

/// The card for the resource in focus.
pub fn detail(store: Store, focus: Focused) -> AnyView {
    let (offer, limit) = (cures::offers(store), RwSignal::new(PAGE));
    let shown = Memo::new(move |_| {
        let index = focus.read().as_ref()?.index;
        Some((index, store.shown().resources.get(index)?.clone()))
    });
    let content = move || {
        let shown = shown.read();
        let (index, resource) = shown.as_ref()?;
        let comparison = resource.comparison.as_ref()?;
        let parts = (
            head(resource, comparison),
            list(store, offer, limit, *index, comparison),
            diff(comparison),
            how(comparison),
        );
        Some(parts.into_any())
    };
    view! { <section class="card resource-detail" aria-label="Differences">{content}</section> }.into_any()
}

fn head(resource: &Resource, comparison: &Comparison) -> AnyView {
    let is_clean = comparison.status == Some(SyncStatus::Synced) && comparison.differences.is_empty();
    let note = comparison.note.as_deref().or(is_clean.then_some("A sync would change nothing that Argo CD compares."));
    view! {
        <div class="card-head">
            <h2>{resource.to_string()}</h2>
            {badges(resource)}
            {comparison.status_without_rules.map(without_rules)}
        </div>
        {note.map(|note| view! { <p class="card-note">{prose(note)}</p> })}
    }
    .into_any()
}

fn list(
    store: Store,
    offer: RwSignal<Option<Offer>>,
    limit: RwSignal<usize>,
    resource: usize,
    comparison: &Comparison,
) -> AnyView {
    let all = &comparison.differences;
    let is_last = all.iter().filter(|difference| difference.hidden_by.is_empty()).count() == 1;
    let item = |(index, it)| difference(store, offer, (resource, index), it, is_last);
    let items: Vec<_> = all.iter().enumerate().take(limit.get()).map(item).collect();
    let left = all.len() - items.len();
    let more = (left != 0).then(|| {
        let label = format!("Show more ({left} left)");
        view! { <button class="link more" on:click=move |_| *limit.write() += PAGE>{label}</button> }
    });
    view! { <ul>{items}</ul> {more} }.into_any()
}

fn diff(comparison: &Comparison) -> Option<AnyView> {
    let rows = comparison.rows.as_ref().filter(|rows| rows.iter().any(|row| row.changed))?;
    let right = if comparison.standing == Standing::Compared { "With Git applied" } else { "In Git" };
    Some(side_by_side(rows, &comparison.differences, "Live", right))
}

/// Names the strategy, and each other one that would give another verdict.
fn how(comparison: &Comparison) -> Option<AnyView> {
    let note = |icon: Icon, text: &str| view! { <p class="caveat">{icon.view()} <span>{prose(text)}</span></p> };
    let dissent = comparison.alternatives.iter().filter(|other| Some(other.status) != comparison.status).map(|other| {
        note(Icon::Bulb, &format!("The {} would say {}. {}", other.strategy.name(), other.status, other.how))
    });
    (comparison.standing == Standing::Compared).then(|| {
        let chosen = format!("Compared by the {}. {}", comparison.strategy.name(), comparison.strategy_because);
        let notes: Vec<_> = [note(Icon::Note, &chosen)].into_iter().chain(dissent).collect();
        view! { <div class="strategy">{notes}</div> }.into_any()
    })
}
