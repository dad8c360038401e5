//! "Write the rule for me": the rule for the manifest line that was clicked.

use driftlens_model::{Placement, Proposal};
use leptos::ev::KeyboardEvent;
use leptos::html;
use leptos::prelude::*;

use crate::components::{Caveat, Glyph, Icon};
use crate::logic::wording;
use crate::state::{OpenProposal, use_store};

/// The proposal, with buttons that add or copy it.
#[component]
pub fn ProposalPanel(open: OpenProposal) -> impl IntoView {
    let store = use_store();
    let Proposal { place, rule_type, text, caveats, erased_by, application, argocd_cm, .. } = (*open.proposal).clone();
    let panel = NodeRef::<html::Div>::new();
    Effect::new(move || {
        if open.by_key
            && let Some(panel) = panel.get()
        {
            let _ = panel.focus();
        }
    });
    let close = move || {
        store.close_proposal();
        store.reveal(Some(place));
    };
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            event.prevent_default();
            close();
        }
    };
    let already = (!erased_by.is_empty()).then(|| format!("Erased already, by {}.", wording::rules(&erased_by)));
    view! {
        <div class="proposal" role="group" aria-label="Proposed rule" tabindex="-1" node_ref=panel on:keydown=on_key>
            <h3>{format!("To ignore {}, add this to ", wording::lines(place))} <code>{rule_type.list_name()}</code></h3>
            <code class="proposed">{text}</code>
            {already.map(|text| view! { <Caveat text glyph=Glyph::Note /> })}
            {caveats.into_iter().map(|text| view! { <Caveat text /> }).collect_view()}
            <div class="placements">
                <PlacementButtons placement=application name="the Application" reach="For this one resource" />
                <PlacementButtons
                    placement=argocd_cm
                    name="argocd-cm"
                    reach="For every resource of this kind, in all Applications"
                />
            </div>
            <p class="hint">"In argocd-cm it holds for every resource of this kind, in every namespace and app."</p>
            <button class="button quiet small square close" aria-label="Close" on:click=move |_| close()>
                <Icon glyph=Glyph::Close />
            </button>
        </div>
    }
}

#[component]
fn PlacementButtons(placement: Placement, name: &'static str, reach: &'static str) -> impl IntoView {
    let store = use_store();
    let snippet = placement.snippet.clone();
    let is_blocked = placement.edits.is_empty();
    view! {
        <div class="button-pair">
            <button
                class="button small"
                disabled=is_blocked
                title=if is_blocked { "The rules cannot be edited as they are. Copy it instead." } else { reach }
                on:click=move |_| store.accept_proposal(&placement)
            >
                <Icon glyph=Glyph::Plus />
                {format!("Add to {name}")}
            </button>
            <button
                class="button small square"
                aria-label=format!("Copy for {name}")
                title=format!("Copy for {name}")
                on:click=move |_| store.copy(&format!("the rule for {name}"), snippet.clone())
            >
                <Icon glyph=Glyph::Copy />
            </button>
        </div>
    }
}
