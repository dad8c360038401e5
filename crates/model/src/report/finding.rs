//! Findings: what is wrong with the inputs, or worth knowing about them.

use serde::{Deserialize, Serialize};

use crate::{Edit, FindingCode, Place, RuleId};

/// How much a finding matters. The most serious sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Severity {
    /// Argo CD or the API server would refuse the input.
    Error,
    /// It runs, and probably does not do what was meant.
    Warning,
    /// Anything else.
    Note,
}

impl Severity {
    /// The word for it, as in a report.
    pub fn word(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

/// One thing that is wrong or worth knowing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    /// The check's name, such as `pointer-wildcard`.
    pub code: FindingCode,
    /// How much it matters.
    pub severity: Severity,
    /// What happens and what to write instead. Plain text, with code between backticks.
    pub message: String,
    /// Where it is, unless it is about the scenario as a whole.
    pub place: Option<Place>,
    /// Whether `driftlens check` fails for it with no option set: it is an error, or it says that a rule hides a
    /// critical field or can never work, or that the scenario checks less than it seems to. False where the scenario
    /// expects it.
    #[serde(default)]
    pub fails_check: bool,
    /// The rules that it is about.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<RuleId>,
    /// Edits that make the finding go.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<Vec<Edit>>,
    /// What the fix does, as a button's label.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix_title: Option<String>,
}
