//! Holds a report against what its scenario expects.

use std::collections::BTreeMap;

use driftlens_model::{Count, Expectation, FindingCode, Report, SyncStatus, Table};

use crate::{
    checks,
    checks::Scope,
    erase::{table, table::MAX_COLUMNS},
    read::App,
    support::words::{code, list},
};

/// What expectations are held against, for some Applications that all give the same.
pub(crate) struct ApplicationAnswer {
    pub(crate) names: Vec<String>,
    /// Nothing, where these are the Application in use and those like it.
    pub(crate) table: Option<Table>,
    /// Nothing there too, and where the status is that of the Application in use alone.
    pub(crate) status: Option<SyncStatus>,
}

pub(crate) fn expectation(description: String, instead: Option<String>) -> Expectation {
    Expectation { description, met: instead.is_none(), instead }
}

/// What is so in place of what was expected. Where Applications differ in that, it names them.
fn instead(
    own: Option<String>,
    answers: &[ApplicationAnswer],
    of_answer: impl Fn(&ApplicationAnswer) -> Option<String>,
) -> Option<String> {
    let mut names_by_result = BTreeMap::<Option<String>, Vec<String>>::new();
    for answer in answers {
        names_by_result.entry(of_answer(answer)).or_default().extend(answer.names.iter().map(code));
    }
    if names_by_result.len() <= 1 {
        return own;
    }
    let failing =
        names_by_result.into_iter().filter_map(|(result, names)| Some(format!("{} for {}", result?, list(names))));
    Some(Vec::from_iter(failing).join(", and "))
}

pub(super) fn judge(app: &App, report: &Report, answers: &[ApplicationAnswer]) -> Vec<Expectation> {
    let scenario = &app.inputs.scenario;
    let mut expectations = Vec::new();
    for (index, column) in table::given_columns(scenario).enumerate() {
        let Some(expected) = column.expect else { continue };
        let in_table = |table: &Table| match table.combined.get(index) {
            Some(cell) if *cell == expected => None,
            Some(cell) => Some(format!(
                "it is {}",
                cell.label(table.combined_counts.get(index).copied().unwrap_or(Count::default()))
            )),
            None => Some(format!("it is past the limit of {MAX_COLUMNS} strings, and was not looked for")),
        };
        let instead = instead(in_table(&report.table), answers, |answer| {
            in_table(answer.table.as_ref().unwrap_or(&report.table))
        });
        expectations.push(expectation(format!("{} is {}", code(&column.text), expected.word()), instead));
    }
    for expected in
        scenario.strings.iter().filter(|probe| probe.text.trim().is_empty()).filter_map(|probe| probe.expect)
    {
        expectations.push(expectation(
            format!("an empty string is {}", expected.word()),
            Some("there is nothing to look for".into()),
        ));
    }
    if let Some(expected) = scenario.expect.status {
        let own = report.app.as_ref().map(|app| app.status);
        let compare = |status: Option<SyncStatus>| match status {
            Some(status) => (status != expected).then(|| format!("it is {status}")),
            None => Some("there is no desired to compare with".into()),
        };
        let instead = instead(compare(own), answers, |answer| compare(answer.status.or(own)));
        expectations.push(expectation(format!("the app is {expected}"), instead));
    }
    for wanted in &scenario.expect.findings {
        expectations
            .push(expectation(format!("there is a {} finding", code(wanted)), unless_found(wanted, true, app, report)));
    }
    for unwanted in &scenario.expect.no_findings {
        expectations.push(expectation(
            format!("there is no {} finding", code(unwanted)),
            unless_found(unwanted, false, app, report),
        ));
    }
    expectations
}

/// A misspelt code is never found, and neither is one whose check has nothing to look at. That must not pass.
fn unless_found(written: &str, is_wanted: bool, app: &App, report: &Report) -> Option<String> {
    let Ok(finding_code) = written.parse::<FindingCode>() else { return Some("no finding has this code".into()) };
    let is_there = report.findings.iter().any(|finding| finding.code == finding_code);
    let instead = match checks::scope(finding_code) {
        _ if is_there && is_wanted => return None,
        _ if is_there => "there is one",
        _ if is_wanted => "there is none",
        Scope::Erasing | Scope::Sync if app.resources.is_empty() => "there is no manifest to look in",
        Scope::Sync if !app.inputs.has_desired() => "there is no desired to look in",
        _ => return None,
    };
    Some(instead.into())
}
