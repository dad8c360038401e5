//! What the page asks the engine about whole courses.

use serde::{Deserialize, Serialize};

use super::Verdict;
use crate::Scenario;

/// One such question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum CourseQuery {
    /// The courses that ship with Driftlens.
    BuiltIn,
    /// A course as one HTML page to print.
    Handout {
        /// The course file's text. A built-in course has none.
        text: String,
        /// The course's id.
        id: String,
        /// Whether it shows the solutions.
        solutions: bool,
    },
    /// A course file with one more step, whose solution is the request's scenario.
    Draft(Box<StepDraft>),
}

/// What a trainer says about a step that they have solved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StepDraft {
    /// The text of the course file to add it to. Empty for a new course.
    pub course_text: String,
    /// The title of a new course.
    pub course_title: String,
    /// The step's title.
    pub title: String,
    /// Its task, in Markdown.
    pub task: String,
    /// Its hint, in Markdown. It can be empty.
    pub hint: String,
    /// The view that it opens.
    pub view: String,
    /// What the learner starts from.
    pub start: Scenario,
}

/// A course with the new step, and how that step judges its own start and solution.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DraftedStep {
    /// The course file's text.
    pub course_text: String,
    /// The verdict on the start.
    pub start: Verdict,
    /// The verdict on the solution.
    pub solution: Verdict,
}
