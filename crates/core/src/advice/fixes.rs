//! No fix is offered before it has been made, in a copy of the scenario, and has done away with its finding.

use std::iter::repeat_n;

use driftlens_model::{Edit, Finding, FindingCode as Code, Severity};

use super::Trials;
use crate::{
    checks::Analysis,
    finding::{Fix, PendingFinding},
};

/// Each try is an evaluation, so one scenario gets only so many.
const MOST_TRIES: usize = 40;

/// An evaluation costs as much as it has rules. Past a hundred rules there are fewer tries, down to [`FEWEST_TRIES`].
const MOST_RULES_TRIED: usize = 100 * MOST_TRIES;
const FEWEST_TRIES: usize = 5;

/// Findings that say a rule still does not work. A fix must not trade its own finding for one of these.
const STILL_BROKEN: [Code; 9] = [
    Code::ErasesWholeResource,
    Code::JqDoesNotCompile,
    Code::JqFailsSilently,
    Code::JqTimeout,
    Code::KeyAlreadyErased,
    Code::PathNotFound,
    Code::PointerMalformed,
    Code::PointerWildcard,
    Code::UnreadableYaml,
];

/// The code and severity of each finding of a scenario.
type Summary = Vec<(Code, Severity)>;

fn summary(findings: &[PendingFinding]) -> Summary {
    findings
        .iter()
        .flat_map(|pending| repeat_n((pending.finding.code, pending.finding.severity), pending.count))
        .collect()
}

/// A scenario's findings, and the fixes that have been tried so far. Findings often share a fix.
pub(crate) struct FixTrials {
    findings: Vec<PendingFinding>,
    tried: Vec<(Vec<Edit>, Summary)>,
}

impl FixTrials {
    pub(crate) fn new(findings: Vec<PendingFinding>) -> Self {
        Self { findings, tried: Vec::new() }
    }

    fn result_of(&self, fix: &Fix) -> Option<&Summary> {
        self.tried.iter().find(|(edits, _)| *edits == fix.edits).map(|(_, after)| after)
    }

    /// Tries one more fix, and says whether there was one.
    pub(crate) fn try_next(&mut self, analysis: &Analysis, trials: &dyn Trials) -> bool {
        let tries = (MOST_RULES_TRIED / analysis.app().settings.rules.len().max(1)).clamp(FEWEST_TRIES, MOST_TRIES);
        let mut fixes = self.findings.iter().filter_map(|pending| pending.untried_fix.as_ref()).take(tries);
        let Some(fix) = fixes.find(|fix| self.result_of(fix).is_none()) else { return false };
        self.tried.push((fix.edits.clone(), summary(&trials.check_edited(analysis, &fix.edits))));
        true
    }

    pub(crate) fn without_fixes(&self) -> Vec<Finding> {
        self.findings.iter().map(|pending| pending.finding.clone()).collect()
    }

    /// The findings, each with its fix if that was tried, made it go and broke nothing.
    pub(crate) fn with_fixes(&self) -> Vec<Finding> {
        let before = summary(&self.findings);
        let finish = |pending: &PendingFinding| match &pending.untried_fix {
            Some(fix) if self.result_of(fix).is_some_and(|after| works(&pending.finding, &before, after)) => {
                Finding { fix: Some(fix.edits.clone()), fix_title: Some(fix.title.clone()), ..pending.finding.clone() }
            }
            _ => pending.finding.clone(),
        };
        self.findings.iter().map(finish).collect()
    }
}

fn works(finding: &Finding, before: &Summary, after: &Summary) -> bool {
    let own = (finding.code, finding.severity);
    let is_broken = |(code, severity): &(Code, Severity)| STILL_BROKEN.contains(code) && *severity != Severity::Note;
    let same = |findings: &Summary| findings.iter().filter(|other| **other == own).count();
    let errors = |findings: &Summary| findings.iter().filter(|(_, severity)| *severity == Severity::Error).count();
    let broken = |findings: &Summary| findings.iter().filter(|other| is_broken(other)).count();
    // A fix to a key or a selector brings rules to life, and their own faults are not the fix's.
    let rewrites_rule = STILL_BROKEN.contains(&finding.code) || finding.code == Code::ListPosition;
    same(after) < same(before)
        && errors(after) <= errors(before)
        && (!rewrites_rule || broken(after) + usize::from(is_broken(&own)) <= broken(before))
}
