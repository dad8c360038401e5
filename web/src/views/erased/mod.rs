//! "What is erased?": rules and manifest side by side, with the truth table and the findings below.

mod blind_spots;
mod manifest_pane;
mod remainder;
mod rule_name;
mod table;
mod table_card;
mod update_rules;

use driftlens_model::embed::Panel;

use self::blind_spots::blind_spots_card;
use self::manifest_pane::manifest_pane;
use self::table_card::table_card;
use self::update_rules::update_rules;
use super::About;
use crate::components::{findings, rules_pane};
use crate::dom::prelude::*;
use crate::state::Store;

/// The view.
pub const ABOUT: About = About { name: "erased", question: "What is erased?", lead, cards };

fn lead() -> Html {
    html! {
        "Argo CD leaves " <del>"struck-through lines"</del>
        " out of its diff. Edit a rule, paste a manifest, or click a line to ignore it."
    }
}

fn cards() -> Html {
    let store = Store::get();
    let in_full = !store.is_embed();
    html! {
        <div class="panes">
            {store.shows(Panel::Rules).then(|| rules_pane("Ignore rules"))}
            {store.shows(Panel::Manifest).then(manifest_pane)}
        </div>
        {store.shows(Panel::Table).then(table_card)}
        {store.shows(Panel::Findings).then(findings)}
        {in_full.then(blind_spots_card)}
        {in_full.then(update_rules)}
    }
}
