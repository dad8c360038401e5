//! What can go wrong in an action. Each error reads as a message for the user.

use driftlens_model::MAX_INPUT_BYTES;
use driftlens_model::link::LinkError;
use driftlens_model::worker::Answer;

use crate::glue::BrowserError;
use crate::logic::file_text::DamagedText;

/// Why the engine did not give what was asked for.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum EngineError {
    /// It says why not.
    #[error("{0}")]
    Refused(String),
    /// A newer query took this one's place, or the answer was of another kind.
    #[error("The engine gave no answer.")]
    NoAnswer,
}

impl From<Option<Answer>> for EngineError {
    fn from(answer: Option<Answer>) -> Self {
        match answer {
            Some(Answer::Refused(why)) => Self::Refused(why),
            _ => Self::NoAnswer,
        }
    }
}

/// Why work is not saved.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SaveError {
    /// The engine could not take the secret values out.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// The browser refused.
    #[error("Storage is blocked or full ({0}).")]
    Storage(#[from] BrowserError),
}

/// Why a file cannot be opened. The message follows the file's name and a colon.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// The embed takes no changes.
    #[error("this example is read-only.")]
    ReadOnly,
    /// The lesson takes no changes to that input.
    #[error("this text is part of the task, and stays as it is.")]
    PartOfTask,
    /// No editor is on show to take it.
    #[error("it is not a course or a scenario.")]
    NoEditor,
    /// It is larger than an input may be.
    #[error("the limit is {} MiB.", MAX_INPUT_BYTES >> 20)]
    TooLarge,
    /// Its bytes are not text.
    #[error("{0}.")]
    Damaged(#[from] DamagedText),
    /// The browser could not read or fetch it.
    #[error("{0}.")]
    Browser(#[from] BrowserError),
    /// The engine could not read it.
    #[error(transparent)]
    Engine(#[from] EngineError),
}

/// Why an address cannot be opened.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// The link cannot be read.
    #[error(transparent)]
    Link(#[from] LinkError),
    /// The engine could not read the courses.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// The engine could not read a code block.
    #[error("This example cannot be read: {0}")]
    Block(EngineError),
    /// No example has this id.
    #[error("There is no example named `{0}`.")]
    NoExample(String),
    /// No course has this id.
    #[error("This browser does not have the course `{0}`. Ask for its file, and open that under Lessons.")]
    NoCourse(String),
    /// No step has this id.
    #[error("This course has no step named `{0}`.")]
    NoStep(String),
    /// The course at this address cannot be loaded.
    #[error("Cannot load the course at `{0}`: {1}")]
    Course(String, FileError),
}
