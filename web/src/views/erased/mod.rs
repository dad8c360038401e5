//! "What is erased?": rules and manifest side by side, with the truth table and the findings below.

mod blind_spots;
mod manifest_pane;
mod remainder;
mod rule_name;
mod table;
mod table_card;
mod update_rules;

use driftlens_model::embed::Panel;
use leptos::prelude::*;

use self::blind_spots::BlindSpotsCard;
use self::manifest_pane::ManifestPane;
use self::table_card::TableCard;
use self::update_rules::UpdateRules;
use super::About;
use crate::components::{Findings, RulesPane};
use crate::state::Store;

/// The view.
pub const ABOUT: About = About { name: "erased", question: "What is erased?", lead, cards };

fn lead() -> AnyView {
    view! {
        "Argo CD leaves " <del>"struck-through lines"</del>
        " out of its diff. Edit a rule, paste a manifest, or click a line to ignore it."
    }
    .into_any()
}

fn cards() -> AnyView {
    let store = Store::get();
    let in_full = !store.is_embed();
    view! {
        <div class="panes">
            {store.shows(Panel::Rules).then(RulesPane)}
            {store.shows(Panel::Manifest).then(ManifestPane)}
        </div>
        {store.shows(Panel::Table).then(TableCard)}
        {store.shows(Panel::Findings).then(Findings)}
        {in_full.then(BlindSpotsCard)}
        {in_full.then(UpdateRules)}
    }
    .into_any()
}
