//! A scenario on its way out of the page: as a link, a file or a snippet.

use std::sync::Arc;

use driftlens_model::Scenario;
use driftlens_model::export::ArgocdCommand;
use driftlens_model::link::{Link, Target};

use super::examples;
use super::view_name::ViewName;

/// The most characters of a title that go into a file's name.
const MAX_NAME: usize = 60;

/// A scenario with all that sharing it takes.
#[derive(Debug, PartialEq)]
pub struct Outgoing {
    /// The scenario.
    pub scenario: Arc<Scenario>,
    /// The scenario as a YAML file.
    pub file: String,
    /// What the engine says about it, for a pull request.
    pub markdown: String,
    /// The command that shows the same with Argo CD's own code, if there is a resource.
    pub command: Option<ArgocdCommand>,
}

/// The link to a scenario. An example as it ships gets its short one.
pub fn link(scenario: &Scenario, view: ViewName) -> Link {
    match examples::equal_to(scenario) {
        Some(example) => {
            Link { target: Target::Example(example.id.clone()), view: view.in_link(example.view()).into() }
        }
        None => {
            Link { target: Target::Scenario(scenario.clone().into()), view: view.in_link(ViewName::default()).into() }
        }
    }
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
        assert_eq!(link(&scenario, ViewName::Erased).fragment().unwrap(), "example=hpa-and-sidecar");
        scenario.rules.push('#');
        assert_eq!(link(&scenario, ViewName::Erased).target, Target::Scenario(scenario.into()));
    }

    #[test]
    fn a_short_link_names_the_default_view_where_the_example_has_another() {
        assert_eq!(link(&examples::named("retries").unwrap().scenario, ViewName::Erased).view, "erased");
    }

    #[test]
    fn a_title_cannot_make_a_path() {
        let name = |title: &str| file_name(&Scenario { title: title.into(), ..Scenario::default() });
        assert_eq!(name("../An HPA's /spec"), "an-hpas-spec.yaml");
        assert_eq!(name("日本語"), "scenario.yaml");
    }
}
