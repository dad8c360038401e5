//! The record that keeps work across reloads.

use driftlens_model::{SCENARIO_VERSION, Scenario};
use serde::{Deserialize, Serialize};

/// What is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Saved {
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

impl Saved {
    /// Reads a record, or says why it cannot be used.
    pub fn parse(json: &str) -> Result<Self, String> {
        let saved: Self = serde_json::from_str(json).map_err(|_| "This version cannot read your saved work.")?;
        match saved.scenario.version {
            ..=SCENARIO_VERSION => Ok(saved),
            newer => Err(format!("Your saved work is a version {newer} scenario, from a newer Driftlens.")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_1_record_is_read() {
        let saved = Saved::parse(r#"{"scenario":{"version":1,"live":"a"},"exampleRules":true,"skip":["f"]}"#).unwrap();
        assert_eq!((saved.scenario.live.as_str(), saved.example_rules, saved.skip), ("a", true, vec!["f".to_owned()]));
    }

    #[test]
    fn newer_and_damaged_records_are_refused() {
        assert!(Saved::parse(r#"{"scenario":{"version":2}}"#).unwrap_err().contains("version 2"));
        assert!(Saved::parse("{").is_err());
    }
}
