//! SARIF 2.1.0, for GitHub's code scanning and for editors.

use std::collections::BTreeSet;

use driftlens_model::audit::{Accepted, AuditPlace, AuditReport, Level, Verdict};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::problem::{self, Problem, level_word};

const ESCAPED_IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// One result for each place of an error or a warning. The files' paths start at the root of the checkout.
///
/// What a comment or the configuration accepts is left out, since GitHub takes no notice of a suppression.
pub fn report(report: &AuditReport) -> serde_json::Result<String> {
    let problems = problem::all(report);
    let mut codes = BTreeSet::new();
    let mut results = Vec::new();
    for problem in &problems {
        for place in problem.places.iter().filter(|place| is_reported(place)) {
            codes.insert(problem.code);
            results.push(result(problem, place));
        }
    }
    let skipped = report.skipped.iter().filter(|file| file.level == Level::Allow).map(|file| {
        json!({"level": "note", "message": message(&file.reason), "locations": [location(&file.file, file.line, 1)]})
    });
    serde_json::to_string_pretty(&json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "Driftlens",
                "semanticVersion": env!("CARGO_PKG_VERSION"),
                "rules": Value::from_iter(codes.into_iter().map(descriptor)),
            }},
            "invocations": [{"executionSuccessful": true, "toolExecutionNotifications": Value::from_iter(skipped)}],
            "columnKind": "utf16CodeUnits",
            "results": results,
        }],
    }))
}

/// What a baseline accepts stays in as a note. A reader would take a result that is gone for a fixed one.
fn is_reported(place: &AuditPlace) -> bool {
    place.level != Level::Allow || place.accepted == Some(Accepted::Baseline)
}

fn result(problem: &Problem<'_>, place: &AuditPlace) -> Value {
    json!({
        "ruleId": problem.code,
        "level": level_word(place.level),
        "message": message(&problem.whole_message()),
        "locations": [location(&place.file, place.line, place.column)],
    })
}

/// In SARIF's plain text, brackets make a link and braces a placeholder.
fn message(text: &str) -> Value {
    let text = text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
    json!({"text": text.replace('{', "{{").replace('}', "}}")})
}

fn location(file: &str, line: u32, column: u32) -> Value {
    json!({"physicalLocation": {
        "artifactLocation": {"uri": utf8_percent_encode(file, ESCAPED_IN_A_PATH).to_string(), "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": line.max(1), "startColumn": column.max(1)},
    }})
}

fn descriptor(code: &str) -> Value {
    let description = match code.parse() {
        Ok(Verdict::Broken) => "An ignore rule can never work as written".to_owned(),
        Ok(Verdict::TooBroad) => "An ignore rule hides a critical field".into(),
        Ok(Verdict::Redundant) => "Another rule covers an ignore rule".into(),
        Ok(Verdict::Dead) => "An ignore rule selects none of its app's manifests".into(),
        Ok(Verdict::NeedsLive) => "An ignore rule cannot be judged without live manifests".into(),
        Ok(Verdict::Ok) => "An ignore rule erases a field".into(),
        Err(_) => format!("Argo CD: {}", code.replace('-', " ")),
    };
    json!({"id": code, "shortDescription": {"text": description}})
}
