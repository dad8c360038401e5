//! Why the API server refuses an object that it could decode, in its own words.
//!
//! Built-in kinds are held against `data/constraints.txt`, in one walk. Custom kinds are held against their
//! definition's schema and its CEL rules, within a budget of steps. What cannot be checked is named, and never refused.

mod built_in;
mod custom;
mod field;
mod formats;
mod refusal;
mod update;

use std::collections::BTreeSet;

use driftlens_manifest::Value;

pub(crate) use self::built_in::sends_empty_parameters;
use self::update::Update;
pub use self::{
    built_in::{ANNOTATION_LIMIT, annotation_bytes},
    custom::{Obstacle, Unchecked},
    refusal::{Cause, Refusal, Violation},
};
use crate::schema::Kind;

/// What the API server makes of an object.
#[derive(Clone, Debug, Default)]
pub struct Validation {
    /// Why it refuses to store it, if it does.
    pub refusal: Option<Refusal>,
    /// The rules of a custom kind that bear on it and could not be run.
    pub unchecked: Vec<Unchecked>,
}

/// Validates `object` as it would be stored after `sent` was sent. `live` is the object that it replaces, with its
/// defaults, and `pasted` the same as it was given. Both are null for a new object.
pub(crate) fn validate(object: &Value, sent: &Value, live: &Value, pasted: &Value, kind: &Kind) -> Validation {
    let update = Update { object, sent, live, pasted };
    let (mut violations, unchecked) = find(update, kind);
    // A cluster holds no invalid object of a built-in kind, so what live violates too was cut from the paste, or is
    // tolerated. A custom resource can be invalid, if its definition has changed since.
    if !violations.is_empty() && !live.is_null() && (kind.is_built_in() || !update.is_live_whole()) {
        let (before, _) = find(Update { object: live, sent: live, ..update }, kind);
        let before: BTreeSet<_> = before.iter().map(Violation::to_string).collect();
        violations.retain(|violation| {
            violation.cause == Cause::AnnotationsTooLong || !before.contains(&violation.to_string())
        });
    }
    // A new manifest with no spec at all only stands for its name. A workload is still refused, for its containers.
    if live.is_null() && kind.is_built_in() && sent.get("spec").is_none() {
        violations.retain(|violation| !violation.field.starts_with("spec") || violation.field.ends_with(".containers"));
    }
    Validation { refusal: Refusal::of(object, violations), unchecked }
}

fn find(update: Update<'_>, kind: &Kind) -> (Vec<Violation>, Vec<Unchecked>) {
    let mut violations = built_in::check(update, kind);
    let unchecked = custom::check(update, &kind.openapi, &mut violations);
    (violations, unchecked)
}
