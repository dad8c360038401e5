//! "Write the rule for me": the rule for the manifest line that was clicked.

use driftlens_model::{Placement, Proposal, RuleSource};
use leptos::ev::KeyboardEvent;

use super::{Icon, prose};
use crate::dom::prelude::*;
use crate::logic::wording;
use crate::state::advice::{self, Proposed};
use crate::state::{Store, clipboard};

/// The proposal, with buttons that add or copy it.
pub fn proposal(store: Store, proposed: Proposed) -> Html {
    let Proposal { place, rule_type, text, caveats, erased_by, .. } = Proposal::clone(&proposed.proposal);
    let (panel, by_key) = (NodeRef::new(), proposed.by_key);
    effect(move || {
        panel.get::<web_sys::HtmlElement>().filter(|_| by_key).and_then(|panel| panel.focus().ok()).unwrap_or_default()
    });
    let close = move || {
        store.proposed.set(None);
        store.reveal(Some(place));
    };
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            close();
        }
    };
    let already = (!erased_by.is_empty()).then(|| format!("Erased already, by {}.", wording::rules(&erased_by)));
    let note = |icon: Icon, text: &String| html! { <p class="caveat">{icon.view()} <span>{prose(text)}</span></p> };
    let notes = already.iter().map(|text| note(Icon::Note, text));
    let notes = notes.chain(caveats.iter().map(|text| note(Icon::Warning, text))).collect::<Html>();
    html! {
        <div class="proposal" role="group" aria-label="Proposed rule" tabindex="-1" node_ref=panel on:keydown=on_key>
            <h3>"To ignore line " {place.line} ", add this to " <code>{rule_type.list_name()}</code></h3>
            <code class="proposed">{text}</code>
            {notes}
            <div class="placements">
                {placement(store, &proposed, RuleSource::Application)}
                {placement(store, &proposed, RuleSource::ArgocdCm)}
            </div>
            <button class="button quiet small square close" aria-label="Close" on:click=move |_| close()>
                {Icon::Close.view()}
            </button>
        </div>
    }
}

fn placement(store: Store, proposed: &Proposed, source: RuleSource) -> Html {
    let (placement, name, reach) = match source {
        RuleSource::Application => (&proposed.proposal.application, "the Application", "For this one resource"),
        _ => (&proposed.proposal.argocd_cm, "argocd-cm", "For every resource of this kind, in all Applications"),
    };
    let (proposed, placement): (_, Placement) = (proposed.clone(), placement.clone());
    let (snippet, blocked) = (placement.snippet.clone(), placement.edits.is_empty());
    html! {
        <div class="split">
            <button
                class="button small"
                disabled=blocked
                title=if blocked { "The rules cannot be edited as they are. Copy it instead." } else { reach }
                on:click=move |_| advice::add(store, &proposed, &placement)
            >
                {Icon::Plus.view()}
                {format!("Add to {name}")}
            </button>
            <button
                class="button small square"
                aria-label=format!("Copy for {name}")
                title=format!("Copy for {name}")
                on:click=move |_| clipboard::copy(store, &format!("the rule for {name}"), snippet.clone())
            >
                {Icon::Copy.view()}
            </button>
        </div>
    }
}
