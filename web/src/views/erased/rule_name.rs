//! A rule as it stands at the start of a row.

use leptos::prelude::*;

use crate::logic::spotlight::Pointed;
use crate::logic::truth_table::RuleLabel;
use crate::logic::wording;
use crate::state::use_store;

/// The rule's number, text and outcome. Pointing lights it up in the editors, and a click goes there.
#[component]
pub fn RuleName(label: RuleLabel) -> impl IntoView {
    let store = use_store();
    let RuleLabel { id, text, scope, outcome, tone, reason, place, for_updates, is_built_in } = label;
    // A path may break after each of its steps.
    let short = wording::without_middle(&text);
    let steps = short.split_inclusive(['/', '.']).map(|step| view! { {step.to_owned()} <wbr /> }).collect_view();
    let point = move || store.point_at(Some(Pointed::Table(Some(id), None)));
    view! {
        <button
            class="rule-name"
            title=reason
            on:mouseenter=move |_| point()
            on:focus=move |_| point()
            on:mouseleave=move |_| store.point_at(None)
            on:blur=move |_| store.point_at(None)
            on:click=move |_| store.reveal(place)
        >
            <span class="badge" class:hollow=for_updates>{id.0}</span>
            <code title=text>{steps}</code>
            <span class="rule-scope">
                <span class:wide-only=!is_built_in>{scope}</span>
                // The editor's label and the cells say that a rule erases. Any other outcome is worth a line.
                <span class=format!("rule-outcome {tone}") hidden=tone == "erases">{outcome}</span>
            </span>
        </button>
    }
}
