//! What rules alone erase from an object that is made up.

use driftlens_model::TypicalObject;
use leptos::prelude::*;

use super::remainder::DiffLines;
use crate::components::{Pill, RuleButton, Tone};
use crate::logic::typical;
use crate::state::use_store;

/// The typical objects, below the empty editor.
#[component]
pub fn TypicalObjects() -> impl IntoView {
    let store = use_store();
    let objects = Memo::new(move |_| store.shown().typical_objects.clone());
    let has_some = Memo::new(move |_| !objects.read().is_empty() && store.work.read().scenario.live.trim().is_empty());
    view! {
        <Show when=move || has_some.get()>
            <section class="remainder typical" class:stale=move || store.stale.get() aria-label="Typical objects" tabindex="0">
                {move || objects.get().into_iter().map(|object| view! { <Typical object /> }).collect_view()}
            </section>
        </Show>
    }
}

#[component]
fn Typical(object: TypicalObject) -> impl IntoView {
    let amount = if object.erased.is_empty() { "These rules erase nothing" } else { "What these rules erase" };
    let title = format!("{amount} from {object}");
    // With nothing erased, the whole object shows which paths there are.
    let lines = if object.erased.is_empty() { object.remainder } else { typical::near_changes(&object.remainder) };
    let erased = object.erased.into_iter().map(|erased| {
        let rules = erased.rules.into_iter().map(|id| view! { <RuleButton id /> }).collect_view();
        let field = if erased.pointer.is_empty() { "all of it".to_owned() } else { erased.pointer };
        view! { <li><span class="hidden-by">{rules}</span> <code>{field}</code></li> }
    });
    view! {
        <div class="typical-head">
            <h3>{title}</h3>
            <p class="hint"><Pill text="made up" tone=Tone::Warning /> " Paste yours above for the real answer."</p>
            <ul>{erased.collect_view()}</ul>
        </div>
        <DiffLines lines />
    }
}
