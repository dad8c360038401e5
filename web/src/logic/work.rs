//! The scenario that is being edited, and what of it is still an example's.

use std::sync::Arc;

use driftlens_model::{Edit, Input, Scenario};

use super::view_name::ViewName;
use super::{examples, names};

/// What the user has in front of them.
#[derive(Clone, Debug, Default, PartialEq)]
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
        self.typed_repository.is_none() && examples::equal_to(&self.scenario).is_some()
    }

    /// Takes in an edit.
    pub fn edit(&mut self, input: Input, text: String) {
        if input == Input::Rules {
            self.example_rules = false;
        }
        *Arc::make_mut(&mut self.scenario).text_mut(input) = text;
    }

    /// Makes edits that the engine wrote.
    pub fn apply(&mut self, edits: &[Edit]) {
        if edits.iter().any(|edit| edit.place.input == Input::Rules) {
            self.example_rules = false;
        }
        self.scenario = Arc::new(self.scenario.edited(edits));
    }

    /// Takes in a whole new text. Other manifests end the example, and so does another ApplicationSet.
    pub fn replace(&mut self, input: Input, text: String) {
        if let Some(example) = examples::titled(&self.scenario.title)
            && example.scenario.text(input) != text
        {
            match input {
                Input::Live => self.end_example(&example.scenario, &[Input::Desired, Input::Crds, Input::Output]),
                // A new version of the same resource is meant to be compared with the example's.
                Input::Desired if names::first_in_text(&text) == names::first_in_text(&example.scenario.desired) => {
                    self.end_example(&example.scenario, &[]);
                }
                Input::Desired => self.end_example(&example.scenario, &[Input::Live, Input::Crds, Input::Output]),
                Input::Output => self.end_example(&example.scenario, &[Input::Desired, Input::Live, Input::Crds]),
                Input::Rules if example.view() == ViewName::Applications => self.end_example(&example.scenario, &[]),
                Input::Rules | Input::Crds => {}
            }
        }
        self.edit(input, text);
    }

    /// Takes away the example's title, and what the user has not touched of its expectations and of these inputs.
    /// Its rules stay, and are marked.
    fn end_example(&mut self, example: &Scenario, inputs: &[Input]) {
        let scenario = Arc::make_mut(&mut self.scenario);
        self.example_rules = !scenario.rules.is_empty() && scenario.rules == example.rules;
        scenario.title.clear();
        scenario.strings.retain(|probe| !example.strings.contains(probe));
        if scenario.expect == example.expect {
            scenario.expect = Default::default();
        }
        for input in inputs {
            if scenario.text(*input) == example.text(*input) {
                scenario.text_mut(*input).clear();
            }
        }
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
    fn desired_pasted_over_an_example_keeps_its_live_only_for_the_same_resource() {
        let after_pasting = |text: String| {
            let mut work = Work::new(examples::opening());
            work.replace(Input::Desired, text);
            assert_eq!(work.scenario.title, "");
            work.scenario.live.clone()
        };
        assert_eq!(after_pasting("kind: Pod".into()), "");
        assert_eq!(after_pasting(examples::opening().desired + "# changed"), examples::opening().live);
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
