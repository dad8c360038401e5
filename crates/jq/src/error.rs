//! The errors that operators and built-ins raise, and that `try` can catch.

use std::fmt;

use driftlens_manifest::Value;

use crate::{
    failure::{CANNOT_ITERATE, CANNOT_LOOK_UP, Failure, NOT_A_PATH},
    meter::Stopped,
};

/// How many bytes of a string an error quotes.
const QUOTED_BYTES: usize = 40;

pub(crate) type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("{CANNOT_ITERATE} {}", Preview(.0))]
    CannotIterate(Value),
    #[error("{CANNOT_LOOK_UP} {} in {}", Preview(.key), Preview(.value))]
    CannotLookUp { key: Value, value: Value },
    #[error("cannot remove {} from {}", Preview(.key), Preview(.value))]
    CannotRemove { key: Value, value: Value },
    #[error("{} is {NOT_A_PATH}", Preview(.0))]
    NotAPath(Value),
    #[error("cannot {verb} {} and {}", Preview(.left), Preview(.right))]
    Operands { verb: &'static str, left: Value, right: Value },
    /// A built-in is given an input or an argument of the wrong type.
    #[error("`{function}` cannot be applied to {}", Preview(.input))]
    WrongType { function: &'static str, input: Value },
    /// A value breaks a rule, which reads as "a key must be a string".
    #[error("{rule}, not {}", Preview(.found))]
    Unexpected { rule: &'static str, found: Value },
    #[error("`{0}` is not a regular expression that Go accepts")]
    InvalidRegex(String),
    /// Another error, with the jq for the place in the document where it happened.
    #[error("{error} at `{place}`")]
    At { error: Box<Error>, place: String },
    /// The meter holds the reason, which overrides whatever the run makes of this error.
    #[error("stopped")]
    Stopped,
}

impl Error {
    pub(crate) fn unexpected(rule: &'static str, found: &Value) -> Self {
        Self::Unexpected { rule, found: found.clone() }
    }
}

impl From<Stopped> for Error {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::error(error.to_string())
    }
}

/// A value as an error names it.
pub(crate) struct Preview<'a>(pub(crate) &'a Value);

impl fmt::Display for Preview<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Value::String(text) if text.len() > QUOTED_BYTES => {
                write!(f, "\"{}…\"", &text[..text.floor_char_boundary(QUOTED_BYTES)])
            }
            Value::List(_) | Value::Map(_) => f.write_str(self.0.description()),
            scalar => scalar.fmt(f),
        }
    }
}
