//! One field that differs or changes, as a few lines.

use driftlens_model::{Difference, Nature};

use super::layout;
use crate::input::LoadedScenario;

/// The field with what is known of it, then its live value after `-` and what it would become after `+`.
pub fn lines(loaded: &LoadedScenario, difference: &Difference) -> String {
    let mut heading = difference.field.clone();
    let remarks = remarks(difference);
    if !remarks.is_empty() {
        heading += &format!(": {}", remarks.join("; "));
    }
    let place = if difference.live.is_some() { difference.live_place } else { difference.desired_place };
    if let Some(location) = loaded.locate(place) {
        heading += &format!(" ({location})");
    }
    let mut text = layout::indented(1, &heading);
    if let Some(live) = &difference.live {
        text += &layout::indented(2, &format!("- {live}"));
    }
    if let Some(predicted) = &difference.predicted {
        text += &layout::indented(2, &format!("+ {predicted}"));
    }
    text
}

fn remarks(difference: &Difference) -> Vec<String> {
    let mut remarks = Vec::new();
    if !difference.hidden_by.is_empty() {
        remarks.push(format!("hidden by {}", layout::rule_numbers(&difference.hidden_by)));
    }
    if difference.nature != Nature::Change {
        remarks.push(difference.nature.label().to_owned());
    }
    if difference.critical {
        remarks.push("critical".to_owned());
    }
    if !difference.writers.is_empty() {
        remarks.push(format!("written by {}", difference.writers.join(" and ")));
    }
    remarks
}
