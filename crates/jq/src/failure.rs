//! Why a program gives no result.

/// How the message for `.[]` on a scalar starts.
pub(crate) const CANNOT_ITERATE: &str = "cannot iterate over";
/// How the message for an index of the wrong type starts.
pub(crate) const CANNOT_LOOK_UP: &str = "cannot look up";
/// How the message for a computed value in the place of a path ends.
pub(crate) const NOT_A_PATH: &str = "a computed value, not a place in the resource";

/// Why a program gives no result. Each reads as a clause, such as "it ends too early".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// gojq refuses the text, for this reason.
    #[error("{0}")]
    Invalid(String),
    /// gojq's run ends in an error.
    #[error(transparent)]
    Error(RunError),
    /// The run was stopped, so gojq's result is unknown.
    #[error(transparent)]
    Limit(Limit),
    /// The program uses something that is not run here, so gojq's result is unknown.
    #[error("{0}")]
    Unsupported(String),
}

/// A bound on a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    /// The budget that the run was given.
    #[error("it was still running at the limit on steps")]
    Steps,
    /// The depth of calls, or the length of a path.
    #[error("it went past the limit on recursion")]
    Recursion,
    /// The size or the depth of a value.
    #[error("it built a value past the limit on size or nesting")]
    ValueSize,
    /// For a caller that ends runs from outside. No run gives this itself.
    #[error("it ran past the limit on time or memory, and is now skipped")]
    Watchdog,
}

/// An error that no `try` caught.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct RunError {
    /// What went wrong, and where in the document if that is known.
    pub message: String,
}

/// The kinds of [`RunError`] that have a usual cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunErrorKind {
    /// `.[]` on a scalar.
    CannotIterate,
    /// An index of the wrong type, such as a key in a list.
    CannotLookUp,
    /// A computed value stands where a path must.
    NotAPath,
    /// Anything else.
    Other,
}

impl RunError {
    /// Its kind. An error in jq is only a value, which a program can catch and raise again, so this reads the message.
    pub fn kind(&self) -> RunErrorKind {
        if self.message.starts_with(CANNOT_ITERATE) {
            RunErrorKind::CannotIterate
        } else if self.message.starts_with(CANNOT_LOOK_UP) {
            RunErrorKind::CannotLookUp
        } else if self.message.ends_with(NOT_A_PATH) {
            RunErrorKind::NotAPath
        } else {
            RunErrorKind::Other
        }
    }

    /// An error of the same kind that quotes no value, for a document whose values must not be repeated in any form.
    pub fn without_values(&self) -> Self {
        let place = self.message.rfind(" at `.").map_or("", |start| &self.message[start..]);
        let message = match self.kind() {
            RunErrorKind::CannotIterate if self.message == format!("{CANNOT_ITERATE} null{place}") => {
                self.message.clone()
            }
            RunErrorKind::CannotIterate => format!("{CANNOT_ITERATE} a value that is no list or map{place}"),
            RunErrorKind::CannotLookUp => {
                format!("{CANNOT_LOOK_UP} a key or an index in a value of another type{place}")
            }
            RunErrorKind::NotAPath => format!("its result is {NOT_A_PATH}"),
            RunErrorKind::Other => "it ends in an error whose text may hold a secret value".into(),
        };
        Self { message }
    }
}

impl Failure {
    pub(crate) fn error(message: impl Into<String>) -> Self {
        Self::Error(RunError { message: message.into() })
    }

    pub(crate) fn not_run(what: &str) -> Self {
        Self::Unsupported(format!("it uses {what}, which Driftlens does not run"))
    }
}
