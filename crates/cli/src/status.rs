//! How a run ends.

use serde::Serialize;

/// Each value is the exit status of the process. The worst sorts last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum ExitStatus {
    /// All is as expected.
    #[default]
    Passed = 0,
    /// The input was understood, and something in it is wrong.
    Failed = 1,
    /// The input could not be used, or does not decide the answer.
    Unusable = 2,
}
