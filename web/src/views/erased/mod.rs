//! "What is erased?": the rules and the truth table, beside the manifest with its struck lines.

mod manifest_pane;
mod remainder;
mod rule_name;
mod table;
mod table_tab;
mod typical;
mod update_rules;

use driftlens_model::embed::Panel;
use leptos::prelude::*;

use self::manifest_pane::ManifestPane;
use self::table_tab::TableTab;
use self::update_rules::UpdateRules;
use crate::components::Tone;
use crate::logic::truth_table;
use crate::state::use_store;
use crate::workbench::{Arrangement, Results, Tab, Workbench};

/// The view.
#[component]
pub fn ErasedView() -> impl IntoView {
    let store = use_store();
    let update_rules = Memo::new(move |_| truth_table::update_rules(&store.shown()));
    let count = Signal::derive(move || (update_rules.read().len(), Tone::Plain));
    let hidden = Signal::derive(move || store.is_embed() || update_rules.read().is_empty());
    let editors = move || store.shows(Panel::Manifest).then(|| view! { <ManifestPane /> });
    // With rules alone the table is empty. This is settled once for each text that is opened or pasted.
    let suggested = Memo::new(move |_| {
        store.generation.track();
        let report = untrack(|| store.shown());
        (!report.typical_objects.is_empty() && !report.findings.is_empty()).then_some("Findings")
    });
    view! {
        <Workbench arrangement=Arrangement::ResultsBelowRules editors>
            <Results suggested>
                <Tab slot label="Truth table"><TableTab /></Tab>
                <Tab slot label="Updates only" count hidden><UpdateRules rules=update_rules /></Tab>
            </Results>
        </Workbench>
    }
}
