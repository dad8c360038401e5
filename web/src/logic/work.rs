//! The scenario that is being edited, and what of it is still an example's.

use std::sync::Arc;

use driftlens_model::{Edit, Input, Scenario};

use super::examples;

/// What the user has in front of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Work {
    /// The scenario. Every change makes a new one.
    pub scenario: Arc<Scenario>,
    /// Whether the manifest is the user's own while the rules are still an example's.
    pub example_rules: bool,
    /// The text of the scenario's `repository`, once the user has edited it. It may have comments, or be invalid.
    pub typed_repository: Option<String>,
}

impl Work {
    /// Work that starts from this scenario.
    pub fn new(scenario: Scenario) -> Self {
        Self { scenario: Arc::new(scenario), example_rules: false, typed_repository: None }
    }

    /// Whether this is an example as it ships, so that nothing is lost by leaving it.
    pub fn is_untouched_example(&self) -> bool {
        self.typed_repository.is_none() && examples::id_of(&self.scenario).is_some()
    }

    /// Takes in an edit.
    pub fn edit(&mut self, input: Input, text: String) {
        self.example_rules &= input != Input::Rules;
        *Arc::make_mut(&mut self.scenario).text_mut(input) = text;
    }

    /// Makes edits that the engine wrote.
    pub fn apply(&mut self, edits: &[Edit]) {
        self.example_rules &= edits.iter().all(|edit| edit.place.input != Input::Rules);
        self.scenario = Arc::new(self.scenario.edited(edits));
    }

    /// Takes in a whole new text. A new manifest ends the example: what the user has not touched of it goes, except
    /// for the rules, which are marked.
    pub fn replace(&mut self, input: Input, text: String) {
        let example = examples::all().find(|example| example.title == self.scenario.title);
        if let Some(example) = example.filter(|example| input == Input::Live && example.live != text) {
            let scenario = Arc::make_mut(&mut self.scenario);
            self.example_rules = scenario.rules == example.rules;
            scenario.title.clear();
            scenario.strings.retain(|probe| !example.strings.contains(probe));
            if scenario.expect == example.expect {
                scenario.expect = Default::default();
            }
            for other in [Input::Desired, Input::Crds] {
                if scenario.text(other) == example.text(other) {
                    scenario.text_mut(other).clear();
                }
            }
        }
        self.edit(input, text);
    }
}

#[cfg(test)]
mod tests {
    use driftlens_model::Probe;

    use super::*;

    #[test]
    fn a_manifest_pasted_over_an_example_marks_its_rules_until_they_are_edited() {
        let mut work = Work::new(examples::opening());
        work.replace(Input::Live, "kind: Pod".into());
        assert!(work.example_rules);
        work.edit(Input::Live, "kind: Job".into());
        assert!(work.example_rules);
        work.edit(Input::Rules, "# mine".into());
        assert!(!work.example_rules);
    }

    #[test]
    fn what_the_user_wrote_outlives_the_example() {
        let mine = Probe { text: "mine".into(), ..Probe::default() };
        let mut scenario = examples::opening();
        scenario.strings.push(mine.clone());
        let mut work = Work::new(scenario);
        work.edit(Input::Rules, "# mine".into());
        work.replace(Input::Live, "kind: Pod".into());
        assert!(!work.example_rules);
        assert_eq!(work.scenario.strings, [mine]);
    }

    #[test]
    fn typing_in_the_manifest_keeps_the_example() {
        let mut work = Work::new(examples::opening());
        assert!(work.is_untouched_example());
        work.edit(Input::Live, "kind: Pod".into());
        assert!(!work.example_rules && !work.is_untouched_example());
        assert_eq!(work.scenario.strings, examples::opening().strings);
    }
}
