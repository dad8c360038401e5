//! Which views and results an embed's panels stand for.

use driftlens_model::Scenario;
use driftlens_model::embed::{Options, Panel};

use super::view_name::ViewName;

/// The panels of a view, each of which can be left out.
pub fn panels_of(view: ViewName) -> &'static [Panel] {
    match view {
        ViewName::Erased => &[Panel::Rules, Panel::Manifest, Panel::Table, Panel::Findings],
        ViewName::Verdict => &[Panel::Rules, Panel::Desired, Panel::Live, Panel::Verdict, Panel::Diff, Panel::Findings],
        ViewName::Sync => &[Panel::Rules, Panel::Desired, Panel::Live, Panel::Plan, Panel::Findings],
        ViewName::Applications => &[Panel::Rules, Panel::Applications, Panel::Findings],
    }
}

fn view_of(panel: Panel) -> Option<ViewName> {
    match panel {
        Panel::Table => Some(ViewName::Erased),
        Panel::Verdict | Panel::Diff => Some(ViewName::Verdict),
        Panel::Plan => Some(ViewName::Sync),
        Panel::Applications => Some(ViewName::Applications),
        Panel::Rules | Panel::Manifest | Panel::Desired | Panel::Live | Panel::Findings => None,
    }
}

/// The views whose results are chosen. None, where any view will do: `table` alone stands for every view's results.
pub fn chosen_views(options: &Options) -> Vec<ViewName> {
    let mut views: Vec<_> = options.panels.iter().copied().filter_map(view_of).collect();
    views.dedup();
    if views == [ViewName::Erased] { Vec::new() } else { views }
}

/// The view for a code block that names none.
pub fn of_block(scenario: &Scenario) -> ViewName {
    if scenario.expect.status.is_some() || !scenario.output.is_empty() {
        ViewName::Verdict
    } else {
        ViewName::default()
    }
}

/// The wanted view, unless the panels are of others.
pub fn opening(options: &Options, wanted: ViewName) -> ViewName {
    let views = chosen_views(options);
    if views.contains(&wanted) { wanted } else { views.first().copied().unwrap_or(wanted) }
}

/// Whether a view's answer in a line is shown.
pub fn shows_answer(options: &Options, view: ViewName) -> bool {
    shows_result(options, view, Panel::Diff)
}

/// Whether the results below that are.
pub fn shows_details(options: &Options, view: ViewName) -> bool {
    shows_result(options, view, Panel::Verdict)
}

fn shows_result(options: &Options, view: ViewName, besides: Panel) -> bool {
    if chosen_views(options).is_empty() {
        return options.shows(Panel::Table);
    }
    options.panels.iter().any(|panel| *panel != besides && view_of(*panel) == Some(view))
}

/// Shows or hides one of a view's panels. The last one stays, and with all of them none is chosen.
pub fn toggle(options: &mut Options, view: ViewName, panel: Panel) {
    let is_to_show = |other: &Panel| if *other == panel { !options.shows(panel) } else { options.shows(*other) };
    let panels: Vec<_> = panels_of(view).iter().copied().filter(is_to_show).collect();
    if panels == panels_of(view) {
        options.panels.clear();
    } else if !panels.is_empty() {
        options.panels = panels;
    }
}

#[cfg(test)]
mod tests {
    use driftlens_model::course::VIEWS;

    use super::*;

    fn with(panels: &str) -> Options {
        Options::parse(&format!("embed&panels={panels}")).unwrap()
    }

    #[test]
    fn courses_know_every_view() {
        assert_eq!(ViewName::ALL.map(ViewName::as_str), VIEWS);
    }

    #[test]
    fn a_result_panel_opens_its_view_and_table_goes_with_any() {
        assert_eq!(opening(&with("rules,plan"), ViewName::Erased), ViewName::Sync);
        assert_eq!(opening(&with("diff,plan"), ViewName::Sync), ViewName::Sync);
        assert_eq!(opening(&with("table"), ViewName::Sync), ViewName::Sync);
    }

    #[test]
    fn the_verdict_and_the_diff_are_chosen_apart() {
        let shown = |panels| [shows_answer, shows_details].map(|shows| shows(&with(panels), ViewName::Verdict));
        assert_eq!(shown("verdict"), [true, false]);
        assert_eq!(shown("diff"), [false, true]);
        assert_eq!(shown("table,verdict"), [true, false]);
        assert_eq!([shown("table"), shown("")], [[true, true]; 2]);
        assert_eq!(shown("rules"), [false, false]);
    }

    #[test]
    fn panels_keep_their_order_and_the_last_one_stays() {
        let mut options = with("plan");
        for panel in [Panel::Plan, Panel::Rules] {
            toggle(&mut options, ViewName::Sync, panel);
        }
        assert_eq!(options, with("rules,plan"));
        for panel in [Panel::Live, Panel::Desired, Panel::Findings] {
            toggle(&mut options, ViewName::Sync, panel);
        }
        assert_eq!(options, Options::default());
    }
}
