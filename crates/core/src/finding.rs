//! A finding while it is put together, and before its fixes have been tried.

use driftlens_model::{Edit, Finding, FindingCode, Place, RuleId, Severity};

/// Edits that may make a finding go.
#[derive(Clone, Debug)]
pub(crate) struct Fix {
    pub(crate) title: String,
    pub(crate) edits: Vec<Edit>,
}

impl Fix {
    /// Gives nothing where there are no edits.
    pub(crate) fn new(title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Option<Self> {
        let edits = Vec::from_iter(edits);
        if edits.is_empty() { None } else { Some(Self { title: title.into(), edits }) }
    }
}

/// What a check says. The code is added by whoever ran the check.
#[derive(Clone, Debug)]
pub(crate) struct FindingBuilder {
    severity: Severity,
    place: Option<Place>,
    message: String,
    fails_check: bool,
    rules: Vec<RuleId>,
    fix: Option<Fix>,
}

/// Where a check puts what it finds.
pub(crate) type Findings = Vec<FindingBuilder>;

/// A finding, with the fix that is offered once it has been seen to work.
#[derive(Clone, Debug)]
pub(crate) struct PendingFinding {
    pub(crate) finding: Finding,
    pub(crate) untried_fix: Option<Fix>,
    /// How many findings it stands for. That is one, except for the one that sums up those which are not listed.
    pub(crate) count: usize,
}

pub(crate) fn finding(
    severity: Severity,
    place: impl Into<Option<Place>>,
    message: impl Into<String>,
) -> FindingBuilder {
    FindingBuilder {
        severity,
        place: place.into(),
        message: message.into(),
        fails_check: severity == Severity::Error,
        rules: Vec::new(),
        fix: None,
    }
}

/// Argo CD or the API server would refuse the input.
pub(crate) fn error(place: impl Into<Option<Place>>, message: impl Into<String>) -> FindingBuilder {
    finding(Severity::Error, place, message)
}

/// The input runs, and probably does not do what was meant.
pub(crate) fn warning(place: impl Into<Option<Place>>, message: impl Into<String>) -> FindingBuilder {
    finding(Severity::Warning, place, message)
}

pub(crate) fn note(place: impl Into<Option<Place>>, message: impl Into<String>) -> FindingBuilder {
    finding(Severity::Note, place, message)
}

impl FindingBuilder {
    pub(crate) fn about(mut self, rules: impl IntoIterator<Item = RuleId>) -> Self {
        self.rules.extend(rules);
        self
    }

    /// Makes `driftlens check` fail for it, as it does for every error.
    pub(crate) fn failing_check(self) -> Self {
        self.failing_check_if(true)
    }

    pub(crate) fn failing_check_if(mut self, fails: bool) -> Self {
        self.fails_check |= fails;
        self
    }

    /// Adds a fix to try, if there are edits.
    pub(crate) fn fix(self, title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        self.with_fix(Fix::new(title, edits))
    }

    pub(crate) fn with_fix(self, fix: Option<Fix>) -> Self {
        Self { fix, ..self }
    }

    pub(crate) fn finish(self, code: FindingCode) -> PendingFinding {
        let Self { severity, place, message, fails_check, rules, fix } = self;
        let finding = Finding { code, severity, message, place, fails_check, rules, fix: None, fix_title: None };
        PendingFinding { finding, untried_fix: fix, count: 1 }
    }
}
