//! One field that differs or changes, as a few lines.

use driftlens_model::{Difference, Nature};

use super::terminal;
use crate::input::Subject;

/// The field with what is known of it, then its live value after `-` and what it would become after `+`.
pub fn lines(subject: &Subject, difference: &Difference) -> String {
    let rules: Vec<_> = difference.hidden_by.iter().map(ToString::to_string).collect();
    let remarks = [
        (!rules.is_empty())
            .then(|| format!("hidden by {} {}", if rules.len() == 1 { "rule" } else { "rules" }, rules.join(", "))),
        (difference.nature != Nature::Change).then(|| difference.nature.label().to_owned()),
        difference.critical.then(|| "critical".to_owned()),
        (!difference.writers.is_empty()).then(|| format!("written by {}", difference.writers.join(" and "))),
    ];
    let remarks: Vec<_> = remarks.into_iter().flatten().collect();
    let remarks = if remarks.is_empty() { String::new() } else { format!(": {}", remarks.join("; ")) };
    let place = if difference.live.is_some() { difference.live_place } else { difference.desired_place };
    let at = place.and_then(|place| subject.locate(place)).map(|at| format!(" ({at})")).unwrap_or_default();
    let mut text = terminal::indented(1, &format!("{}{remarks}{at}", difference.field));
    for (sign, value) in [('-', &difference.live), ('+', &difference.predicted)] {
        text.extend(value.iter().map(|value| terminal::indented(2, &format!("{sign} {value}"))));
    }
    text
}
