//! A document that has nothing but one field, for where only that field is known or shown.

use driftlens_manifest::{Path, Step, Value};

use crate::support::route::Hop;

/// A value inside the maps and lists that these hops lead through.
pub(super) fn nested(hops: &[Hop], value: &Value) -> Value {
    let wrap = |inner, hop: &Hop| match hop.key() {
        Some(key) => Value::from_iter([(key, inner)]),
        None => vec![inner].into(),
    };
    hops.iter().rev().fold(value.clone(), wrap)
}

/// Where that value is in what [`nested`] makes.
pub(super) fn nested_path(hops: &[Hop]) -> Path {
    hops.iter().map(|hop| hop.key().map_or(Step::Index(0), Step::from)).collect()
}
