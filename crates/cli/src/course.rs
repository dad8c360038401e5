//! Whether each step of a course can be taught: its start fails, and its solution passes.

use driftlens_core::course_file;
use serde::Serialize;

use crate::input::{File, InputError};
use crate::verdict::Status;

/// A course file, with what the engine says of each step.
pub struct Verified {
    /// The file's name.
    pub file: String,
    /// Its steps, in order.
    pub steps: Vec<VerifiedStep>,
}

/// One step of a course.
#[derive(Serialize)]
pub struct VerifiedStep {
    /// Its id.
    pub id: String,
    /// The line on which it starts.
    pub line: u32,
    /// What is wrong with it.
    pub faults: Vec<String>,
}

impl Verified {
    /// Reads the course and tries every step.
    pub fn new(file: &File) -> Result<Self, InputError> {
        let course = course_file::read(&file.text).map_err(|error| InputError::of(file, error))?;
        let steps = course.steps.into_iter().zip(course_file::step_lines(&file.text));
        let steps = steps.map(|(step, line)| VerifiedStep { faults: course_file::verify(&step), id: step.id, line });
        Ok(Self { file: file.name.clone(), steps: steps.collect() })
    }

    /// One faulty step fails the course.
    pub fn status(&self) -> Status {
        if self.steps.iter().all(|step| step.faults.is_empty()) { Status::Passed } else { Status::Failed }
    }
}
