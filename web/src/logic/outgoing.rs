//! A scenario on its way out of the page: as a link, a file or a snippet.

use std::sync::Arc;

use driftlens_model::link::{Link, Target};
use driftlens_model::{Report, Scenario};

use super::examples;
use crate::views::View;

/// The most characters of a title that go into a file's name.
const MAX_NAME: usize = 60;

/// A scenario with all that sharing it takes.
#[derive(Debug, PartialEq)]
pub struct Outgoing {
    /// The scenario.
    pub scenario: Arc<Scenario>,
    /// What the engine says about it.
    pub report: Report,
    /// The scenario as a YAML file.
    pub file: String,
}

/// The link to a scenario. An example as it ships gets its short one.
pub fn link(scenario: &Scenario, view: &str) -> Link {
    let target = match examples::id_of(scenario) {
        Some(id) => Target::Example(id.to_owned()),
        None => Target::Scenario(scenario.clone().into()),
    };
    // A short link without a view opens the example's own, so there the default view has to be named.
    let leaves_own_view =
        matches!(&target, Target::Example(id) if view.is_empty() && !examples::view_of(id).is_empty());
    Link { target, view: if leaves_own_view { View::default().about().name } else { view }.to_owned() }
}

/// A name for a scenario's file that every system takes.
pub fn file_name(scenario: &Scenario) -> String {
    let title: String = scenario.title.chars().filter(|c| !matches!(c, '\'' | '’')).take(MAX_NAME).collect();
    let words: Vec<_> = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    format!("{}.yaml", if words.is_empty() { "scenario".to_owned() } else { words.join("-").to_ascii_lowercase() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_untouched_example_gets_a_short_link() {
        let mut scenario = examples::opening();
        assert_eq!(link(&scenario, "").fragment().unwrap(), "example=replicas-and-sidecar");
        scenario.rules.push('#');
        assert_eq!(link(&scenario, "").target, Target::Scenario(scenario.into()));
    }

    #[test]
    fn a_short_link_names_the_default_view_where_the_example_has_another() {
        assert_eq!(link(examples::named("retries").unwrap(), "").view, View::default().about().name);
    }

    #[test]
    fn a_title_cannot_make_a_path() {
        let name = |title: &str| file_name(&Scenario { title: title.into(), ..Scenario::default() });
        assert_eq!(name("../An HPA's /spec"), "an-hpas-spec.yaml");
        assert_eq!(name("日本語"), "scenario.yaml");
    }
}
