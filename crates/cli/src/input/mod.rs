//! From the files on the command line to scenarios, and from places in those back to the files.

mod app;
mod file;
mod load;
mod markdown;
mod subject;

pub use app::AppSources;
pub use file::{File, Location};
pub use load::{Sources, read_scenario};
pub use subject::Subject;

use driftlens_core::scenario_file::ScenarioError;
use serde::Serialize;

/// Why a file cannot be used.
#[derive(Debug, Serialize)]
pub struct InputError {
    /// The file's name.
    pub file: String,
    /// The line that is at fault, where one is.
    pub line: Option<u32>,
    /// What is wrong.
    pub message: String,
}

impl InputError {
    /// An error about a file as a whole.
    pub fn new(file: &str, message: impl Into<String>) -> Self {
        Self { file: file.to_owned(), line: None, message: message.into() }
    }

    /// What the engine found wrong with a file.
    pub fn of(file: &File, error: ScenarioError) -> Self {
        Self { file: file.name.clone(), line: error.line, message: error.message }
    }
}
