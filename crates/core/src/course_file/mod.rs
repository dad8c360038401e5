//! Course files: reading them, judging a learner's work, and verifying that every step can be passed.

mod judge;
mod markdown;
mod read;

pub use judge::{judge, verify};
pub use read::{is_course, read, step_lines};
