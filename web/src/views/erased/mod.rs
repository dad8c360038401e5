//! "What is erased?": rules and manifest side by side, with the truth table and the findings below.

mod blind_spots;
mod manifest_pane;
mod remainder;
mod rule_name;
mod rules_pane;
mod table;
mod table_card;
mod update_rules;

use leptos::prelude::*;

use self::blind_spots::BlindSpotsCard;
use self::manifest_pane::ManifestPane;
use self::rules_pane::RulesPane;
use self::table_card::TableCard;
use self::update_rules::UpdateRules;
use crate::components::Findings;
use crate::state::Store;

/// The view.
#[component]
pub fn ErasedView() -> impl IntoView {
    let store = Store::get();
    let title = Memo::new(move |_| match store.work.read().scenario.title.as_str() {
        "" => "What is erased?".to_owned(),
        title => title.to_owned(),
    });
    view! {
        <div class="view" aria-busy=move || store.busy.get().to_string()>
            <div class="intro">
                <h2>{title}</h2>
                <p>
                    "Argo CD leaves " <del>"struck-through lines"</del>
                    " out of its diff. Edit a rule, paste your own manifest, or click a line to get its rule."
                </p>
            </div>
            <div class="panes"><RulesPane /> <ManifestPane /></div>
            <TableCard />
            <Findings />
            <BlindSpotsCard />
            <UpdateRules />
        </div>
    }
}
