//! The built-in examples.

use std::sync::LazyLock;

use driftlens_model::Scenario;

/// Each example with its id, which is its file's name.
static EXAMPLES: LazyLock<Vec<(String, Scenario)>> = LazyLock::new(|| {
    serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/examples.json"))).unwrap_or_default()
});

/// Every example, the opening one first.
pub fn all() -> impl Iterator<Item = &'static Scenario> {
    EXAMPLES.iter().map(|(_, scenario)| scenario)
}

/// The example that a first visit shows.
pub fn opening() -> Scenario {
    all().next().cloned().unwrap_or_default()
}

/// The example that a short link names.
pub fn named(id: &str) -> Option<&'static Scenario> {
    EXAMPLES.iter().find(|(other, _)| other == id).map(|(_, scenario)| scenario)
}

/// A scenario's id, if it is an example as it ships.
pub fn id_of(scenario: &Scenario) -> Option<&'static str> {
    EXAMPLES.iter().find(|(_, other)| other == scenario).map(|(id, _)| id.as_str())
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
}
