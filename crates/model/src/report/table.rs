//! The truth table: which rule erases which string.

use serde::{Deserialize, Serialize};

use crate::{Place, RuleId};

/// Rules down, strings across.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Table {
    /// The strings.
    pub columns: Vec<Column>,
    /// Each rule of ignoreDifferences, run alone. The built-in ones come last.
    pub rows: Vec<Row>,
    /// All rules together, in Argo CD's order.
    pub combined: Vec<Cell>,
    /// The counts behind `combined`.
    pub combined_counts: Vec<Count>,
    /// Why cells of `combined` are unknown, where any is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unknown_because: Option<String>,
}

/// A string that is looked for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Column {
    /// The string.
    pub text: String,
    /// The index of its item in the scenario's `strings`. A column that the engine proposed has none.
    pub probe: Option<usize>,
    /// What the scenario expects of `combined`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expect: Option<Cell>,
    /// Where the string is. Of very many places only the first are listed; the counts take in all.
    pub places: Vec<Place>,
}

/// One rule, run alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Row {
    /// The rule.
    pub rule: RuleId,
    /// Its own text.
    pub path: String,
    /// What it does with each string.
    pub cells: Vec<Cell>,
    /// The counts behind `cells`.
    pub counts: Vec<Count>,
    /// Why cells are unknown, where any is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unknown_because: Option<String>,
}

/// What becomes of a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Cell {
    /// Every place that has it is erased.
    Erased,
    /// Some are.
    Partly,
    /// None is.
    Kept,
    /// It is not in the manifest. This never passes for kept: a typo must not look safe.
    Absent,
    /// An input is missing, or one of the engine's limits stopped a rule.
    Unknown,
}

impl Cell {
    /// The word for it, as in a report.
    pub fn word(self) -> &'static str {
        match self {
            Self::Erased => "erased",
            Self::Partly => "partly",
            Self::Kept => "kept",
            Self::Absent => "absent",
            Self::Unknown => "unknown",
        }
    }

    /// The word, with how many of how many places where only some are erased.
    pub fn label(self, count: Count) -> String {
        match self {
            Self::Partly => format!("partly ({} of {})", count.erased, count.total),
            _ => self.word().to_owned(),
        }
    }
}

/// How many of a string's places are erased.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Count {
    /// The places that are erased.
    pub erased: u32,
    /// The places that have the string.
    pub total: u32,
}
