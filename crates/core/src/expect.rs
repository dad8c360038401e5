//! Holds a report against what its scenario expects.

use driftlens_model::{Expectation, Report, Scenario};

use crate::words::code;

fn expectation(description: String, instead: Option<String>) -> Expectation {
    Expectation { description, met: instead.is_none(), instead }
}

pub(crate) fn judge(scenario: &Scenario, report: &Report) -> Vec<Expectation> {
    let (table, expect) = (&report.table, &scenario.expect);
    let cells = table.columns.iter().zip(table.combined.iter().zip(&table.combined_counts));
    let strings = cells.filter_map(|(column, (cell, count))| {
        let expected = column.expect?;
        let instead = (expected != *cell).then(|| format!("it is {}", cell.label(*count)));
        Some(expectation(format!("{} is {}", code(&column.text), expected.word()), instead))
    });
    let is_there = |wanted: &str| report.findings.iter().any(|finding| finding.code.as_str() == wanted);
    // A misspelt code is never found, and must not pass for a finding that is gone.
    let unknown = |wanted: &str| {
        wanted.parse::<driftlens_model::FindingCode>().is_err().then(|| "no finding has this code".to_owned())
    };
    let present = expect.findings.iter().map(|wanted| {
        let instead = unknown(wanted).or_else(|| (!is_there(wanted)).then(|| "there is none".into()));
        expectation(format!("there is a {} finding", code(wanted)), instead)
    });
    let absent = expect.no_findings.iter().map(|unwanted| {
        let instead = unknown(unwanted).or_else(|| is_there(unwanted).then(|| "there is one".into()));
        expectation(format!("there is no {} finding", code(unwanted)), instead)
    });
    let status = expect.status.map(|expected| {
        let instead = match &report.app {
            Some(app) => (app.status != expected).then(|| format!("it is {}", app.status)),
            None => Some("there is no desired to compare with".into()),
        };
        expectation(format!("the app is {expected}"), instead)
    });
    strings.chain(status).chain(present).chain(absent).collect()
}
