//! All that `check` found, for each of its formats to print.

use driftlens_model::course::Room;

use super::{Masking, room};
use crate::course::VerifiedCourse;
use crate::evaluation::Evaluation;
use crate::input::InputError;
use crate::status::ExitStatus;

/// The results of one run of `check`.
pub struct CheckResults {
    /// One for each scenario file and code block, and one for all manifests.
    pub evaluations: Vec<Evaluation>,
    /// One for each course file.
    pub courses: Vec<VerifiedCourse>,
    /// One for each course that learners' answers are about.
    pub rooms: Vec<Room>,
    /// The files that could not be used.
    pub errors: Vec<InputError>,
}

impl CheckResults {
    /// The worst status of any file.
    pub fn status(&self) -> ExitStatus {
        if !self.errors.is_empty() {
            return ExitStatus::Unusable;
        }
        let scenarios = self.evaluations.iter().map(Evaluation::check_status);
        scenarios.chain(self.courses.iter().map(VerifiedCourse::status)).max().unwrap_or_default()
    }

    /// Masks the values of Secrets. The verdicts stay as they are.
    pub fn mask(&mut self, masking: &Masking<'_>) {
        for evaluation in &mut self.evaluations {
            masking.mask_evaluation(evaluation);
        }
        for course in &mut self.courses {
            masking.mask_course(course);
        }
        for room in &mut self.rooms {
            room::mask(room, masking.secrets());
        }
    }

    /// The errors of the files, then those of each evaluation.
    pub fn all_errors(&self) -> impl Iterator<Item = &InputError> {
        self.errors.iter().chain(self.evaluations.iter().flat_map(|evaluation| &evaluation.errors))
    }
}
