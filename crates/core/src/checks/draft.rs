//! How a check puts a finding together.

use driftlens_model::{Edit, Finding, Place, RuleType, Severity};

use crate::{
    rules::{Rule, edit},
    words::code,
};

/// A finding whose fixes have not been tried yet.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub(crate) finding: Finding,
    /// Each with its title, the best first.
    pub(super) candidates: Vec<(String, Vec<Edit>)>,
}

impl Draft {
    pub(super) fn new(
        code: driftlens_model::FindingCode,
        severity: Severity,
        place: impl Into<Option<Place>>,
        message: impl Into<String>,
    ) -> Self {
        let (code, place, message) = (code, place.into(), message.into());
        Self {
            finding: Finding {
                code,
                severity,
                message,
                place,
                fails_check: severity == Severity::Error,
                rules: Vec::new(),
                fix: None,
                fix_title: None,
            },
            candidates: Vec::new(),
        }
    }

    /// A finding at a rule's text.
    pub(super) fn at_rule(
        code: driftlens_model::FindingCode,
        severity: Severity,
        rule: &Rule,
        message: impl Into<String>,
    ) -> Self {
        Self::new(code, severity, rule.place(), message).about([rule])
    }

    pub(super) fn about<'a>(mut self, rules: impl IntoIterator<Item = &'a Rule>) -> Self {
        self.finding.rules.extend(rules.into_iter().map(|rule| rule.id));
        self
    }

    /// Adds the fix that puts another pointer or expression in a rule's place.
    pub(super) fn fix_rule(self, rule: &Rule, replacement: Option<(RuleType, String)>) -> Self {
        match replacement.filter(|(rule_type, text)| (*rule_type, text.as_str()) != (rule.rule_type, &*rule.text)) {
            Some((rule_type, text)) => {
                let verb = if rule_type == rule.rule_type {
                    "Write"
                } else if rule_type == RuleType::JsonPointer {
                    "Use the pointer"
                } else {
                    "Use jq:"
                };
                self.fix(format!("{verb} {}", code(&text)), edit::replace(rule, rule_type, &text).unwrap_or_default())
            }
            None => self,
        }
    }

    /// Adds a fix to try, if there are edits.
    pub(super) fn fix(mut self, title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        self.candidates.extend(Some((title.into(), Vec::from_iter(edits))).filter(|(_, edits)| !edits.is_empty()));
        self
    }
}
