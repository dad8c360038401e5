//! The built-in examples.

use std::sync::LazyLock;

use driftlens_model::Scenario;

/// Each example with its id, which is its file's name, and its view's name in links. A view's examples are together.
static EXAMPLES: LazyLock<Vec<(String, String, Scenario)>> = LazyLock::new(|| {
    serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/examples.json"))).unwrap_or_default()
});

/// Every example, the opening one first.
pub fn all() -> impl Iterator<Item = &'static Scenario> {
    EXAMPLES.iter().map(|(.., scenario)| scenario)
}

/// Each view's name in links, with its examples.
pub fn by_view() -> impl Iterator<Item = (&'static str, Vec<&'static Scenario>)> {
    let groups = EXAMPLES.chunk_by(|(_, left, _), (_, right, _)| left == right);
    groups.map(|group| (group[0].1.as_str(), group.iter().map(|(.., scenario)| scenario).collect()))
}

/// The view that an example opens on, by its name in links.
pub fn view_of(id: &str) -> &'static str {
    EXAMPLES.iter().find(|(other, ..)| other == id).map_or("", |(_, view, _)| view)
}

/// The example that a first visit shows.
pub fn opening() -> Scenario {
    all().next().cloned().unwrap_or_default()
}

/// The example that a short link names.
pub fn named(id: &str) -> Option<&'static Scenario> {
    EXAMPLES.iter().find(|(other, ..)| other == id).map(|(.., scenario)| scenario)
}

/// A scenario's id, if it is an example as it ships.
pub fn id_of(scenario: &Scenario) -> Option<&'static str> {
    EXAMPLES.iter().find(|(.., other)| other == scenario).map(|(id, ..)| id.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_opens_on_a_deployment_and_every_example_has_a_title() {
        assert!(opening().live.contains("kind: Deployment"));
        assert!(all().all(|example| !example.title.is_empty()));
    }

    #[test]
    fn an_example_is_named_after_its_file() {
        assert_eq!(named("whole-spec").and_then(id_of), Some("whole-spec"));
    }

    #[test]
    fn each_view_has_one_group_and_an_example_knows_its_view() {
        let views: Vec<_> = by_view().map(|(view, _)| view).collect();
        assert_eq!(views[..3], ["", "verdict", "sync"]);
        assert_eq!((view_of("whole-spec"), view_of("retries")), ("", "sync"));
    }
}
