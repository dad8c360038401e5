//! Guided courses: their list, and a step's task beside whichever view the step opens.

mod course_card;
mod courses;
mod goal;
mod help;
mod learner_name;
mod lesson;
mod presenter;
mod room;
mod step_link;
mod text;
mod turns;

pub use courses::Courses;
pub use lesson::Lesson;
