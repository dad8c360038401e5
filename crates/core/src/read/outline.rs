//! The types of the fields of Argo CD's own resources. An outline is a value with each field, in that field's type.

use driftlens_manifest::{Node, Value, parse_value};

thread_local! {
    pub(super) static APPLICATION: Value = parse_value(include_str!("../../data/application.yaml")).unwrap_or_default();
    pub(super) static APPLICATION_SET: Value =
        parse_value(include_str!("../../data/application-set.yaml")).unwrap_or_default();
}

pub(crate) const WHOLE_NUMBER: &str = "a whole number";

/// What a value would have to be, if it has not the type of the outline. Null fits everywhere.
pub(super) fn expected_instead(value: &Value, outline: &Value) -> Option<&'static str> {
    match (value, outline) {
        (Value::Null, _) | (_, Value::Null) | (Value::Int(_), Value::Int(_)) => None,
        (Value::Float(number), Value::Int(_)) if number.fract() == 0.0 => None,
        (_, Value::Int(_)) => Some(WHOLE_NUMBER),
        _ if value.description() == outline.description() => None,
        _ => Some(outline.description()),
    }
}

/// The nodes that have another type than their field, each with what it must be. Unknown keys are passed over.
pub(super) fn misfits(node: &Node, outline: &Value) -> Vec<(Node, &'static str)> {
    if let Some(expected) = expected_instead(node.value(), outline) {
        return vec![(node.clone(), expected)];
    }
    if outline.is_null() {
        return Vec::new();
    }
    let of_member = |member: &Node| {
        let inner = outline.items().first().or(outline.get(member.key())).unwrap_or(&outline["*"]);
        misfits(member, inner)
    };
    node.members().iter().flat_map(of_member).collect()
}
