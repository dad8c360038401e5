//! The ignoreResourceUpdates rules, apart from those that change the diff.

use leptos::prelude::*;

use super::rule_name::rule_name;
use crate::logic::grid::update_rules;
use crate::state::Store;

/// Explains the dotted lines and the hollow numbers.
#[component]
pub fn UpdateRules() -> impl IntoView {
    let store = Store::get();
    let rules = Memo::new(move |_| update_rules(&store.shown()));
    let items = move || {
        let items = rules.get().into_iter().map(|label| {
            let id = label.id;
            view! { <li class:lit=move || store.spotlight.read().rules.contains(&id)>{rule_name(store, label)}</li> }
        });
        items.collect_view()
    };
    view! {
        <Show when=move || !rules.read().is_empty()>
            <section class="card update-rules" class:stale=store.stale aria-label="Ignored for updates only">
                <div class="card-head">
                    <h2>"Ignored for updates only"</h2>
                    <p class="hint">
                        "A change to a " <span class="legend-updates">"dotted line"</span>
                        " alone does not wake the controller. It still counts for the sync status."
                    </p>
                </div>
                <ul>{items}</ul>
            </section>
        </Show>
    }
}
