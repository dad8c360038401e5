//! The ignoreResourceUpdates rules, apart from those that change the diff.

use leptos::prelude::*;

use super::rule_name::RuleName;
use crate::logic::truth_table::RuleLabel;
use crate::state::use_store;

/// Explains the dotted lines and the hollow numbers.
#[component]
pub fn UpdateRules(rules: Memo<Vec<RuleLabel>>) -> impl IntoView {
    let store = use_store();
    let item = move |label: RuleLabel| {
        let id = label.id;
        view! { <li class:lit=move || store.spotlight.read().rules.contains(&id)><RuleName label /></li> }
    };
    view! {
        <section class="update-rules" class:stale=move || store.stale.get() aria-label="Ignored for updates only">
            <div class="toolbar">
                <p class="hint">
                    "A change to a " <span class="legend-updates">"dotted line"</span>
                    " alone does not wake the controller. It still counts for the sync status."
                </p>
            </div>
            <ul>{move || rules.get().into_iter().map(item).collect_view()}</ul>
        </section>
    }
}
