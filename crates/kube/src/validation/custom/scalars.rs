//! The OpenAPI keywords about strings and numbers.

use driftlens_manifest::Value;

use super::{
    cel, formats,
    outcome::{Obstacle, Outcome},
};
use crate::validation::{
    field::{Field, as_json},
    refusal::{ErrorType, Violation},
};

/// A quotient this near to a whole number is one.
const TOLERANCE: f64 = 1e-9;

pub(super) fn check(field: &Field<'_>, schema: &Value, outcome: &mut Outcome) {
    if let Some(number) = field.value.as_f64() {
        outcome.violations.extend(of_number(number, schema).into_iter().map(|demand| in_body(field, &demand)));
        // For a whole value the server cuts the fraction off the factor, and then objects to a factor of zero.
        if field.value.as_i64().is_some() && schema["multipleOf"].as_f64().is_some_and(|factor| factor < 1.0) {
            outcome.add(
                field
                    .invalid(format!("factor MultipleOf declared for {} must be positive: 0", field.name()))
                    .showing("0"),
            );
        }
    } else if field.value.as_str().is_some() {
        length_and_pattern(field, schema, outcome);
        format(field, schema["format"].text(), outcome);
    }
}

fn in_body(field: &Field<'_>, demand: &str) -> Violation {
    field.invalid(format!("{} in body {demand}", field.name()))
}

fn of_number(number: f64, schema: &Value) -> Vec<String> {
    let mut demands = Vec::new();
    if let Some(factor) = schema["multipleOf"].as_f64().filter(|factor| *factor > 0.0) {
        let quotient = number / factor;
        if (quotient - quotient.round()).abs() > TOLERANCE * quotient.abs().max(1.0) {
            demands.push(format!("should be a multiple of {factor}"));
        }
    }
    for (keyword, exclusive, side, sign) in
        [("minimum", "exclusiveMinimum", "greater", 1.0), ("maximum", "exclusiveMaximum", "less", -1.0)]
    {
        let Some(bound) = schema[keyword].as_f64() else { continue };
        let room = (number - bound) * sign;
        if schema[exclusive].as_bool() == Some(true) && room <= 0.0 {
            demands.push(format!("should be {side} than {bound}"));
        } else if room < 0.0 {
            demands.push(format!("should be {side} than or equal to {bound}"));
        }
    }
    demands
}

/// The server reports only the first of the three.
fn length_and_pattern(field: &Field<'_>, schema: &Value, outcome: &mut Outcome) {
    let length = field.text().chars().count() as i64;
    if let Some(most) = schema["maxLength"].as_i64().filter(|most| length > *most) {
        let unit = if most == 1 { "byte" } else { "bytes" };
        outcome.add(field.violation(ErrorType::TooLong, format!("may not be more than {most} {unit}")));
    } else if let Some(least) = schema["minLength"].as_i64().filter(|least| length < *least) {
        outcome.add(in_body(field, &format!("should be at least {least} chars long")));
    } else if let Some(pattern) = schema["pattern"].as_str() {
        match cel::is_match(pattern, field.text()) {
            Ok(true) => {}
            Ok(false) => outcome.add(in_body(field, &format!("should match '{pattern}'"))),
            Err(obstacle) => outcome.skip(field, pattern, obstacle),
        }
    }
}

fn format(field: &Field<'_>, name: &str, outcome: &mut Outcome) {
    match formats::fits(name, field.text()) {
        Some(true) => {}
        Some(false) => {
            let detail = format!("{} in body must be of type {name}: {}", field.name(), as_json(field.value));
            outcome.add(field.violation(ErrorType::WrongType, detail));
        }
        None => outcome.skip(field, &format!("format: {name}"), Obstacle::Unsupported),
    }
}
