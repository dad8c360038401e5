//! How far the learner has come.

use std::collections::BTreeMap;

use driftlens_model::course::{Course, Step};
use serde::{Deserialize, Serialize};

/// What has happened in a step. Later values replace earlier ones, never the reverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum StepStatus {
    /// The solution was shown, and the goal has not been met.
    SawSolution,
    /// The goal was met after that.
    PassedWithSolution,
    /// The goal was met without it.
    Passed,
}

/// The status of each step that has one, under `course/step`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress(BTreeMap<String, StepStatus>);

/// What a step's status is kept under.
pub fn key(course: &Course, step: &Step) -> String {
    format!("{}/{}", course.id, step.id)
}

impl Progress {
    /// A step's status.
    pub fn of(&self, course: &Course, step: &Step) -> Option<StepStatus> {
        self.0.get(&key(course, step)).copied()
    }

    /// Whether a step's goal was ever met.
    pub fn has_passed(&self, course: &Course, step: &Step) -> bool {
        self.of(course, step) >= Some(StepStatus::PassedWithSolution)
    }

    /// How many of a course's steps are passed.
    pub fn passed(&self, course: &Course) -> usize {
        course.steps.iter().filter(|step| self.has_passed(course, step)).count()
    }

    /// The first step that is not passed.
    pub fn next<'a>(&self, course: &'a Course) -> Option<&'a Step> {
        course.steps.iter().find(|step| !self.has_passed(course, step))
    }

    /// Notes that the solution of the step with this [`key`] was shown.
    pub fn show_solution(&mut self, key: &str) {
        self.raise(key, StepStatus::SawSolution);
    }

    /// Notes that its goal is met.
    pub fn pass(&mut self, key: &str) {
        let status = if self.0.contains_key(key) { StepStatus::PassedWithSolution } else { StepStatus::Passed };
        self.raise(key, status);
    }

    /// Forgets the course with this id.
    pub fn clear(&mut self, course: &str) {
        self.0.retain(|key, _| key.split('/').next() != Some(course));
    }

    fn raise(&mut self, key: &str, status: StepStatus) {
        let highest = self.0.get(key).map_or(status, |current| status.max(*current));
        self.0.insert(key.to_owned(), highest);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::fixtures::course;

    #[test]
    fn the_solution_counts_only_if_it_was_seen_before_passing() {
        let course = course("lab", &["a", "b", "c"]);
        let mut progress = Progress::default();
        let [a, b, c] = &course.steps[..] else { unreachable!() };
        for (first, second) in [(a, b), (b, a)] {
            progress.pass(&key(&course, first));
            progress.show_solution(&key(&course, second));
        }
        assert_eq!(progress.of(&course, a), Some(StepStatus::Passed));
        assert_eq!(progress.of(&course, b), Some(StepStatus::PassedWithSolution));
        assert_eq!(progress.next(&course), Some(c));
    }

    #[test]
    fn a_stored_record_is_cleared_by_course() {
        let mut progress = serde_json::from_str::<Progress>(r#"{"lab/a":"passed","lab-2/a":"passed"}"#).unwrap();
        progress.clear("lab");
        assert_eq!((progress.passed(&course("lab", &["a"])), progress.passed(&course("lab-2", &["a"]))), (0, 1));
    }
}
