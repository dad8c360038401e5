//! A custom resource against its definition: first the OpenAPI schema, then the CEL rules in it.
//!
//! Kubernetes ratchets both: what an update leaves as it was is let through, even if it would be refused today.

mod cel;
mod formats;
mod node;
mod outcome;
mod rules;
mod scalars;
mod schema;

use driftlens_manifest::Value;

pub use self::outcome::{Obstacle, Unchecked};
use self::{node::Node, outcome::Outcome};
use super::{
    field::Field,
    refusal::{Cause, ErrorType, Violation},
    update::Update,
};

/// With one of these, the rules could meet values that they were not written for.
const STOP_THE_RULES: [ErrorType; 5] =
    [ErrorType::Required, ErrorType::TooLong, ErrorType::TooMany, ErrorType::Unsupported, ErrorType::WrongType];

/// Adds to `violations`, and gives what could not be checked.
pub(super) fn check(update: Update<'_>, schema: &Value, violations: &mut Vec<Violation>) -> Vec<Unchecked> {
    if schema.is_null() {
        return Vec::new();
    }
    let [object, live] = [update.object, update.live].map(as_schema_sees_it);
    let root = Node::root(&object, &live, schema);
    let mut outcome = Outcome::default();
    cel::refill_budget();
    schema::check(&root, &mut outcome);
    violations.append(&mut outcome.violations);
    if !violations.iter().any(|violation| STOP_THE_RULES.contains(&violation.error_type)) {
        rules::check(&root, &mut outcome);
        violations.append(&mut outcome.violations);
    } else if rules::has_any(schema) {
        let detail = "some validation rules were not checked because the object was invalid; correct the existing \
            errors to complete validation";
        violations.push(Field::root(&Value::Null).invalid(detail).because(Cause::Consequence));
    }
    outcome.unchecked
}

/// A definition can speak of no metadata but the name.
fn as_schema_sees_it(object: &Value) -> Value {
    if object.is_null() {
        return Value::Null;
    }
    let is_name = |key: &str| key == "name" || key == "generateName";
    let names = object["metadata"].map_members(&mut |_, key, value| is_name(key).then(|| value.clone()));
    object.with(&["metadata"], names)
}
