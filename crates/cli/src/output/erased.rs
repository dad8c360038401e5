//! The erased lines of each resource, and the rules that they refer to.

use std::collections::BTreeSet;

use driftlens_model::{Erased, LineChange, Purpose, Rule, RuleId, RuleSource, Side, TypicalObject};

use super::masking::{Excerpt, Masking};
use super::{applications, layout};
use crate::evaluation::Evaluation;
use crate::input::LoadedScenario;

/// One section for each side of each resource, then one for the rules.
pub fn sections(evaluation: &Evaluation, masking: &Masking<'_>) -> Vec<String> {
    let Evaluation { loaded, report, .. } = evaluation;
    let mut sections = Vec::from_iter(applications::in_use(report));
    let mut mentioned_rules = BTreeSet::new();
    for resource in &report.resources {
        for (side, suffix) in [(&resource.live, ""), (&resource.desired, " (desired)")] {
            let Some(side) = side else { continue };
            let mut text = layout::indented(0, &format!("{resource}{suffix}"));
            if side.erased.is_empty() {
                text += "  Nothing is erased from the diff.\n";
            }
            for erased in &side.erased {
                text += &field_lines(loaded, erased, "", masking);
                mentioned_rules.extend(&erased.rules);
            }
            for erased in erased_for_updates_only(side) {
                text += &field_lines(loaded, erased, ", for resource updates only", masking);
                mentioned_rules.extend(&erased.rules);
            }
            sections.push(text);
        }
    }
    for object in &report.typical_objects {
        sections.push(typical_object(object));
        mentioned_rules.extend(object.erased.iter().flat_map(|erased| &erased.rules));
    }
    sections.extend(rule_table(evaluation, &mentioned_rules));
    sections
}

/// What the rules erase from a made-up object, as a diff.
pub fn typical_object(object: &TypicalObject) -> String {
    let mut text =
        layout::indented(0, &format!("Erased from {object}, which is made up. Give yours for the real answer."));
    if object.erased.is_empty() {
        return text + "  Nothing is erased from the diff.\n";
    }
    for erased in &object.erased {
        text += &layout::indented(1, &format!("{}: {}", erased.pointer, layout::rule_numbers(&erased.rules)));
    }
    for line in &object.remainder {
        let content = layout::lines(&line.text);
        text += &match line.change {
            LineChange::Same => format!("      {content}\n"),
            LineChange::Removed => format!("    - {content}\n"),
            LineChange::Added => format!("    + {content}\n"),
            LineChange::Skipped => "      …\n".to_owned(),
        };
    }
    text
}

/// The fields whose change does not wake the controller, though the diff still sees them.
fn erased_for_updates_only(side: &Side) -> Vec<&Erased> {
    let from_diff: BTreeSet<&str> = side.erased.iter().map(|erased| erased.pointer.as_str()).collect();
    let is_erased_from_diff = |pointer: &str| {
        let mut parents = pointer.match_indices('/').map(|(slash, _)| &pointer[..slash]);
        from_diff.contains(pointer) || parents.any(|parent| from_diff.contains(parent))
    };
    side.erased_for_updates.iter().filter(|erased| !is_erased_from_diff(&erased.pointer)).collect()
}

fn field_lines(loaded: &LoadedScenario, erased: &Erased, remark: &str, masking: &Masking<'_>) -> String {
    let pointer = if erased.pointer.is_empty() { "the whole document" } else { &erased.pointer };
    let heading = format!("{pointer}: {}{remark}", layout::rule_numbers(&erased.rules));
    match loaded.locate(Some(erased.place)) {
        Some(location) => {
            let lines = numbered_lines(&masking.excerpt(&location), location.start().line);
            layout::indented(1, &format!("{heading} ({location})")) + &lines
        }
        None => layout::indented(1, &heading),
    }
}

/// Only what is erased is shown. Dots stand for what stays on the same line, as in flow style or one-line JSON.
fn numbered_lines(Excerpt { before, marked, after }: &Excerpt, first_line: u32) -> String {
    let starts_line = before.trim().is_empty();
    let ends_line = matches!(after.trim(), "" | ",") || after.trim_start().starts_with('#');
    let before = if starts_line { before } else { "… " };
    let after = if ends_line { "" } else { " …" };
    let text = format!("{before}{marked}{after}");
    text.lines().zip(first_line..).map(|(line, number)| format!("{number:>7} | {line}\n")).collect()
}

/// Every rule of the user's, and the built-in ones that erased something.
fn rule_table(evaluation: &Evaluation, mentioned_rules: &BTreeSet<RuleId>) -> Option<String> {
    let mut rows = vec![["#", "Rule", "For", "From", "Outcome"].map(String::from).to_vec()];
    for rule in &evaluation.report.rules {
        if rule.source != RuleSource::BuiltIn || mentioned_rules.contains(&rule.id) {
            rows.push(rule_row(&evaluation.loaded, rule));
        }
    }
    if rows.len() > 1 { Some(layout::columns(&rows)) } else { None }
}

fn rule_row(loaded: &LoadedScenario, rule: &Rule) -> Vec<String> {
    let selector = match rule.purpose {
        Purpose::IgnoreDifferences => rule.selector.to_string(),
        Purpose::IgnoreResourceUpdates => format!("updates of {}", rule.selector),
    };
    let from = match loaded.locate(rule.place) {
        Some(location) => location.to_string(),
        None if rule.source == RuleSource::BuiltIn => "built in".to_owned(),
        None => loaded.main_file().to_owned(),
    };
    let outcome = match rule.outcome.detail() {
        Some(detail) => format!("{}: {detail}", rule.outcome),
        None => rule.outcome.to_string(),
    };
    vec![rule.id.to_string(), rule.text.clone(), selector, from, outcome]
}
