//! What can be wrong with one field of an object.

use driftlens_manifest::{MAX_DEPTH, Path, Step};

/// Why an object cannot be merged or stored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{path}` {problem}")]
pub struct FieldError {
    /// The field at fault.
    pub path: Path,
    /// What is wrong with it.
    pub problem: Problem,
}

/// What is wrong with a field. It displays as the rest of a sentence that starts with the field.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// The value does not fit the field's type.
    #[error("is {found} and must be {expected}")]
    WrongType {
        /// What it is, such as "a string".
        found: &'static str,
        /// What it must be.
        expected: &'static str,
    },
    /// The schema has no such field.
    #[error("is not a field of this kind")]
    UnknownField,
    /// A list item lacks the key by which client-side apply merges its list.
    #[error("has no `{0}`, the key by which this list is merged")]
    NoMergeKey(String),
    /// Client-side apply cannot order its changes to items that share a key and do not stand together.
    #[error("has several items with one `{0}`, and other changed items between them")]
    RepeatedKeyApart(String),
    /// A list item lacks all the keys by which server-side apply merges its list.
    #[error("has none of the fields by which this list is merged")]
    NoListKeys,
    /// Server-side apply cannot tell a list item from an earlier one.
    #[error("has the same key as an item before it")]
    DuplicateItem,
    /// The JSON in an annotation is past a limit of this simulation. Kubernetes itself would read it.
    #[error("holds JSON that is nested deeper than the limit of {MAX_DEPTH} levels")]
    TooDeep,
}

/// A problem with the value at hand. Each caller on the way up adds its step to the path.
impl From<Problem> for FieldError {
    fn from(problem: Problem) -> Self {
        Self { path: Path::default(), problem }
    }
}

impl FieldError {
    /// The same error, seen from one level up.
    pub(crate) fn below(mut self, step: impl Into<Step>) -> Self {
        self.path.0.insert(0, step.into());
        self
    }
}
