//! Output for programs.

use driftlens_model::Finding;
use serde::Serialize;
use serde_json::{Value, json};

use super::{NO_RESOURCE, terminal};
use crate::course::Verified;
use crate::input::{InputError, Subject};
use crate::verdict::{Evaluated, Status};

/// Indented JSON. The control characters that JSON allows in a string are escaped too, for a terminal's sake.
pub fn text(value: &impl Serialize) -> String {
    // Only a map with keys other than strings has no JSON form, and no report has one.
    let json = serde_json::to_string_pretty(value).unwrap_or_default();
    let mut text = String::with_capacity(json.len() + 1);
    for character in json.chars() {
        if character != '\n' && terminal::is_command(character) {
            text += &format!("\\u{:04x}", u32::from(character));
        } else {
            text.push(character);
        }
    }
    text + "\n"
}

/// The result of `check`, in which every location is one in the user's files.
pub fn check(results: &[(Evaluated, Status)], courses: &[Verified], errors: &[InputError], status: Status) -> String {
    let empty = results.iter().filter(|(evaluated, _)| evaluated.lacks_resources());
    let empty: Vec<_> =
        empty.map(|(evaluated, _)| InputError::new(evaluated.subject.main_file(), NO_RESOURCE)).collect();
    text(&json!({
        "status": status,
        "errors": errors.iter().chain(&empty).collect::<Vec<_>>(),
        "results": Value::from_iter(results.iter().map(|(evaluated, status)| result(evaluated, *status))),
        "courses": Value::from_iter(courses.iter().map(course)),
    }))
}

fn course(course: &Verified) -> Value {
    json!({"file": course.file, "status": course.status(), "steps": course.steps})
}

fn result(Evaluated { subject, report }: &Evaluated, status: Status) -> Value {
    let table = &report.table;
    let rows = table.rows.iter().map(|row| json!({"rule": row.rule, "path": row.path, "cells": row.cells}));
    json!({
        "file": subject.main_file(),
        "line": subject.line(),
        "status": status,
        "findings": Value::from_iter(report.findings.iter().map(|found| finding(subject, found))),
        "expectations": report.expectations,
        "table": {
            "strings": Value::from_iter(table.columns.iter().map(|column| column.text.as_str())),
            "rows": Value::from_iter(rows),
            "combined": table.combined,
        },
    })
}

fn finding(subject: &Subject, finding: &Finding) -> Value {
    let location = finding.place.and_then(|place| subject.locate(place)).map(|location| {
        let ((line, column), (end_line, end_column)) = (location.start(), location.end());
        json!({"file": location.file.name, "line": line, "column": column, "endLine": end_line, "endColumn": end_column})
    });
    json!({"code": finding.code, "severity": finding.severity, "message": finding.message, "location": location})
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_escaped_and_read_back_the_same() {
        let value = "\u{1b}\u{7f}\u{9b}é";
        assert_eq!(text(&value), "\"\\u001b\\u007f\\u009bé\"\n");
        assert_eq!(serde_json::from_str::<String>(&text(&value)).unwrap(), value);
    }
}
