//! Save slots keep work apart: each recent scenario has one, and so has each step of a course.

use std::sync::Arc;

use driftlens_model::course::{Course, Step};
use driftlens_model::{Input, Scenario};

use super::saved::UnreadableRecord;

/// Names a slot in storage.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum SlotKey {
    /// The page has opened nothing yet.
    #[default]
    None,
    /// A scenario, by its id. It joins the recent ones with its first change.
    Scenario(String),
    /// A learner's answer, by the key of its record.
    Answer(String),
}

impl SlotKey {
    /// Whether it names an answer to this step, a learner's or a presenter's.
    pub fn is_answer_to(&self, course: &Course, step: &Step) -> bool {
        matches!(self, Self::Answer(key) if key.starts_with(&format!("step:{}/{}:", course.id, step.id)))
    }
}

/// Where the work is saved, and what it started from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SaveSlot {
    /// Its name in storage.
    pub key: SlotKey,
    /// What it holds at first, and what Reset shows.
    pub start: Arc<Scenario>,
    /// The inputs that may be changed.
    pub editable: Vec<Input>,
    /// Why its saved record cannot be used. That record is only overwritten when the user says so.
    pub unreadable: Option<UnreadableRecord>,
}

impl SaveSlot {
    /// The slot of the scenario with this id.
    pub fn for_scenario(id: String, start: Scenario) -> Self {
        Self { key: SlotKey::Scenario(id), start: Arc::new(start), editable: Input::ALL.into(), unreadable: None }
    }

    /// The slot of a step. When the author changes its start, learners get that and not their answer to the old one.
    pub fn for_step(course: &Course, step: &Step) -> Self {
        let key = SlotKey::Answer(format!("step:{}/{}:{}", course.id, step.id, step.fingerprint()));
        Self { key, start: Arc::new(step.start.clone()), editable: step.editable.clone(), unreadable: None }
    }

    /// The slot of a step while it is shown to a room.
    pub fn for_presented_step(course: &Course, step: &Step) -> Self {
        let key = SlotKey::Answer(format!("step:{}/{}:presented", course.id, step.id));
        Self { key, ..Self::for_step(course, step) }
    }

    /// The scenario's id, unless the slot is a step's.
    pub fn scenario_id(&self) -> Option<&str> {
        match &self.key {
            SlotKey::Scenario(id) => Some(id),
            SlotKey::None | SlotKey::Answer(_) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::logic::examples;
    use crate::logic::fixtures::course;
    use crate::logic::saved::SavedWork;

    /// What the first release stored: an answer to a step, whose start lacks only the learner's comment.
    const FROZEN_STORAGE: &str = include_str!("../../../tests/browser/frozen/storage-1.json");

    #[test]
    fn an_answer_is_found_under_the_key_that_the_first_release_gave_it() {
        let records: BTreeMap<String, String> = serde_json::from_str(FROZEN_STORAGE).unwrap();
        let key = "step:basics/replicas:ac131ecab5c15327";
        let mut course = course("basics", &["replicas"]);
        course.steps[0].start = SavedWork::parse(&records[key]).unwrap().scenario;
        course.steps[0].start.rules = course.steps[0].start.rules.replace("# my attempt", "");
        assert_eq!(SaveSlot::for_step(&course, &course.steps[0]).key, SlotKey::Answer(key.into()));
    }

    #[test]
    fn a_changed_start_gets_a_new_slot() {
        let course = course("lab", &["a"]);
        let changed = Step { start: examples::opening(), ..course.steps[0].clone() };
        assert_ne!(SaveSlot::for_step(&course, &course.steps[0]).key, SaveSlot::for_step(&course, &changed).key);
    }
}
