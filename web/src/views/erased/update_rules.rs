//! The ignoreResourceUpdates rules, apart from those that change the diff.

use super::rule_name::rule_name;
use crate::dom::prelude::*;
use crate::logic::grid;
use crate::state::Store;

/// Explains the dotted lines and the hollow numbers.
pub fn update_rules() -> Html {
    let store = Store::get();
    let rules = Memo::new(move |_| grid::update_rules(&store.shown()));
    let items = move || {
        let items = rules.get().into_iter().map(|label| {
            let id = label.id;
            html! { <li class:lit=move || store.spotlight.read().rules.contains(&id)>{rule_name(store, &label)}</li> }
        });
        items.collect::<Html>()
    };
    html! {
        {when(move || !rules.read().is_empty(), move || html! {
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
        })}
    }
}
