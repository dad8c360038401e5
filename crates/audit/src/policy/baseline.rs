//! The problems that a repository had when it took up auditing. They are known by what they say, not by their line.

use std::collections::BTreeMap;

use driftlens_model::audit::{Accepted, AuditFinding, AuditPlace, AuditReport, Level, RuleRow};
use serde::{Deserialize, Serialize};

use super::UNCHECKED_RULES;

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Problem {
    file: String,
    code: String,
    /// A rule with its selector, or a finding's message without its numbers.
    subject: String,
}

#[derive(Serialize, Deserialize)]
struct StoredProblem {
    #[serde(flatten)]
    problem: Problem,
    count: usize,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    problems: Vec<StoredProblem>,
}

/// Why a text is no baseline.
#[derive(Debug, thiserror::Error)]
pub enum BaselineError {
    /// It is not the JSON that [`Baseline::to_json`] writes.
    #[error("this is no baseline: {0}")]
    Malformed(#[from] serde_json::Error),
    /// A later release wrote it.
    #[error("this baseline has version {0}, and this release reads version {VERSION}")]
    Version(u32),
}

/// How often each file has each problem.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Baseline(BTreeMap<Problem, usize>);

fn of_rule(row: &RuleRow) -> (String, String) {
    (row.verdict.to_string(), format!("{}: {}", row.selector, row.text))
}

/// Sizes and the numbers of rules change with edits that have nothing to do with the finding.
fn of_finding(finding: &AuditFinding) -> (String, String) {
    (finding.code.clone(), finding.message.replace(|character: char| character.is_ascii_digit(), ""))
}

fn problem(file: &str, (code, subject): (String, String)) -> Problem {
    Problem { file: file.into(), code, subject }
}

fn of_skipped(file: &str) -> Problem {
    problem(file, (UNCHECKED_RULES.into(), String::new()))
}

impl Baseline {
    /// Everything in a report that is at `warn` or `deny`.
    pub fn of(report: &AuditReport) -> Self {
        let of_rules = report.rules.iter().map(|row| (of_rule(row), &row.places));
        let of_findings = report.findings.iter().map(|finding| (of_finding(finding), &finding.places));
        let mut counts = BTreeMap::new();
        for (what, places) in of_rules.chain(of_findings) {
            for place in places.iter().filter(|place| place.level != Level::Allow) {
                *counts.entry(problem(&place.file, what.clone())).or_default() += 1;
            }
        }
        counts.extend(
            report
                .skipped
                .iter()
                .filter(|skipped| skipped.level != Level::Allow)
                .map(|skipped| (of_skipped(&skipped.file), 1)),
        );
        Self(counts)
    }

    /// Reads what [`Baseline::to_json`] wrote.
    ///
    /// # Errors
    ///
    /// If it is anything else.
    pub fn read(json: &str) -> Result<Self, BaselineError> {
        let stored: Stored = serde_json::from_str(json)?;
        if stored.version != VERSION {
            return Err(BaselineError::Version(stored.version));
        }
        Ok(Self(stored.problems.into_iter().map(|stored| (stored.problem, stored.count)).collect()))
    }

    /// Sorted and indented, so that it makes small diffs.
    pub fn to_json(&self) -> String {
        let problems = self.0.iter().map(|(problem, count)| StoredProblem { problem: problem.clone(), count: *count });
        serde_json::to_string_pretty(&Stored { version: VERSION, problems: problems.collect() }).unwrap_or_default()
            + "\n"
    }

    /// Accepts in a report what this has, and puts the rest first. Gives how many of its problems are gone.
    pub fn apply(&self, report: &mut AuditReport) -> usize {
        let mut left = self.0.clone();
        let mut take = |problem: Problem| match left.get_mut(&problem) {
            Some(count) if *count > 0 => {
                *count -= 1;
                true
            }
            _ => false,
        };
        let of_rules = report.rules.iter_mut().map(|row| (of_rule(row), &mut row.places));
        let of_findings = report.findings.iter_mut().map(|finding| (of_finding(finding), &mut finding.places));
        for (what, places) in of_rules.chain(of_findings) {
            for place in places.iter_mut().filter(|place| place.level != Level::Allow) {
                if take(problem(&place.file, what.clone())) {
                    *place = AuditPlace { level: Level::Allow, accepted: Some(Accepted::Baseline), ..place.clone() };
                }
            }
        }
        for skipped in &mut report.skipped {
            if skipped.level != Level::Allow && take(of_skipped(&skipped.file)) {
                skipped.level = Level::Allow;
            }
        }
        sort_rules(report);
        report.findings.sort_by_key(AuditFinding::level);
        report.skipped.sort_by_key(|skipped| skipped.level);
        left.values().sum()
    }
}

/// The indices in `newly_hidden` follow their rows.
fn sort_rules(report: &mut AuditReport) {
    let mut rows = Vec::from_iter(std::mem::take(&mut report.rules).into_iter().enumerate());
    rows.sort_by_key(|(_, row)| (row.level(), row.verdict));
    let new_index = BTreeMap::from_iter(rows.iter().enumerate().map(|(new, (old, _))| (*old, new)));
    for hidden in report.newly_hidden.iter_mut().flatten() {
        hidden.rule = new_index[&hidden.rule];
    }
    report.rules = rows.into_iter().map(|(_, row)| row).collect();
}
