//! The panes that every view is made of: editors and results, which share out the window between them.

mod blind_spots;
mod editor;
mod embedded;
mod findings;
mod manifests;
mod pane;
mod paste_help;
mod proposal;
mod results;
mod rules_pane;
mod split;
mod syntax_reference;

use driftlens_model::embed::Panel;
use leptos::prelude::*;

pub use self::editor::{InputEditor, PlainEditor};
use self::embedded::EmbeddedPanes;
pub use self::manifests::ComparedEditors;
pub use self::pane::{InputPane, Pane};
pub use self::paste_help::{CollectCommand, PasteHelp};
pub use self::results::{Results, Tab};
use self::rules_pane::RulesPane;
use self::split::{Direction, Divider, Split, SplitSpec};
use crate::state::use_store;

const RULES_WIDTH: &str = "Width of the rules";
const RULES_HEIGHT: &str = "Height of the rules";

/// Where the results are.
#[derive(Clone, Copy, PartialEq)]
pub enum Arrangement {
    /// Below the rules, with one tall editor beside both.
    ResultsBelowRules,
    /// At the side, with the rules above the other editors.
    ResultsBeside,
    /// The same, with most of the height for the rules.
    TallRules,
}

/// The rules, a view's other editors and its results. On a narrow screen the style sheet stacks them.
#[component]
pub fn Workbench(
    arrangement: Arrangement,
    #[prop(default = "Ignore rules")] rules_title: &'static str,
    /// The editors besides the rules.
    #[prop(into)]
    editors: ViewFn,
    /// The [`Results`].
    children: Children,
) -> impl IntoView {
    let store = use_store();
    let rules = store.shows(Panel::Rules).then(|| view! { <RulesPane title=rules_title /> }).into_any();
    let editors = editors.run();
    let results = children();
    let panes = if store.is_embed() {
        view! { <EmbeddedPanes rules editors results /> }.into_any()
    } else if store.is_in_lesson() && arrangement == Arrangement::ResultsBeside {
        // The task takes a column, and three editors across the rest would be too narrow to write in.
        let down = SplitSpec::new("lesson-rules-over-results", RULES_HEIGHT, Direction::Down, 46);
        let across = SplitSpec::new("lesson-beside-manifests", RULES_WIDTH, Direction::Across, 57);
        split(across, split(down, rules, results), editors)
    } else if store.is_in_lesson() {
        let share = if arrangement == Arrangement::TallRules { 64 } else { 52 };
        let across = SplitSpec::new("lesson-two-editors", RULES_WIDTH, Direction::Across, share);
        let down = SplitSpec::new("lesson-results", "Height of the editors", Direction::Down, 52);
        split(down, split(across, rules, editors), results)
    } else if arrangement == Arrangement::ResultsBelowRules {
        let down = SplitSpec::new("rules-over-table", RULES_HEIGHT, Direction::Down, 50);
        let across = SplitSpec::new("table-beside-manifest", RULES_WIDTH, Direction::Across, 62);
        split(across, split(down, rules, results), editors)
    } else {
        let down = match arrangement {
            Arrangement::TallRules => SplitSpec::new("rules-over-repository", RULES_HEIGHT, Direction::Down, 70),
            _ => SplitSpec::new("rules-over-manifests", RULES_HEIGHT, Direction::Down, 38),
        };
        let across = SplitSpec::new("editors-beside-results", "Width of the editors", Direction::Across, 56);
        split(across, split(down, rules, editors), results)
    };
    view! { <div class="workbench" class:has-maximised=move || store.maximised.read().is_some()>{panes}</div> }
}

fn split(spec: SplitSpec, first: AnyView, second: AnyView) -> AnyView {
    view! { <Split spec>{first} <Divider spec /> {second}</Split> }.into_any()
}
