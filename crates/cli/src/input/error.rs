//! Input that cannot be used. It ends a run with status 2.

use driftlens_core::scenario_file::ScenarioError;
use serde::Serialize;

use super::SourceFile;

/// Why a file, or the value of an option, cannot be used.
#[derive(Clone, Debug, Serialize)]
pub struct InputError {
    /// The name of the file or the option.
    pub file: String,
    /// The line that is at fault, where one is.
    pub line: Option<u32>,
    /// What is wrong. A second line says what to do.
    pub message: String,
}

impl InputError {
    /// An error about a file or an option as a whole.
    pub fn new(file: &str, message: impl Into<String>) -> Self {
        Self { file: file.to_owned(), line: None, message: message.into() }
    }

    /// What the engine found wrong with a file.
    pub fn in_file(file: &SourceFile, error: ScenarioError) -> Self {
        Self { file: file.name.clone(), line: error.line, message: error.message }
    }

    /// The same error, with a line that says what to do.
    pub fn with_advice(self, advice: &str) -> Self {
        Self { message: format!("{}\n{advice}", self.message), ..self }
    }
}
