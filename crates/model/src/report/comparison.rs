//! Desired against live: Argo CD's verdict, and the differences behind it.
//!
//! Every sentence here is plain text with code between backticks.

use serde::{Deserialize, Serialize};

use crate::{Diagnosis, Place, RuleId, SyncStatus};

/// The verdict on the whole app. A report has one as soon as there is desired text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct AppStatus {
    /// With the rules.
    pub status: SyncStatus,
    /// With Argo CD's built-in rules only.
    pub status_without_rules: SyncStatus,
    /// Why the status is Unknown, and what to paste.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unknown_because: Option<String>,
    /// What was assumed for all resources, as sentences.
    pub assumptions: Vec<String>,
}

/// The three ways in which Argo CD predicts what a sync would make of the live object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Strategy {
    /// The default: a merge of the last-applied copy, desired and live.
    ThreeWay,
    /// What `ServerSideApply=true` turns on: a merge by field ownership, in the controller.
    StructuredMerge,
    /// A dry run of a server-side apply.
    ServerSide,
}

impl Strategy {
    /// All three.
    pub const ALL: [Self; 3] = [Self::ThreeWay, Self::StructuredMerge, Self::ServerSide];

    /// Its name in a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::ThreeWay => "three-way diff",
            Self::StructuredMerge => "structured-merge diff",
            Self::ServerSide => "server-side diff",
        }
    }
}

/// How a resource takes part in the comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ResourceRole {
    /// Git and the cluster both have it.
    Compared,
    /// Only Git has it.
    Missing,
    /// Only the cluster has it, and it belongs to the app.
    Extraneous,
    /// It is a hook.
    Hook,
    /// Its hook annotation says Skip.
    Skipped,
    /// Argo CD does not look at its kind.
    Excluded,
    /// Only the cluster has it, and it is not the app's, or something else owns it.
    Untracked,
    /// Git has it again further down, and the later one counts.
    Repeated,
}

impl ResourceRole {
    /// A word for a badge.
    pub fn word(self) -> &'static str {
        match self {
            Self::Compared => "compared",
            Self::Missing => "missing",
            Self::Extraneous => "extraneous",
            Self::Hook => "hook",
            Self::Skipped => "skipped",
            Self::Excluded => "excluded",
            Self::Untracked => "not the app's",
            Self::Repeated => "repeated",
        }
    }
}

/// The verdict on one resource.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    /// How it takes part.
    pub standing: ResourceRole,
    /// The strategy that Argo CD would choose.
    pub strategy: Strategy,
    /// Why that one, and how it works on this kind, as a sentence.
    pub strategy_because: String,
    /// With the rules. Hooks and the like have none.
    pub status: Option<SyncStatus>,
    /// With Argo CD's built-in rules only.
    pub status_without_rules: Option<SyncStatus>,
    /// Why it is Unknown, or what its standing means.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// What was assumed for this resource, as sentences.
    pub assumptions: Vec<String>,
    /// Those that remain, then those that rules hide. Of very many, only the first.
    pub differences: Vec<Difference>,
    /// Why it is not Synced, cause by cause. What a rule hides has none.
    #[serde(default)]
    pub diagnoses: Vec<Diagnosis>,
    /// What the other strategies would say, with the rules. Needs [`Parts::verdict`](crate::Parts).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub alternatives: Vec<Alternative>,
    /// Live on the left and the prediction on the right, hidden differences too. Needs [`Parts::focus`](crate::Parts).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rows: Option<Vec<DiffRow>>,
    /// The left side of Argo CD's own diff. Needs [`Parts::documents`](crate::Parts).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub normalized_live: Option<serde_json::Value>,
    /// The right side of Argo CD's own diff. Needs [`Parts::documents`](crate::Parts).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub predicted_live: Option<serde_json::Value>,
}

/// Another strategy's verdict.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Alternative {
    /// The strategy.
    pub strategy: Strategy,
    /// Its verdict.
    pub status: SyncStatus,
    /// How to switch to it, as a sentence.
    pub how: String,
}

/// One place where the live object is not what it would become.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Difference {
    /// The field, with list items by their key, such as `spec.containers[app].image`.
    pub field: String,
    /// Its live value in short, unless live lacks it.
    pub live: Option<String>,
    /// What it would become, in short, unless it would go.
    pub predicted: Option<String>,
    /// What sort of difference it is.
    pub nature: Nature,
    /// The field managers that own the live value.
    pub writers: Vec<String>,
    /// The rules that hide it. None, if it remains.
    pub hidden_by: Vec<RuleId>,
    /// Whether it decides what runs, or with what rights.
    pub critical: bool,
    /// The field in the live text, or the nearest thing around it.
    pub live_place: Option<Place>,
    /// The field in the desired text, or the nearest thing around it.
    pub desired_place: Option<Place>,
}

/// What is behind a difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Nature {
    /// The value really differs.
    Change,
    /// A list has the same items in another order.
    Order,
    /// The cluster filled in a default that Git does not state.
    Default,
    /// Git does not state it, and it may be a default. The kind's definition would tell.
    LikelyDefault,
    /// The same amount in another spelling, or empty against absent.
    Respelling,
    /// Argo CD's own tracking annotation or label.
    Tracking,
    /// The two sides agree, and a rule that erases on one side only sets them apart.
    MadeByRule,
}

impl Nature {
    /// A label of a few words.
    pub fn label(self) -> &'static str {
        match self {
            Self::Change => "real change",
            Self::Order => "other order",
            Self::Default => "default",
            Self::LikelyDefault => "probably a default",
            Self::Respelling => "respelling",
            Self::Tracking => "Argo CD's tracking",
            Self::MadeByRule => "made by a rule",
        }
    }
}

/// One row of a side-by-side diff.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct DiffRow {
    /// The old line, in pieces. None, where only the new side has a line.
    pub left: Vec<Piece>,
    /// The new line, in pieces. None, where only the old side has a line.
    pub right: Vec<Piece>,
    /// Whether the two differ.
    pub changed: bool,
    /// The index of the difference that a changed row belongs to.
    pub difference: Option<usize>,
    /// How many unchanged lines this row stands for, if it has no text of its own.
    pub skipped: usize,
}

/// Part of a line of a diff.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Piece {
    /// Its text.
    pub text: String,
    /// Whether these are the words that differ.
    pub emphasized: bool,
}

/// Lines of a live manifest, and who owns them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Managed {
    /// A field, with all that is below it.
    pub place: Place,
    /// Its field managers.
    pub managers: Vec<String>,
}
