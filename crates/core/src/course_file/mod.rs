//! Course files: reading them, judging a learner's work, verifying that every step judges truly, and adding a step.

mod built_in;
mod changes;
mod draft;
mod judge;
mod markdown;
mod read;
mod verify;

pub use draft::{DraftError, draft};
pub use judge::judge;
pub use read::{built_in_courses, is_course, read, step_lines};
pub use verify::verify;
