//! Guided courses: their list, and a step's task beside whichever view the step opens.

mod course_card;
mod courses;
mod goal;
mod help;
mod lesson;
mod text;

pub use courses::courses;
pub use lesson::lesson;
