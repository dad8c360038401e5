//! The built-in examples.

use std::sync::LazyLock;

use driftlens_model::Scenario;
use serde::Deserialize;

use super::view_name::ViewName;

/// A scenario that ships with the page. `web/build.rs` writes these.
#[derive(Debug, Deserialize)]
pub struct Example {
    /// Its file's name without `.yaml`, by which a short link names it.
    pub id: String,
    view: String,
    in_menu: bool,
    /// The scenario.
    pub scenario: Scenario,
}

impl Example {
    /// The view that it opens on.
    pub fn view(&self) -> ViewName {
        ViewName::parse(&self.view)
    }
}

static EXAMPLES: LazyLock<Vec<Example>> = LazyLock::new(|| {
    serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/examples.json"))).unwrap_or_default()
});

/// The examples that the menu offers for a view.
pub fn of_view(view: ViewName) -> impl Iterator<Item = &'static Example> {
    EXAMPLES.iter().filter(move |example| example.in_menu && example.view() == view)
}

/// The scenario that a first visit shows.
pub fn opening() -> Scenario {
    EXAMPLES.first().map(|example| example.scenario.clone()).unwrap_or_default()
}

/// The example that stands in for the opening one on a view where that has nothing to show: it has no ApplicationSet.
pub fn instead_of_opening(view: ViewName) -> Option<&'static Example> {
    if view == ViewName::Applications { of_view(view).next() } else { None }
}

/// The example that a short link names.
pub fn named(id: &str) -> Option<&'static Example> {
    EXAMPLES.iter().find(|example| example.id == id)
}

/// The example that has this title.
pub fn titled(title: &str) -> Option<&'static Example> {
    EXAMPLES.iter().find(|example| example.scenario.title == title)
}

/// The example that a scenario is, unless anything in it was changed.
pub fn equal_to(scenario: &Scenario) -> Option<&'static Example> {
    titled(&scenario.title).filter(|example| example.scenario == *scenario)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_opening_example_has_both_sides() {
        assert!(opening().live.contains("kind: Deployment"));
        assert!(opening().desired.contains("kind: Deployment"));
    }

    #[test]
    fn every_example_has_a_title_of_its_own() {
        for example in EXAMPLES.iter() {
            assert!(!example.scenario.title.is_empty());
            assert_eq!(equal_to(&example.scenario).unwrap().id, example.id);
        }
    }

    #[test]
    fn every_view_has_several_examples() {
        for view in ViewName::ALL {
            assert!(of_view(view).count() >= 2, "{view:?}");
        }
        assert_eq!(named("retries").unwrap().view(), ViewName::Sync);
    }
}
