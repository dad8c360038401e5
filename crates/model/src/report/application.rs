//! The Applications that an ApplicationSet makes.

use serde::{Deserialize, Serialize};

use crate::DiffRow;

/// One Application of an ApplicationSet, after its templatePatch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct GeneratedApplication {
    /// Its name. A scenario's `application` chooses it by this.
    pub name: String,
    /// Its `metadata`.
    pub metadata: serde_json::Value,
    /// Its `spec`.
    pub spec: serde_json::Value,
    /// The parameters that it was made from, as YAML.
    pub parameters: String,
    /// What the templatePatch changed, as sentences with code between backticks.
    pub patch_changes: Vec<String>,
    /// Whether its rules and options are the ones that the rest of the report follows.
    pub is_in_use: bool,
    /// The whole of it as YAML, if it is in use.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub manifest: Option<String>,
    /// Before the patch on the left, and after it on the right, if it is in use.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rows: Option<Vec<DiffRow>>,
}
