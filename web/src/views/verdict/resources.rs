//! The resources with their statuses, a page at a time.

use driftlens_model::{Resource, Standing};
use leptos::prelude::*;

use super::Focused;
use crate::components::{Listing, paged_list, status_badge};
use crate::logic::verdict::{self, Focus};
use crate::state::Store;

/// The list, the most urgent first.
pub fn resources(store: Store, focus: Focused) -> AnyView {
    paged_list(Listing {
        title: "Resources",
        search_label: "Find a resource",
        find: Callback::new(move |search: String| verdict::listed(&store.shown(), &search)),
        item: Callback::new(move |index| store.shown().resources.get(index).map(|it| item(store, focus, index, it))),
    })
}

fn item(store: Store, focus: Focused, index: usize, resource: &Resource) -> AnyView {
    let current = move || focus.read().as_ref().is_some_and(|focus| focus.index == index).then_some("true");
    let differences = verdict::differences(resource);
    let hidden = differences.iter().filter(|difference| !difference.hidden_by.is_empty()).count();
    let remark = match hidden {
        0 => None,
        _ if differences.iter().any(verdict::is_hidden_drift) => Some(("pill fail", "critical change hidden".into())),
        _ => Some(("pill", format!("{hidden} hidden"))),
    };
    view! {
        <li>
            <button aria-current=current on:click=move |_| focus.set(Focus::on(&store.shown(), index))>
                <span class="resource-name">{resource.to_string()}</span>
                <span class="resource-badges">
                    {badges(resource)}
                    {remark.map(|(class, text)| view! { <span class=class>{text}</span> })}
                </span>
            </button>
        </li>
    }
    .into_any()
}

/// A resource's status, and its standing unless that is the usual one.
pub fn badges(resource: &Resource) -> Option<AnyView> {
    let comparison = resource.comparison.as_ref()?;
    let standing = Some(comparison.standing).filter(|standing| *standing != Standing::Compared);
    let standing = standing.map(|standing| view! { <span class="pill">{standing.word()}</span> });
    Some(view! { {comparison.status.map(status_badge)} {standing} }.into_any())
}
