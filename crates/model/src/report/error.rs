//! The errors in a scenario's output.

use serde::{Deserialize, Serialize};

use crate::{Cure, Place};

/// One error of a sync or a comparison. A message that joins several gives one for each.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ExplainedError {
    /// What sort of error it is, such as `immutable-field`, or `unknown`.
    pub code: String,
    /// The error on one line, without the middle of a long one.
    pub text: String,
    /// Where it starts.
    pub place: Place,
    /// The index of the resource that it names. One that only the output names has the same as a diagnosis.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resource: Option<usize>,
    /// What it means, as sentences with code between backticks.
    pub explanation: String,
    /// The recommended one first. None has been run.
    pub cures: Vec<Cure>,
}
