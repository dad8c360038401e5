//! One resource: its status, its differences and its diff.

use driftlens_model::{Comparison, Resource, Standing, SyncStatus};

use super::Focused;
use super::banner::without_rules;
use super::difference::difference;
use super::resources::badges;
use crate::components::{Icon, prose, show_more, side_by_side};
use crate::dom::prelude::*;
use crate::state::Store;
use crate::state::cures::{self, Offer};

/// How many differences show at first.
const PAGE: usize = 10;

/// The card for the resource in focus.
pub fn detail(store: Store, focus: Focused) -> Html {
    let (offer, limit) = (cures::offers(store), RwSignal::new(PAGE));
    let content = move || {
        let (report, index) = (store.shown(), focus.read().as_ref()?.index);
        let resource = report.resources.get(index)?;
        let comparison = resource.comparison.as_ref()?;
        Some(html! {
            {head(resource, comparison)}
            {list(store, offer, limit, index, comparison)}
            {diff(comparison)}
            {how(comparison)}
        })
    };
    html! { <section class="card resource-detail" aria-label="Differences">{content}</section> }
}

fn head(resource: &Resource, comparison: &Comparison) -> Html {
    let is_clean = comparison.status == Some(SyncStatus::Synced) && comparison.differences.is_empty();
    let note = comparison.note.as_deref().or(is_clean.then_some("A sync would change nothing that Argo CD compares."));
    html! {
        <div class="card-head">
            <h2>{resource.to_string()}</h2>
            {badges(resource)}
            {comparison.status_without_rules.filter(|without| Some(*without) != comparison.status).map(without_rules)}
        </div>
        {note.map(|note| html! { <p class="card-note">{prose(note)}</p> })}
    }
}

fn list(
    store: Store,
    offer: RwSignal<Option<Offer>>,
    limit: RwSignal<usize>,
    resource: usize,
    comparison: &Comparison,
) -> Html {
    let all = &comparison.differences;
    let is_last = all.iter().filter(|difference| difference.hidden_by.is_empty()).count() == 1;
    let item = |(index, it)| difference(store, offer, (resource, index), it, is_last);
    let items: Vec<_> = all.iter().enumerate().take(limit.get()).map(item).collect();
    html! { <ul>{items}</ul> {show_more(all.len(), limit)} }
}

fn diff(comparison: &Comparison) -> Option<Html> {
    let rows = comparison.rows.as_ref().filter(|rows| rows.iter().any(|row| row.changed))?;
    let right = if comparison.standing == Standing::Compared { "With Git applied" } else { "In Git" };
    Some(side_by_side(rows, &comparison.differences, "Live", right))
}

/// Names the strategy, and each other one that would give another verdict.
fn how(comparison: &Comparison) -> Option<Html> {
    let note = |icon: Icon, text: &str| html! { <p class="caveat">{icon.view()} <span>{prose(text)}</span></p> };
    let dissent = comparison.alternatives.iter().filter(|other| Some(other.status) != comparison.status).map(|other| {
        note(Icon::Bulb, &format!("The {} would say {}. {}", other.strategy.name(), other.status, other.how))
    });
    (comparison.standing == Standing::Compared).then(|| {
        let chosen = format!("Compared by the {}. {}", comparison.strategy.name(), comparison.strategy_because);
        let notes: Vec<_> = [note(Icon::Note, &chosen)].into_iter().chain(dissent).collect();
        html! { <div class="strategy">{notes}</div> }
    })
}
