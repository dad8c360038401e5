//! Reports as text, as JSON and as annotations. The console makes all of it safe to print.

mod advice;
pub mod applications;
mod check_results;
pub mod comparison;
pub mod diagnostic;
mod difference;
pub mod erased;
pub mod github;
pub mod json;
pub mod layout;
mod masking;
mod room;
pub mod sync;
mod table;
pub mod text;
pub mod upgrade;
pub mod why;

pub use check_results::CheckResults;
pub use masking::Masking;
