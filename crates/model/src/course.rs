//! Courses: guided steps, each with a goal that the engine checks.
//!
//! The engine reads a course file ([`Query::ReadCourse`]) and judges a learner's work ([`Query::JudgeStep`]). Lesson
//! Markdown arrives as a tree of [`Block`]s that cannot express HTML, an image or a link to anything but HTTP.
//!
//! [`Query::ReadCourse`]: crate::worker::Query::ReadCourse
//! [`Query::JudgeStep`]: crate::worker::Query::JudgeStep

use serde::{Deserialize, Serialize};

use crate::{Expect, Expectation, Input, Probe, Scenario};

/// The newest course format that this release reads.
pub const COURSE_VERSION: u32 = 1;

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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// What to take away, to be shown once the step is passed. May be empty.
    pub takeaway: Vec<Block>,
}

/// The behaviour that a step asks for. It is judged apart from the learner's own `strings` and `expect`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Goal {
    /// Strings, with what all rules together must do with each.
    pub strings: Vec<Probe>,
    /// What else must hold.
    pub expect: Expect,
    /// Whether the learner's own table must also have a column for each string, with the same expectation.
    pub in_table: bool,
}

/// How far a learner's scenario meets a step's goal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    /// Whether every check is met.
    pub passed: bool,
    /// The goal's parts in order. An error finding and a changed manifest each add an unmet check at the end.
    pub checks: Vec<Expectation>,
}

/// A part of a lesson's text that stands on lines of its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Block {
    /// Running text.
    Paragraph(Vec<Inline>),
    /// A heading, one level below the step's title.
    Heading(Vec<Inline>),
    /// A list with bullets, item by item.
    Bullets(Vec<Vec<Inline>>),
    /// A list with numbers, item by item.
    Numbers(Vec<Vec<Inline>>),
    /// Lines of code, with no line break after the last.
    Code(String),
}

/// A part of running text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Inline {
    /// Plain text.
    Text(String),
    /// Code.
    Code(String),
    /// Bold text.
    Strong(Vec<Inline>),
    /// Italic text.
    Emphasis(Vec<Inline>),
    /// A link.
    Link {
        /// What it shows.
        label: Vec<Inline>,
        /// Where it leads. It starts with `https://` or `http://`.
        url: String,
    },
}
