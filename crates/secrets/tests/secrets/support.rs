//! What the tests share.

use base64::prelude::{BASE64_STANDARD, Engine};
use driftlens_core::evaluate;
use driftlens_model::{Probe, Scenario, secrets::Redaction};
use driftlens_secrets::{Secrets, redact};

pub fn base64(plain: &str) -> String {
    BASE64_STANDARD.encode(plain)
}

pub fn live(text: &str) -> Scenario {
    Scenario { live: text.into(), ..Scenario::default() }
}

pub fn probes<T: AsRef<str>>(texts: &[T]) -> Vec<Probe> {
    texts.iter().map(|text| Probe { text: text.as_ref().into(), ..Probe::default() }).collect()
}

/// The text as it is saved, which a second save leaves alone.
pub fn saved(text: &str) -> String {
    let once = redact(&live(text), Redaction::Secrets).scenario;
    assert_eq!(redact(&once, Redaction::Secrets).scenario.live, once.live);
    once.live
}

/// Every string and key of a value, a line each.
pub fn all_text(value: &serde_json::Value) -> String {
    match value {
        serde_json::Value::String(text) => format!("{text}\n"),
        serde_json::Value::Array(items) => items.iter().map(all_text).collect(),
        serde_json::Value::Object(members) => {
            members.iter().map(|(key, member)| format!("{key}\n{}", all_text(member))).collect()
        }
        other => format!("{other}\n"),
    }
}

pub fn assert_free_of<T: AsRef<str>>(text: &str, values: &[T]) {
    for value in values.iter().map(AsRef::as_ref) {
        for form in [value, base64(value).trim_end_matches('=')] {
            assert!(!text.contains(form), "`{form}` is in:\n{text}");
        }
    }
}

/// Redacts a scenario, and checks all that must hold: no value is left, a second redaction changes nothing, and the
/// receiver gets the sender's truth table and verdicts.
pub fn shared<T: AsRef<str>>(scenario: &Scenario, values: &[T]) -> Scenario {
    let redacted = redact(scenario, Redaction::Secrets).scenario;
    let text = all_text(&serde_json::json!(redacted));
    assert_free_of(&text, values);
    assert_eq!(Secrets::of(scenario, Redaction::Secrets).find_in(&text), None, "{text}");
    assert_eq!(redact(&redacted, Redaction::Secrets).scenario, redacted);

    let [sender, receiver] = [scenario, &redacted].map(evaluate);
    assert_eq!(sender.unreadable, receiver.unreadable, "{text}");
    if !scenario.strings.is_empty() {
        assert_eq!(sender.table.columns.len(), receiver.table.columns.len());
        for (at, (sent, received)) in sender.table.columns.iter().zip(&receiver.table.columns).enumerate() {
            let [before, after] = [&sender, &receiver].map(|report| {
                let rows: Vec<_> = report.table.rows.iter().map(|row| (row.cells[at], row.counts[at])).collect();
                (report.table.combined[at], report.table.combined_counts[at], rows)
            });
            assert_eq!(
                before, after,
                "`{}` became `{}` in:\n{text}\nwhich was:\n{}",
                sent.text, received.text, scenario.live
            );
        }
    }
    let [before, after] = [&sender, &receiver].map(|report| {
        let comparisons = report.resources.iter().filter_map(|resource| resource.comparison.as_ref());
        Vec::from_iter(comparisons.map(|found| (found.status, found.status_without_rules, found.differences.len())))
    });
    assert_eq!(before, after, "{text}");
    redacted
}
