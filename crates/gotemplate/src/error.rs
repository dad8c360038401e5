//! Why a template gives no text.

/// Why a template gives no text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}")]
pub struct Error {
    /// The offset in the template.
    pub at: usize,
    /// What is wrong there.
    pub kind: ErrorKind,
}

/// What is wrong with a template. Each reads as a clause, such as "a string is not closed".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ErrorKind {
    /// Go refuses to parse or to run it, for this reason.
    #[error("{0}")]
    Refused(String),
    /// Go refuses a field that the data does not have, so more data might help.
    #[error("{0}")]
    MissingKey(String),
    /// A function of sprig's for `map[string]any` is given one of the [`StringMaps`](crate::StringMaps).
    #[error("`{function}` cannot read a `map[string]string`; use `index`")]
    StringMap {
        /// The function's name.
        function: String,
    },
    /// It calls `fail` with this text.
    #[error("it calls `fail`: {0}")]
    Fail(String),
    /// It needs something that is not run here, or is past a limit on size or nesting. Go's result is unknown.
    #[error("{0}")]
    Unsupported(String),
    /// The renderer's budget is used up. Go's result is unknown.
    #[error("it ran past the limit on steps")]
    OutOfSteps,
}

impl ErrorKind {
    pub(crate) fn too_large() -> Self {
        Self::Unsupported("its output is past the limit of 1 MiB".into())
    }
}

impl Error {
    /// Whether Go refuses the template too. If not, what Go makes of it is unknown.
    pub fn is_refusal(&self) -> bool {
        !matches!(self.kind, ErrorKind::Unsupported(_) | ErrorKind::OutOfSteps)
    }

    pub(crate) fn refused(at: usize, why: impl Into<String>) -> Self {
        Self { at, kind: ErrorKind::Refused(why.into()) }
    }

    pub(crate) fn unsupported(at: usize, why: impl Into<String>) -> Self {
        Self { at, kind: ErrorKind::Unsupported(why.into()) }
    }

    pub(crate) fn no_variable(at: usize, name: &str) -> Self {
        Self::refused(at, format!("there is no variable `${name}`"))
    }
}
