//! An object's annotations are limited in size, and client-side apply puts a copy of the object among them.

use driftlens_manifest::Value;

use super::{Refusal, Request};

/// How many bytes the keys and values of an object's annotations may have together.
pub const ANNOTATION_LIMIT: usize = 256 * 1024;

/// The size of an object's annotations, as the API server counts it.
pub fn annotation_bytes(object: &Value) -> usize {
    object["metadata"]["annotations"].entries().iter().map(|(key, value)| key.len() + value.text().len()).sum()
}

pub(super) fn check(object: &Value, _: Request<'_>) -> Option<Refusal> {
    (annotation_bytes(object) > ANNOTATION_LIMIT).then_some(Refusal::AnnotationsTooLong)
}
