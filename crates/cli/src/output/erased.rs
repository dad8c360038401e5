//! The erased lines of each resource, and the rules that they refer to.

use std::collections::BTreeSet;

use driftlens_model::{Erased, Purpose, RuleSource, Side};

use super::terminal;
use crate::input::{Location, Subject};
use crate::verdict::Evaluated;

/// One section for each copy of each resource, then one for the rules.
pub fn sections(Evaluated { subject, report }: &Evaluated) -> Vec<String> {
    let (mut sections, mut named) = (Vec::new(), BTreeSet::new());
    for resource in &report.resources {
        for (side, suffix) in [(&resource.live, ""), (&resource.desired, " (desired)")] {
            let Some(side) = side else { continue };
            let updates_only = updates_only(side);
            let mut text = format!("{}{suffix}\n", terminal::line(&resource.to_string()));
            if side.erased.is_empty() {
                text += "  Nothing is erased from the diff.\n";
            }
            text.extend(side.erased.iter().map(|erased| node(subject, erased, "")));
            text.extend(updates_only.iter().map(|erased| node(subject, erased, ", for resource updates only")));
            named.extend(side.erased.iter().chain(updates_only).flat_map(|erased| erased.rules.iter().copied()));
            sections.push(text);
        }
    }

    let mut rows = vec![["#", "Rule", "For", "From", "Outcome"].map(String::from).to_vec()];
    for rule in report.rules.iter().filter(|rule| rule.source != RuleSource::BuiltIn || named.contains(&rule.id)) {
        let from = match rule.place.and_then(|place| subject.locate(place)) {
            Some(location) => location.to_string(),
            None if rule.source == RuleSource::BuiltIn => "built in".to_owned(),
            None => subject.main_file().to_owned(),
        };
        let selector = match rule.purpose {
            Purpose::IgnoreDifferences => rule.selector.to_string(),
            Purpose::IgnoreResourceUpdates => format!("updates of {}", rule.selector),
        };
        let detail = rule.outcome.detail().map(|detail| format!(": {detail}")).unwrap_or_default();
        rows.push(vec![rule.id.to_string(), rule.text.clone(), selector, from, format!("{}{detail}", rule.outcome)]);
    }
    if rows.len() > 1 {
        sections.push(terminal::columns(&rows));
    }
    sections
}

/// The nodes whose change does not wake the controller, though the diff still sees them.
fn updates_only(side: &Side) -> Vec<&Erased> {
    let gone: BTreeSet<&str> = side.erased.iter().map(|erased| erased.pointer.as_str()).collect();
    let is_gone = |pointer: &str| {
        gone.contains(pointer) || pointer.match_indices('/').any(|(at, _)| gone.contains(&pointer[..at]))
    };
    side.erased_for_updates.iter().filter(|erased| !is_gone(&erased.pointer)).collect()
}

fn node(subject: &Subject, erased: &Erased, remark: &str) -> String {
    let pointer = if erased.pointer.is_empty() { "the whole document" } else { &erased.pointer };
    let noun = if erased.rules.len() == 1 { "rule" } else { "rules" };
    let rules = erased.rules.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
    let location = subject.locate(erased.place);
    let at = location.as_ref().map(|location| format!(" ({location})")).unwrap_or_default();
    let heading = terminal::line(&format!("{pointer}: {noun} {rules}{remark}{at}"));
    format!("  {heading}\n{}", location.as_ref().map(numbered_lines).unwrap_or_default())
}

/// Only what is erased is shown. Dots stand for what stays on the same line, as in flow style or one-line JSON.
fn numbered_lines(location: &Location<'_>) -> String {
    let [before, erased, after] = location.in_context();
    let before = if before.trim_start().is_empty() { before } else { "… " };
    let after = if matches!(after.trim(), "" | ",") || after.trim_start().starts_with('#') { "" } else { " …" };
    let text = terminal::lines(&format!("{before}{erased}{after}"));
    text.lines().zip(location.line()..).map(|(line, number)| format!("{number:>7} | {line}\n")).collect()
}
