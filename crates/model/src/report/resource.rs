//! Resources, and what the rules erase from them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Comparison, Managed, Place, RuleId, SyncResult};

/// One resource, as Git holds it, as the cluster holds it, or both.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Resource {
    /// The API group. Empty for the core group.
    pub group: String,
    /// The kind.
    pub kind: String,
    /// The namespace. Empty where there is none.
    pub namespace: String,
    /// The name.
    pub name: String,
    /// What the API server makes a name from, for a resource that has none.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub generate_name: String,
    /// The cluster's copy.
    pub live: Option<Side>,
    /// Git's copy.
    pub desired: Option<Side>,
    /// Whether it is in sync. Every resource has this as soon as there is desired text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub comparison: Option<Comparison>,
    /// What a sync would do to it, if Git has it and Argo CD applies it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sync: Option<SyncResult>,
}

impl fmt::Display for Resource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_generated = self.name.is_empty() && !self.generate_name.is_empty();
        let name = if is_generated { format!("{}…", self.generate_name) } else { self.name.clone() };
        match (self.namespace.as_str(), name.as_str()) {
            (_, "") => f.write_str(&self.kind),
            ("", name) => write!(f, "{} {name}", self.kind),
            (namespace, name) => write!(f, "{} {namespace}/{name}", self.kind),
        }
    }
}

/// One copy of a resource.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Side {
    /// The whole document.
    pub place: Place,
    /// The outermost nodes that are kept out of the diff.
    pub erased: Vec<Erased>,
    /// The outermost nodes whose change alone does not wake the controller.
    pub erased_for_updates: Vec<Erased>,
    /// The document after jsonPointers and jqPathExpressions. Needs [`Parts::documents`](crate::Parts).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub normalized: Option<serde_json::Value>,
    /// A unified diff from the document to what is left of it. Needs [`Parts::remainder`](crate::Parts).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remainder: Option<Vec<DiffLine>>,
    /// Who owns which of its lines, by its managedFields. Needs [`Parts::verdict`](crate::Parts).
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub managers: Vec<Managed>,
    /// Whether it has a last-applied annotation, which can stand in for desired.
    #[serde(default)]
    pub has_last_applied: bool,
}

/// A node that the rules remove.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Erased {
    /// Its address in the document as pasted.
    pub pointer: String,
    /// From its key or dash to the end of its value.
    pub place: Place,
    /// The rules that erase it.
    pub rules: Vec<RuleId>,
}

/// A made-up object of a kind that the rules are for, and what they erase from it. It is none of the user's resources.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TypicalObject {
    /// The API group. Empty for the core group.
    pub group: String,
    /// The kind.
    pub kind: String,
    /// The name that the rules ask for. Empty where they ask for none.
    pub name: String,
    /// The outermost nodes that are kept out of the diff.
    pub erased: Vec<TypicalErased>,
    /// A unified diff from the object to what is left of it.
    pub remainder: Vec<DiffLine>,
}

/// Such as "a typical Deployment".
impl fmt::Display for TypicalObject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a typical {}", self.kind)?;
        if self.name.is_empty() { Ok(()) } else { write!(f, " named {}", self.name) }
    }
}

/// A node that the rules remove from a [`TypicalObject`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TypicalErased {
    /// Its address in that object.
    pub pointer: String,
    /// The rules that erase it.
    pub rules: Vec<RuleId>,
}

/// A line of a unified diff.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct DiffLine {
    /// What happened to it.
    pub change: LineChange,
    /// The line, with no sign and no line break.
    pub text: String,
}

/// What happened to a line of a diff.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum LineChange {
    /// It is on both sides.
    Same,
    /// It is on the old side only.
    Removed,
    /// It is on the new side only.
    Added,
    /// It stands for a run of unchanged lines, and its text says how many.
    Skipped,
}

/// Argo CD's verdict on a resource or an app.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum SyncStatus {
    /// No difference is left.
    Synced,
    /// A difference is left.
    OutOfSync,
    /// The comparison fails, or an input that it needs is missing.
    Unknown,
}

impl fmt::Display for SyncStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
