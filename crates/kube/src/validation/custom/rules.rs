//! `x-kubernetes-validations`: which rule runs on which value, and what its failure reads like.

use driftlens_manifest::Value;

use super::{
    cel::{Bindings, Failure, ListOrder, Programs},
    node::Node,
    outcome::{Obstacle, Outcome},
};
use crate::validation::{
    field::Field,
    refusal::{Cause, ErrorType, Violation},
};

const RULES: &str = "x-kubernetes-validations";

/// The API server falls back on a rule's plain message where the computed one is longer.
const LONGEST_MESSAGE: usize = 5 * 1024;

pub(super) fn has_any(schema: &Value) -> bool {
    let properties = schema["properties"].entries().iter().map(|(_, property)| property);
    let mut below = properties.chain(schema.get("items")).chain(schema.get("additionalProperties"));
    schema[RULES].has_members() || below.any(has_any)
}

pub(super) fn check(root: &Node<'_>, outcome: &mut Outcome) {
    visit(root, &mut Programs::default(), outcome);
}

fn visit(node: &Node<'_>, programs: &mut Programs, outcome: &mut Outcome) {
    if node.field.value.is_null() {
        return;
    }
    for rule in node.schema[RULES].items() {
        if outcome.is_full() {
            return;
        }
        match run(rule, node, programs) {
            Ok(violation) => outcome.violations.extend(violation),
            Err(obstacle) => outcome.skip(&node.field, rule["rule"].text(), obstacle),
        }
    }
    for child in node.children() {
        visit(&child, programs, outcome);
    }
}

fn run(rule: &Value, node: &Node<'_>, programs: &mut Programs) -> Result<Option<Violation>, Obstacle> {
    let source = rule["rule"].text();
    // Only a transition rule is not ratcheted. This spares parsing the others.
    if node.is_unchanged && !source.contains("oldSelf") {
        return Ok(None);
    }
    let program = programs.get(source)?;
    let old = node.old.filter(|old| !old.is_null());
    let is_old_optional = rule["optionalOldSelf"].as_bool() == Some(true);
    let is_due = if program.is_transition { old.is_some() || is_old_optional } else { !node.is_unchanged };
    if !is_due {
        return Ok(None);
    }
    let old = if program.is_transition { old } else { None };
    let bindings = Bindings { value: node.field.value, old, is_old_optional, schema: node.schema };
    // In Kubernetes' CEL, two sets or lists with keys are equal in any order.
    let holds_in_any_order = || old.is_some() && program.holds(bindings, ListOrder::Sorted) == Ok(true);
    match program.holds(bindings, ListOrder::AsWritten) {
        Ok(true) => Ok(None),
        Ok(false) if holds_in_any_order() => Ok(None),
        Ok(false) => {
            let mut violation = broken(rule, node, message(rule, bindings, programs));
            for key in program.fields_of_self.iter().filter(|key| node.field.value.get(key).is_some()) {
                violation = violation.beside(&node.field.key(key).path);
            }
            Ok(Some(if old.is_some() { violation.because(Cause::Immutable) } else { violation }))
        }
        Err(Failure::Error(words)) => {
            let cause = if words.starts_with("no such key") { Cause::Missing } else { Cause::Invalid };
            let detail = format!("{words} evaluating rule: {}", name(rule));
            Ok(Some(node.field.invalid(detail).showing(type_name(node)).because(cause)))
        }
        Err(Failure::Unchecked(obstacle)) => Err(obstacle),
    }
}

fn name(rule: &Value) -> &str {
    rule["message"].as_str().unwrap_or(rule["rule"].text()).trim()
}

fn type_name(node: &Node<'_>) -> String {
    format!("{:?}", node.schema["type"].text())
}

fn message(rule: &Value, bindings: Bindings<'_>, programs: &mut Programs) -> String {
    let computed = rule["messageExpression"].as_str().and_then(|source| programs.get(source).ok()?.text(bindings));
    match computed {
        Some(text) if !text.trim().is_empty() && !text.contains('\n') && text.len() <= LONGEST_MESSAGE => text,
        _ if rule.get("message").is_some() => name(rule).to_owned(),
        _ => format!("failed rule: {}", name(rule)),
    }
}

fn broken(rule: &Value, node: &Node<'_>, message: String) -> Violation {
    let field = at_field_path(&node.field, rule["fieldPath"].text());
    let violation = match rule["reason"].text() {
        "FieldValueForbidden" => field.forbidden(message),
        "FieldValueRequired" => field.required(message),
        "FieldValueDuplicate" => field.violation(ErrorType::Duplicate, ""),
        _ => field.invalid(message),
    };
    violation.showing(type_name(node))
}

/// A path such as `.limits['a.b']`.
fn at_field_path<'a>(start: &Field<'a>, path: &str) -> Field<'a> {
    let mut field = start.clone();
    for part in path.split("['") {
        field = match part.split_once("']") {
            Some((key, rest)) => field.key(key).get(rest),
            None => field.get(part),
        };
    }
    field
}
