//! Why the API server refuses an object that it could decode.
//!
//! These are the refusals that ignore rules and sync options can bring about. The API server checks far more.
//! To add a check, write a file with a function `check` and name it in [`CHECKS`].

mod annotations;
mod immutable;
mod required;

use driftlens_manifest::Value;

pub use self::annotations::{ANNOTATION_LIMIT, annotation_bytes};
use super::Request;
use crate::error::FieldError;

/// Gets the object as it would be stored, merged and with its defaults, and the request that led to it. The request
/// has what was sent, what is live, and the kind.
type Check = fn(&Value, Request<'_>) -> Option<Refusal>;

/// Where several refuse, the first counts.
const CHECKS: [Check; 3] = [annotations::check, required::check, immutable::check];

/// Why the API server refuses a well-formed object.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// A field that it needs is not there.
    #[error("{0}")]
    Missing(FieldError),
    /// A field would change that cannot.
    #[error("{0}")]
    Immutable(FieldError),
    /// The annotations are larger than [`ANNOTATION_LIMIT`].
    #[error("`metadata.annotations: Too long: may not be more than {ANNOTATION_LIMIT} bytes`")]
    AnnotationsTooLong,
}

pub(super) fn refusal(object: &Value, request: Request<'_>) -> Option<Refusal> {
    CHECKS.iter().find_map(|check| check(object, request))
}
