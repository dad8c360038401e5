//! The result of `check`, for programs. Every location in it is one in the user's files.

use driftlens_model::{Finding, Table};
use serde_json::{Value, json};

use super::CheckResults;
use crate::course::VerifiedCourse;
use crate::evaluation::Evaluation;
use crate::input::{LoadedScenario, Location};

/// One indented object.
pub fn check(results: &CheckResults) -> serde_json::Result<String> {
    serde_json::to_string_pretty(&json!({
        "status": results.status(),
        "errors": Vec::from_iter(results.all_errors()),
        "results": Value::from_iter(results.evaluations.iter().map(result)),
        "courses": Value::from_iter(results.courses.iter().map(course)),
        "rooms": results.rooms,
    }))
}

fn course(course: &VerifiedCourse) -> Value {
    json!({"file": course.file, "status": course.status(), "steps": course.steps})
}

fn result(evaluation: &Evaluation) -> Value {
    let Evaluation { loaded, report, .. } = evaluation;
    json!({
        "file": loaded.main_file(),
        "line": loaded.example_line(),
        "status": evaluation.check_status(),
        "application": report.application_in_use,
        "findings": Value::from_iter(report.findings.iter().map(|found| finding(loaded, found))),
        "expectations": report.expectations,
        "table": table(&report.table),
    })
}

fn table(table: &Table) -> Value {
    let rows = table.rows.iter().map(|row| json!({"rule": row.rule, "path": row.path, "cells": row.cells}));
    json!({
        "strings": Value::from_iter(table.columns.iter().map(|column| column.text.as_str())),
        "rows": Value::from_iter(rows),
        "combined": table.combined,
    })
}

fn finding(loaded: &LoadedScenario, finding: &Finding) -> Value {
    json!({
        "code": finding.code,
        "severity": finding.severity,
        "failsCheck": finding.fails_check,
        "message": finding.message,
        "location": loaded.locate(finding.place).as_ref().map(location),
    })
}

fn location(location: &Location<'_>) -> Value {
    let start = location.start();
    let end = location.end();
    json!({
        "file": location.file.name,
        "line": start.line,
        "column": start.column,
        "endLine": end.line,
        "endColumn": end.column,
    })
}
