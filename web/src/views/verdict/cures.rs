//! The ways to make one difference go, in the order in which to consider them.

use driftlens_model::{Cure, Input};

use crate::components::{copy_button, prose, status_badge};
use crate::dom::prelude::*;
use crate::state::Store;
use crate::state::cures::{Offer, apply};

const NONE_WORKS: &str = "No change to Git and no narrow rule makes this difference go without bringing another. \
    If a rule causes it, take that rule out.";

/// The cures side by side, each with what else it would hide.
pub fn cures(store: Store, offer: &Offer) -> Html {
    let note = |text: &'static str| html! { <p class="cures hint" role="status">{text}</p> };
    match offer.cures.as_deref() {
        None => note("Trying each cure…"),
        Some([]) => note(NONE_WORKS),
        Some(cures) => {
            let items: Vec<_> = cures.iter().map(|it| cure(store, offer, it)).collect();
            html! { <ol class="cures" aria-label="Cures">{items}</ol> }
        }
    }
}

fn cure(store: Store, offer: &Offer, cure: &Cure) -> Html {
    let is_rule = cure.edits.iter().all(|edit| edit.place.input == Input::Rules);
    let (label, what) = match is_rule {
        true => ("Add the rule", "the block for the Application"),
        false => ("Change desired", "the lines for Git"),
    };
    let button = cure.edits.iter().all(|edit| store.can_edit(edit.place.input)).then(|| {
        let (offer, cure) = (offer.clone(), cure.clone());
        html! { <button class="button small fix" on:click=move |_| apply(store, &offer, &cure)>{label}</button> }
    });
    let snippet = cure.snippet.clone();
    html! {
        <li class="cure">
            <h3>{prose(&cure.title)}</h3>
            <pre>{cure.snippet.trim_end()}</pre>
            <p>{prose(&cure.side_effects)}</p>
            <div class="cure-actions">
                {button}
                {copy_button(what, "small", move || snippet.clone())}
                <span class="cure-result">"Then " {status_badge(cure.status)}</span>
            </div>
        </li>
    }
}
