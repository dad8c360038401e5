//! Courses: guided steps, each with a goal that the engine checks.
//!
//! The engine reads a course file ([`Query::ReadCourse`]) and judges a learner's work ([`Query::JudgeStep`]).
//!
//! [`Query::ReadCourse`]: crate::worker::Query::ReadCourse
//! [`Query::JudgeStep`]: crate::worker::Query::JudgeStep

mod answers;
mod fingerprint;
mod goal;
mod query;
mod room;
mod text;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

pub use self::answers::{AnswerSheet, SheetAnswer, SheetError};
pub use self::goal::{Goal, Replacement, SyncGoal, SyncHarm, Variation, Verdict};
pub use self::query::{CourseQuery, DraftedStep, StepDraft};
pub use self::room::{Learner, Mark, Mistake, Room, RoomStep};
pub use self::text::{Block, Inline};
use crate::{Input, Scenario};

/// The newest course format that this release reads.
pub const COURSE_VERSION: u32 = 1;

/// The names of the views that a step can open.
pub const VIEWS: &[&str] = &["erased", "verdict", "sync", "applications"];

/// A course, with every step's scenarios filled in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Course {
    /// Names it in links and in saved progress: lower-case letters, digits and hyphens.
    pub id: String,
    /// What it is called.
    pub title: String,
    /// What it teaches. May be empty.
    pub summary: Vec<Block>,
    /// About how long it takes.
    pub minutes: Option<u32>,
    /// At least one step, each with an id of its own.
    pub steps: Vec<Step>,
}

impl Course {
    /// The position of the step with this id.
    pub fn position(&self, step: &str) -> Option<usize> {
        self.steps.iter().position(|candidate| candidate.id == step)
    }
}

/// One task.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    /// Names it in links and in saved progress: lower-case letters, digits and hyphens.
    pub id: String,
    /// What it is called.
    pub title: String,
    /// What to do.
    pub task: Vec<Block>,
    /// The view to open, as in [`Link::view`](crate::link::Link::view).
    pub view: String,
    /// What the learner starts from.
    pub start: Scenario,
    /// The inputs that the learner may change. A change to any other keeps the step from passing.
    pub editable: Vec<Input>,
    /// What must hold.
    pub goal: Goal,
    /// Help, to be shown one at a time.
    pub hints: Vec<Vec<Block>>,
    /// A whole scenario that passes.
    pub solution: Scenario,
    /// Other whole scenarios that pass. What a goal compares with the solution may be as in any of these too.
    pub right_answers: Vec<SampleAnswer>,
    /// Whole scenarios that must not pass.
    pub wrong_answers: Vec<SampleAnswer>,
    /// What to take away, to be shown once the step is passed. May be empty.
    pub takeaway: Vec<Block>,
}

/// An answer that a step's author has foreseen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SampleAnswer {
    /// What it does, in a line with code between backticks.
    pub what: String,
    /// The whole scenario.
    pub scenario: Scenario,
}

impl Step {
    /// Tells one start from another. A saved answer is found by it, so it is the same in every release.
    pub fn fingerprint(&self) -> String {
        fingerprint::of(&self.start)
    }

    /// Says that `view` names no view, if that is so.
    pub fn unknown_view(&self) -> Option<String> {
        if self.view.is_empty() || VIEWS.contains(&self.view.as_str()) {
            return None;
        }
        Some(format!("there is no view `{}`; the views are `{}`", self.view.replace('`', "'"), VIEWS.join("`, `")))
    }

    /// The inputs that belong to the task.
    pub fn fixed_inputs(&self) -> impl Iterator<Item = Input> {
        Input::ALL.into_iter().filter(|input| !self.editable.contains(input))
    }

    /// A saved or exported answer, with the texts that belong to the task as the step gives them.
    pub fn with_fixed_inputs(&self, mut answer: Scenario) -> Scenario {
        for input in self.fixed_inputs() {
            self.start.text(input).clone_into(answer.text_mut(input));
        }
        answer
    }
}

/// Undoes a redaction in each line that one of the `given` scenarios has too. What a course holds is no secret of the
/// learner's, and with a stand-in for it a right answer would be wrong.
pub fn keep_given_lines(given: &[&Scenario], original: &Scenario, redacted: &mut Scenario) {
    let texts = given.iter().flat_map(|scenario| Input::ALL.map(|input| scenario.text(input)));
    let mut known: BTreeSet<&str> = texts.flat_map(str::lines).map(str::trim).collect();
    known.extend(given.iter().flat_map(|scenario| &scenario.strings).map(|probe| probe.text.trim()));
    known.extend(given.iter().map(|scenario| scenario.title.trim()));
    for input in Input::ALL {
        restore_lines(&known, original.text(input), redacted.text_mut(input));
    }
    restore_lines(&known, &original.title, &mut redacted.title);
    if original.strings.len() == redacted.strings.len() {
        for (original, redacted) in original.strings.iter().zip(&mut redacted.strings) {
            restore_lines(&known, &original.text, &mut redacted.text);
        }
    }
}

fn restore_lines(known: &BTreeSet<&str>, original: &str, redacted: &mut String) {
    if original.lines().all(|line| known.contains(line.trim())) {
        original.clone_into(redacted);
    } else if original.lines().count() == redacted.lines().count() {
        let pairs = original.split_inclusive('\n').zip(redacted.split_inclusive('\n'));
        *redacted = pairs.map(|(own, replaced)| if known.contains(own.trim()) { own } else { replaced }).collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_learners_own_secret_keeps_its_stand_in() {
        let with_desired = |text: &str| Scenario { desired: text.into(), ..Scenario::default() };
        let given = Scenario { live: "data:\n    given: YQ==\n".into(), ..Scenario::default() };
        let mut redacted = with_desired("data:\n  given: redacted-1\n  own: redacted-2\n");
        keep_given_lines(&[&given], &with_desired("data:\n  given: YQ==\n  own: Yg==\n"), &mut redacted);
        assert_eq!(redacted.desired, "data:\n  given: YQ==\n  own: redacted-2\n");
    }
}
