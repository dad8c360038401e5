//! One difference: where it is, what is behind it and who wrote it.

use driftlens_model::{Difference, Place};
use leptos::prelude::*;

use super::cures::cures;
use crate::components::{Icon, prose, rule_button};
use crate::logic::verdict;
use crate::state::Store;
use crate::state::cures::{Offer, ask};

/// A difference. One that remains has a button for its cures; `is_last` says that no other remains.
pub fn difference(
    store: Store,
    offer: RwSignal<Option<Offer>>,
    subject: (usize, usize),
    difference: &Difference,
    is_last: bool,
) -> AnyView {
    let remains = difference.hidden_by.is_empty();
    let class = match remains {
        true => "difference",
        false if verdict::is_hidden_drift(difference) => "difference hidden drifted",
        false => "difference hidden",
    };
    let critical = difference.critical.then(|| {
        view! { <span class=if remains { "pill warning" } else { "pill fail" }>"critical"</span> }
    });
    let writers = (!difference.writers.is_empty())
        .then(|| view! { <p>{prose(&format!("written by `{}`", difference.writers.join("` and `")))}</p> });
    let offered = move || offer.get().filter(|offer| offer.subject == subject);
    let toggle = move |_| if offered().is_some() { offer.set(None) } else { ask(store, offer, subject) };
    let action = match remains {
        true => view! {
            <button
                class=if is_last { "button primary" } else { "button" }
                aria-expanded=move || offered().is_some().to_string()
                disabled=store.stale
                on:click=toggle
            >
                {Icon::Wand.view()}
                {if is_last { "Make it Synced" } else { "Resolve" }}
                <span class="spoken">{format!(": {}", difference.field)}</span>
            </button>
        }
        .into_any(),
        false => {
            let rules: Vec<_> = difference.hidden_by.iter().map(|id| rule_button(store, *id)).collect();
            view! { <span class="hidden-by">"Hidden by rule" {rules}</span> }.into_any()
        }
    };
    view! {
        <li class=class>
            <div class="difference-text">
                <div class="difference-field">
                    <code>{difference.field.clone()}</code>
                    <span class="pill">{difference.nature.label()}</span>
                    {critical}
                </div>
                {values(difference)}
                <div class="difference-source">
                    {writers}
                    {link(store, "Live", difference.live_place)}
                    {link(store, "Desired", difference.desired_place)}
                </div>
            </div>
            {action}
            {move || offered().map(|offer| cures(store, &offer))}
        </li>
    }
    .into_any()
}

/// The live value, and what Git would make of it.
pub fn values(difference: &Difference) -> AnyView {
    let value = |value: &Option<String>| match value {
        Some(value) => view! { <code>{value.clone()}</code> }.into_any(),
        None => view! { <i>"nothing"</i> }.into_any(),
    };
    view! {
        <p class="values">"The cluster has " {value(&difference.live)} ", Git wants " {value(&difference.predicted)}</p>
    }
    .into_any()
}

fn link(store: Store, input: &str, place: Option<Place>) -> Option<AnyView> {
    let label = format!("{input}, line {}", place?.line);
    Some(view! { <button class="link" on:click=move |_| store.reveal(place)>{label}</button> }.into_any())
}
