//! The built-in examples.

use std::sync::LazyLock;

use driftlens_model::Scenario;

static EXAMPLES: LazyLock<Vec<Scenario>> = LazyLock::new(|| {
    serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/examples.json"))).unwrap_or_default()
});

/// Every example, the opening one first.
pub fn all() -> &'static [Scenario] {
    &EXAMPLES
}

/// The example that a first visit shows.
pub fn opening() -> Scenario {
    all().first().cloned().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_opens_on_a_deployment_and_every_example_has_a_title() {
        assert!(opening().live.contains("kind: Deployment"));
        assert!(all().iter().all(|example| !example.title.is_empty()));
    }
}
