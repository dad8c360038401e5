//! Results that need no script: a scenario as HTML or SVG, and a course as a handout to print.

mod figure;
mod handout;
mod html;
mod svg;

pub use figure::Figure;
pub use handout::{HandoutOptions, handout};
