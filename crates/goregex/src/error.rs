//! Why a search gives no answer.

/// Why a search gives no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// Go refuses the pattern.
    #[error("it is not a regular expression that Go accepts")]
    Invalid,
    /// Go may take the pattern, but it is past a limit or has a rare form that is not read here.
    #[error("it cannot be read as Go reads it")]
    Unsupported,
    /// The caller could not pay.
    #[error("it ran past the limit on steps")]
    OutOfSteps,
}
