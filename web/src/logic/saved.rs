//! The records that keep work across reloads.

use driftlens_model::{SCENARIO_VERSION, Scenario};
use serde::{Deserialize, Serialize};

use super::names;
use super::work::Work;

/// The key under which the texts beside a scenario travel inside it.
const TEXTS_BESIDE: &str = "\0beside";

/// What a slot's record holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SavedWork {
    /// The scenario, without the values of Secrets.
    pub scenario: Scenario,
    /// Whether the rules are still an example's.
    #[serde(default)]
    pub example_rules: bool,
    /// The repository as it was typed.
    #[serde(default)]
    pub typed_repository: Option<String>,
    /// The expressions that took a worker down, so that a reload does not run them again.
    #[serde(default)]
    pub skip: Vec<String>,
    /// Whether values of Secrets were replaced.
    #[serde(default)]
    pub redacted: bool,
}

/// Why a record cannot be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum UnreadableRecord {
    /// It is not what any release writes.
    #[error("This version cannot read your saved work.")]
    Damaged,
    /// Its scenario is of this version.
    #[error("Your saved work is a version {0} scenario, from a newer Driftlens.")]
    Newer(u32),
}

impl SavedWork {
    /// The work's scenario with every other text of a record inside it, so that one redaction covers them all.
    pub fn all_texts(work: &Work, skip: &[String]) -> Scenario {
        let mut scenario = Scenario::clone(&work.scenario);
        scenario.unknown.insert(TEXTS_BESIDE.to_owned(), serde_json::json!([work.typed_repository, skip]));
        scenario
    }

    /// The record for what has become of [`Self::all_texts`].
    pub fn from_all_texts(mut scenario: Scenario, work: &Work, redacted: bool) -> Self {
        let beside = scenario.unknown.remove(TEXTS_BESIDE).unwrap_or_default();
        let (typed_repository, skip) = serde_json::from_value(beside).unwrap_or_default();
        Self { scenario, example_rules: work.example_rules, typed_repository, skip, redacted }
    }

    /// Reads a record.
    pub fn parse(json: &str) -> Result<Self, UnreadableRecord> {
        let saved: Self = serde_json::from_str(json).map_err(|_| UnreadableRecord::Damaged)?;
        if saved.scenario.version > SCENARIO_VERSION {
            return Err(UnreadableRecord::Newer(saved.scenario.version));
        }
        Ok(saved)
    }

    /// What the list of recent scenarios calls it until the user gives it a name. It may be empty.
    pub fn title(&self) -> String {
        let Scenario { title, live, desired, rules, output, .. } = &self.scenario;
        if !title.is_empty() {
            return title.clone();
        }
        let first_resource = [live, desired, rules].into_iter().find_map(|text| names::first_in_text(text));
        first_resource.or_else(|| names::first_line(output)).unwrap_or_default()
    }
}

/// An entry in the list of recent scenarios. `Listed` in web/glue/recent.ts is the other side.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
pub struct RecentScenario {
    /// Its slot's id.
    pub id: String,
    /// The name that the user gave it, or nothing.
    pub name: String,
    /// See [`SavedWork::title`].
    pub title: String,
    /// When it was last changed, in the user's own format.
    pub changed: String,
}

impl RecentScenario {
    /// What the list calls it.
    pub fn label(&self) -> &str {
        [&self.name, &self.title].into_iter().find(|text| !text.is_empty()).map_or("Untitled scenario", String::as_str)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_1_record_is_read() {
        let json = r#"{"scenario":{"version":1,"live":"a"},"exampleRules":true,"skip":["f"]}"#;
        let saved = SavedWork::parse(json).unwrap();
        assert_eq!(saved.scenario.live, "a");
        assert!(saved.example_rules);
        assert_eq!(saved.skip, ["f"]);
    }

    #[test]
    fn the_texts_beside_a_scenario_come_out_of_it_again() {
        let work = Work { typed_repository: Some("# mine".into()), ..Work::default() };
        let saved = SavedWork::from_all_texts(SavedWork::all_texts(&work, &["f".into()]), &work, false);
        assert_eq!(saved.scenario, Scenario::default());
        assert_eq!(saved.typed_repository, work.typed_repository);
        assert_eq!(saved.skip, ["f"]);
    }

    #[test]
    fn newer_and_damaged_records_are_refused() {
        assert_eq!(SavedWork::parse(r#"{"scenario":{"version":2}}"#), Err(UnreadableRecord::Newer(2)));
        assert_eq!(SavedWork::parse("{"), Err(UnreadableRecord::Damaged));
    }

    #[test]
    fn a_scenario_without_a_title_is_called_after_its_first_resource() {
        let saved = SavedWork::parse(r#"{"scenario":{"version":1,"desired":"kind: Pod\nmetadata:\n  name: a"}}"#);
        assert_eq!(saved.unwrap().title(), "Pod a");
    }
}
