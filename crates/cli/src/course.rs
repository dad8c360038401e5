//! Whether each step of a course can be taught: its start fails, and its solution passes.

use driftlens_core::course_file;
use serde::Serialize;

use crate::input::{InputError, SourceFile};
use crate::status::ExitStatus;

/// A course file, with what the engine says of each step.
pub struct VerifiedCourse {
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

impl VerifiedCourse {
    /// Reads the course and tries every step.
    pub fn new(file: &SourceFile) -> Result<Self, InputError> {
        let course = course_file::read(&file.text).map_err(|error| InputError::in_file(file, error))?;
        let mut lines = course_file::step_lines(&file.text).into_iter();
        let mut steps = Vec::new();
        for step in course.steps {
            let faults = course_file::verify(&step);
            steps.push(VerifiedStep { id: step.id, line: lines.next().unwrap_or(1), faults });
        }
        Ok(Self { file: file.name.clone(), steps })
    }

    /// One faulty step fails the course.
    pub fn status(&self) -> ExitStatus {
        if self.steps.iter().all(|step| step.faults.is_empty()) { ExitStatus::Passed } else { ExitStatus::Failed }
    }
}
