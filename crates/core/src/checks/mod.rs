//! Findings. Each code has one file, whose opening comment is its entry in `docs/findings.md`, example included.
//!
//! Some checks look at the finished analysis, and are listed in [`CHECKS`]. The others are called by a reader, at the
//! moment when it meets the fault.

mod fixes;
mod rewrite;

pub(crate) mod duplicate_key;
pub(crate) mod erases_whole_resource;
pub(crate) mod input_limit;
pub(crate) mod jq_does_not_compile;
pub(crate) mod jq_timeout;
pub(crate) mod jq_unsupported;
pub(crate) mod not_a_manifest;
pub(crate) mod not_rules;
pub(crate) mod paste_repaired;
pub(crate) mod refused_setting;
pub(crate) mod several_applications;
pub(crate) mod unknown_key;
pub(crate) mod unreadable_yaml;
pub(crate) mod unrendered_template;

use driftlens_model::{Edit, Finding, Input, Place, Severity};

pub(crate) use self::fixes::verify_fixes;
use crate::{analysis::Analysis, erase::Runner, rules::Rule};

/// Every code that a finding can have.
pub(crate) const CODES: &[&str] = &[
    duplicate_key::CODE,
    erases_whole_resource::CODE,
    input_limit::CODE,
    jq_does_not_compile::CODE,
    jq_timeout::CODE,
    jq_unsupported::CODE,
    not_a_manifest::CODE,
    not_rules::CODE,
    paste_repaired::CODE,
    refused_setting::CODE,
    several_applications::CODE,
    unknown_key::CODE,
    unreadable_yaml::CODE,
    unrendered_template::CODE,
];

const CHECKS: &[fn(&mut Context<'_>)] = &[
    erases_whole_resource::check,
    jq_does_not_compile::check,
    jq_timeout::check,
    jq_unsupported::check,
    unknown_key::check,
];

/// How many findings of one code a report lists. One more says how many are left out.
const MOST_OF_A_CODE: usize = 100;

/// A finding whose fixes have not been tried yet.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub(crate) finding: Finding,
    /// Each with its title, the best first.
    candidates: Vec<(String, Vec<Edit>)>,
}

impl Draft {
    fn new(code: &str, severity: Severity, place: impl Into<Option<Place>>, message: impl Into<String>) -> Self {
        let (code, place, message) = (code.into(), place.into(), message.into());
        Self {
            finding: Finding { code, severity, message, place, rules: Vec::new(), fix: None, fix_title: None },
            candidates: Vec::new(),
        }
    }

    /// A finding at a rule's text.
    fn at_rule(code: &str, severity: Severity, rule: &Rule, message: impl Into<String>) -> Self {
        Self::new(code, severity, rule.place(), message).about([rule])
    }

    fn about<'a>(mut self, rules: impl IntoIterator<Item = &'a Rule>) -> Self {
        self.finding.rules.extend(rules.into_iter().map(|rule| rule.id));
        self
    }

    /// Adds a fix to try, if there are edits.
    fn fix(mut self, title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        self.candidates.extend(Some((title.into(), Vec::from_iter(edits))).filter(|(_, edits)| !edits.is_empty()));
        self
    }
}

/// What a check looks at, and where it puts its findings.
pub(crate) struct Context<'a> {
    analysis: &'a Analysis<'a>,
    runner: &'a mut Runner,
    findings: Vec<Draft>,
}

impl<'a> Context<'a> {
    /// The rules that the user wrote and that Argo CD runs.
    fn rules(&self) -> impl Iterator<Item = &'a Rule> + use<'a> {
        self.analysis.settings.rules.iter().filter(|rule| !rule.is_built_in() && rule.unused.is_none())
    }
}

/// All findings, most serious first, then in the order of the text.
pub(crate) fn run(analysis: &Analysis<'_>, runner: &mut Runner) -> Vec<Draft> {
    let mut findings = analysis.settings.findings.clone();
    for input in Input::ALL {
        findings.extend_from_slice(&analysis.input(input).findings);
        if input != Input::Rules {
            findings.extend_from_slice(&analysis.input(input).manifests().findings);
        }
    }
    let mut context = Context { analysis, runner, findings };
    CHECKS.iter().for_each(|check| check(&mut context));
    let mut findings = context.findings;
    let order = |draft: &Draft| (draft.finding.severity, draft.finding.place.is_none(), draft.finding.place);
    findings.sort_by(|left, right| left.finding.code.cmp(&right.finding.code).then(order(left).cmp(&order(right))));
    let mut findings: Vec<_> =
        findings.chunk_by(|left, right| left.finding.code == right.finding.code).flat_map(shorten).collect();
    findings.sort_by_key(order);
    findings
}

fn shorten(of_one_code: &[Draft]) -> Vec<Draft> {
    let (listed, rest) = of_one_code.split_at(of_one_code.len().min(MOST_OF_A_CODE));
    let summary = rest.first().map(|Draft { finding, .. }| {
        let message = format!(
            "From here on there are {} more findings like this one, past the limit of {MOST_OF_A_CODE}.",
            rest.len()
        );
        Draft::new(&finding.code, finding.severity, finding.place, message)
    });
    listed.iter().cloned().chain(summary).collect()
}
