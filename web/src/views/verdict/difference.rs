//! One difference: where it is, what is behind it and who wrote it.

use driftlens_model::{Difference, Nature, Place};

use super::cures::cures;
use crate::components::{Icon, prose, rule_button};
use crate::dom::prelude::*;
use crate::logic::verdict;
use crate::state::Store;
use crate::state::cures::{Offer, ask};

const TRACKING: &str = "This is not in your manifest. Argo CD adds it to mark the resource as the Application’s.";

/// A difference. One that remains has a button for its cures; `is_last` says that no other remains.
pub fn difference(
    store: Store,
    offer: RwSignal<Option<Offer>>,
    subject: (usize, usize),
    difference: &Difference,
    is_last: bool,
) -> Html {
    let remains = difference.hidden_by.is_empty();
    let class = match remains {
        true => "difference",
        false if verdict::is_hidden_drift(difference) => "difference hidden drifted",
        false => "difference hidden",
    };
    let critical = difference.critical.then(|| {
        html! { <span class=if remains { "pill warning" } else { "pill fail" }>"critical"</span> }
    });
    let writers = (!difference.writers.is_empty())
        .then(|| html! { <p>{prose(&format!("written by `{}`", difference.writers.join("` and `")))}</p> });
    let offered = move || offer.get().filter(|offer| offer.subject == subject);
    let toggle = move |_| if offered().is_some() { offer.set(None) } else { ask(store, offer, subject) };
    let action = match remains {
        true => html! {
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
        },
        false => {
            let rules: Vec<_> = difference.hidden_by.iter().map(|id| rule_button(store, *id)).collect();
            html! { <span class="hidden-by">"Hidden by rule" {rules}</span> }
        }
    };
    html! {
        <li class=class>
            <div class="difference-text">
                <div class="difference-field">
                    <code>{&difference.field}</code>
                    <span class="pill">{difference.nature.label()}</span>
                    {critical}
                </div>
                {values(difference)}
                {(difference.nature == Nature::Tracking).then(|| html! { <p class="hint">{TRACKING}</p> })}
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
}

/// The live value, and what Git would make of it.
pub fn values(difference: &Difference) -> Html {
    let value = |value: &Option<String>| match value {
        Some(value) => html! { <code>{value}</code> },
        None => html! { <i>"nothing"</i> },
    };
    html! {
        <p class="values">"The cluster has " {value(&difference.live)} ", Git wants " {value(&difference.predicted)}</p>
    }
}

fn link(store: Store, input: &str, place: Option<Place>) -> Option<Html> {
    let label = format!("{input}, line {}", place?.line);
    Some(html! { <button class="link" on:click=move |_| store.reveal(place)>{label}</button> })
}
