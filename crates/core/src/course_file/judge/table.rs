//! `inTable`: the learner's own truth table.

use driftlens_model::{Column, Expectation, Input};

use crate::{report::expectations::expectation, support::words::code};

/// Any string will do that is found on the same lines. A column that the engine proposed is on show, so it counts too.
pub(super) fn has_column(wanted: &Column, own: &[Column]) -> Option<Expectation> {
    let expected = wanted.expect?;
    let is_same =
        |column: &&Column| column.text == wanted.text || (!wanted.places.is_empty() && lines(column) == lines(wanted));
    let expectations: Vec<_> = own.iter().filter(is_same).map(|column| column.expect).collect();
    let instead = match expectations.first() {
        _ if expectations.contains(&Some(expected)) => None,
        None => Some("it has no such column".into()),
        Some(None) => Some("the column expects nothing".into()),
        Some(Some(other)) => Some(format!("the column expects {}", other.word())),
    };
    Some(expectation(format!("your table expects {} to be {}", code(&wanted.text), expected.word()), instead))
}

fn lines(column: &Column) -> Vec<(Input, u32)> {
    let mut lines = Vec::from_iter(column.places.iter().map(|place| (place.input, place.line)));
    lines.dedup();
    lines
}
