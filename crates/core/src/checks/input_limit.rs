//! The input is past one of Driftlens's own limits.
//!
//! An input can have 16 MiB and 256 levels of nesting, and its aliases can stand for 200,000 nodes. A document past a
//! limit is not read at all.
//!
//! ```yaml
//! live: |
//!   a: &a [x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x]
//!   b: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a, *a]
//!   c: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b, *b]
//!   d: [*c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c, *c]
//! ```

use driftlens_manifest::ReadError;
use driftlens_model::Severity;

use super::Draft;

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::InputLimit;

pub(crate) fn finding(error: &ReadError) -> Draft {
    Draft::new(CODE, Severity::Error, error.place(), format!("This text is not read: {}.", error.cause))
}
