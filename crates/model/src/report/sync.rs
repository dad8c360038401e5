//! What a sync would do to one resource.
//!
//! Every sentence here is plain text with code between backticks.

use serde::{Deserialize, Serialize};

use crate::{Cure, DiffRow, Difference, SyncStatus};

/// How many bytes an object's annotations may have together.
pub const ANNOTATION_LIMIT: usize = 262_144;

/// From this many bytes on, 80% of the limit, annotations are worth a warning.
pub const ANNOTATION_WARNING: usize = ANNOTATION_LIMIT / 5 * 4;

/// How Argo CD writes a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ApplyMethod {
    /// `kubectl apply`, the default.
    ClientSide,
    /// `kubectl apply --server-side --force-conflicts`.
    ServerSide,
    /// `kubectl replace`, or `kubectl create` for a new resource.
    Replace,
}

impl ApplyMethod {
    /// All three.
    pub const ALL: [Self; 3] = [Self::ClientSide, Self::ServerSide, Self::Replace];

    /// Its name in a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::ClientSide => "client-side apply",
            Self::ServerSide => "server-side apply",
            Self::Replace => "replace",
        }
    }
}

/// What becomes of a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Action {
    /// It is not live, and is made.
    Create,
    /// It changes.
    Update,
    /// It is written, and stays as it is.
    Unchanged,
    /// It is deleted and made anew.
    Recreate,
    /// It is not written, since it is Synced and `ApplyOutOfSyncOnly=true` is set.
    Skip,
    /// The API server refuses it, and the sync fails.
    Fail,
    /// What would be written is not known.
    Unknown,
}

impl Action {
    /// A word for a badge.
    pub fn word(self) -> &'static str {
        match self {
            Self::Create => "created",
            Self::Update => "changed",
            Self::Unchanged => "unchanged",
            Self::Recreate => "deleted and recreated",
            Self::Skip => "not applied",
            Self::Fail => "refused",
            Self::Unknown => "unknown",
        }
    }
}

/// A sync of one resource that Git has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SyncResult {
    /// The write that Argo CD would make.
    #[serde(flatten)]
    pub write: Write,
    /// Which setting chooses the method, as a sentence.
    pub method_because: String,
    /// The size of its annotations afterwards, with the last-applied copy where the method writes one.
    pub annotation_bytes: usize,
    /// Whether that is within [`ANNOTATION_LIMIT`].
    pub fits: bool,
    /// The fields that server-side apply takes from other managers, since Argo CD always forces conflicts.
    pub taken: Vec<Taken>,
    /// What else happens, such as a migration of ownership, as sentences.
    pub notes: Vec<String>,
    /// Ways to get under the limit, from [`ANNOTATION_WARNING`] on. Needs [`Parts::sync`](crate::Parts).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub size_cures: Vec<Cure>,
    /// Each method with and without RespectIgnoreDifferences. Needs [`Parts::sync`](crate::Parts) and `focus`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub variants: Vec<Write>,
    /// The live object afterwards, unless the sync fails. Needs [`Parts::documents`](crate::Parts).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<serde_json::Value>,
}

/// One way to write a resource, and what comes of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Write {
    /// How it is written.
    pub method: ApplyMethod,
    /// Whether `RespectIgnoreDifferences=true` is set.
    pub respects_ignore_differences: bool,
    /// What becomes of the resource.
    pub action: Action,
    /// Why it is refused or unknown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<String>,
    /// Why no option on the Application can choose this method, as a sentence: the resource's own annotation wins.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub overruled_by: Option<String>,
    /// What changes in the live object. `hidden_by` names the rules that keep such a change out of the diff.
    pub changes: Vec<Difference>,
    /// The verdict of the next diff. Needs [`Parts::sync`](crate::Parts).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_status: Option<SyncStatus>,
    /// Live before on the left, and after on the right. Needs [`Parts::sync`](crate::Parts) and `focus`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rows: Option<Vec<DiffRow>>,
}

/// A field that changes its owner.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Taken {
    /// The manager that loses it.
    pub manager: String,
    /// The field, as in a [`Difference`].
    pub field: String,
}
