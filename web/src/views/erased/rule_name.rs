//! A rule as it stands at the start of a row.

use crate::dom::prelude::*;
use crate::logic::grid::RuleLabel;
use crate::logic::spotlight::Target;
use crate::logic::wording;
use crate::state::Store;

/// The rule's number, text and outcome. Pointing lights it up in the editors, and a click goes there.
pub fn rule_name(store: Store, label: &RuleLabel) -> Html {
    let &RuleLabel { id, ref text, ref scope, ref outcome, tone, ref reason, place, for_updates } = label;
    let short = wording::without_middle(text);
    let point = move || store.target.set(Some(Target::Table(Some(id), None)));
    html! {
        <button
            class="rule-name"
            title=reason.as_deref()
            on:mouseenter=move |_| point()
            on:focus=move |_| point()
            on:mouseleave=move |_| store.target.set(None)
            on:blur=move |_| store.target.set(None)
            on:click=move |_| store.reveal(place)
        >
            <span class="badge" class:hollow=for_updates>{id.0}</span>
            <code title=(short != *text).then_some(text.as_str())>{short}</code>
            <span class="rule-scope">
                <span class="wide-only">{scope} " · "</span>
                <span class=format!("rule-outcome {tone}")>{outcome}</span>
            </span>
        </button>
    }
}
