//! The analysis, as the checks ask about it.

use driftlens_manifest::Value;
use driftlens_model::RuleType;

use super::Draft;
use crate::{analysis::Analysis, compare::Difference, erase::Runner, rules::Rule, subject::Subject, sync::Written};

/// What a check looks at, and where it puts its findings.
pub(crate) struct Context<'a> {
    pub(super) analysis: &'a Analysis,
    pub(super) runner: &'a mut Runner,
    pub(super) findings: Vec<Draft>,
}

impl<'a> Context<'a> {
    /// The rules that the user wrote and that Argo CD runs.
    pub(super) fn rules(&self) -> impl Iterator<Item = &'a Rule> + use<'a> {
        self.analysis.settings.rules.iter().filter(|rule| !rule.is_built_in() && rule.unused.is_none())
    }

    /// Those of [`Context::rules`] that are of one type.
    pub(super) fn rules_of(&self, rule_type: RuleType) -> impl Iterator<Item = &'a Rule> + use<'a> {
        self.rules().filter(move |rule| rule.rule_type == rule_type)
    }

    /// Every difference between desired and live, hidden ones too.
    pub(super) fn differences(&self) -> impl Iterator<Item = (&'a Subject, &'a Difference)> + use<'a> {
        self.analysis.resources.iter().flat_map(|subject| {
            subject.verdict.iter().flat_map(|verdict| &verdict.differences).map(move |difference| (subject, difference))
        })
    }

    /// Every resource that a sync writes, and what comes of that.
    pub(super) fn writes(&self) -> impl Iterator<Item = (&'a Subject, &'a Written)> + use<'a> {
        self.analysis.resources.iter().filter_map(|subject| Some((subject, subject.written.as_ref()?)))
    }

    /// Some of the documents that a rule runs on: enough to explain it.
    pub(super) fn documents(&self, rule: &Rule) -> Vec<&'a Value> {
        self.analysis.effects(rule).map(|(copy, _)| &copy.manifest.value).take(16).collect()
    }

    /// Whether a rule, run alone, changes any document.
    pub(super) fn finds_something(&self, rule: &Rule) -> bool {
        self.analysis
            .effects(rule)
            .any(|(_, effect)| !effect.alone.removed.is_empty() || !effect.alone.rewritten.is_empty())
    }
}
