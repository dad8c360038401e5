//! The resources with their statuses.

use std::rc::Rc;

use driftlens_model::{Resource, Standing, SyncStatus};

use super::Focused;
use crate::components::{Listing, long_list, status_badge};
use crate::dom::prelude::*;
use crate::logic::verdict::{self, Focus};
use crate::state::Store;

/// The list, the most urgent first.
pub fn resources(store: Store, focus: Focused) -> Html {
    long_list(Listing {
        title: "Resources",
        search_label: "Find a resource",
        find: Box::new(move |search| verdict::listed(&store.shown(), search)),
        item: Rc::new(move |index| store.shown().resources.get(index).map(|it| item(store, focus, index, it))),
    })
}

fn item(store: Store, focus: Focused, index: usize, resource: &Resource) -> Html {
    let current = move || focus.read().as_ref().is_some_and(|focus| focus.index == index).then_some("true");
    let differences = verdict::differences(resource);
    let hidden = differences.iter().filter(|difference| !difference.hidden_by.is_empty()).count();
    let remark = match hidden {
        0 => None,
        _ if differences.iter().any(verdict::is_hidden_drift) => Some(("pill fail", "critical change hidden".into())),
        _ => Some(("pill", format!("{hidden} hidden"))),
    };
    html! {
        <li>
            <button aria-current=current on:click=move |_| focus.set(Focus::on(&store.shown(), index))>
                <span class="resource-name" title=resource.to_string()>{resource.to_string()}</span>
                <span class="resource-badges">
                    {badges(resource)}
                    {remark.map(|(class, text)| html! { <span class=class>{text}</span> })}
                </span>
            </button>
        </li>
    }
}

/// A resource's status, and its standing unless that is the usual one or in doubt.
pub fn badges(resource: &Resource) -> Option<Html> {
    let comparison = resource.comparison.as_ref()?;
    let standing = Some(comparison.standing)
        .filter(|standing| *standing != Standing::Compared && comparison.status != Some(SyncStatus::Unknown));
    let standing = standing.map(|standing| html! { <span class="pill">{standing.word()}</span> });
    Some(html! { {comparison.status.map(status_badge)} {standing} })
}
