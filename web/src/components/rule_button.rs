//! A rule's number, as a way to that rule.

use driftlens_model::RuleId;

use crate::dom::prelude::*;
use crate::logic::spotlight::Target;
use crate::state::Store;

/// Pointing at it lights up the rule, and a click shows the rule in its editor.
pub fn rule_button(store: Store, id: RuleId) -> Html {
    let place = move || store.shown().rules.iter().find(|rule| rule.id == id).and_then(|rule| rule.place);
    html! {
        <button
            aria-label=format!("Rule {id}")
            on:mouseenter=move |_| store.target.set(Some(Target::Table(Some(id), None)))
            on:mouseleave=move |_| store.target.set(None)
            on:click=move |_| store.reveal(untrack(place))
        >
            <span class="badge">{id.0}</span>
        </button>
    }
}
