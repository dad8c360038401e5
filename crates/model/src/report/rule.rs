//! Rules as they were read, and what each did.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Place;

/// A rule's number, as the gutter shows it. Rules count from one in the order of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RuleId(pub u32);

impl fmt::Display for RuleId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One pointer, one jq expression or one manager name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Rule {
    /// Its number.
    pub id: RuleId,
    /// The list that it stands in.
    #[serde(rename = "type")]
    pub rule_type: RuleType,
    /// Whether it is for the diff or for resource updates.
    pub purpose: Purpose,
    /// Where it is configured.
    pub source: RuleSource,
    /// The resources that it is for.
    pub selector: Selector,
    /// The pointer, expression or name itself.
    pub text: String,
    /// Where that text stands. A built-in rule has no place.
    pub place: Option<Place>,
    /// The comment beside it, which should say why it is there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// What it did.
    pub outcome: Outcome,
    /// What it erases, also where a wider rule erases the same.
    pub erases: Vec<Place>,
}

/// The three ways to name what is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum RuleType {
    /// An item of `jsonPointers`.
    JsonPointer,
    /// An item of `jqPathExpressions`.
    JqPathExpression,
    /// An item of `managedFieldsManagers`.
    ManagedFieldsManager,
}

impl RuleType {
    /// Every type, in the order in which Argo CD's documentation lists them.
    pub const ALL: [Self; 3] = [Self::JsonPointer, Self::JqPathExpression, Self::ManagedFieldsManager];

    /// The name of the list that holds such rules.
    pub fn list_name(self) -> &'static str {
        match self {
            Self::JsonPointer => "jsonPointers",
            Self::JqPathExpression => "jqPathExpressions",
            Self::ManagedFieldsManager => "managedFieldsManagers",
        }
    }
}

/// What a rule is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Purpose {
    /// It keeps fields out of the diff.
    IgnoreDifferences,
    /// It keeps changes from waking the controller. They still count for the sync status.
    IgnoreResourceUpdates,
}

/// Where a rule is configured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum RuleSource {
    /// In an Application's `spec.ignoreDifferences`.
    Application,
    /// In argocd-cm, for all Applications.
    ArgocdCm,
    /// In Argo CD itself.
    BuiltIn,
}

/// The resources that a rule is for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Selector {
    /// A glob. Empty means the core group.
    pub group: String,
    /// A glob.
    pub kind: String,
    /// An exact name. Empty means any.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// An exact namespace. Empty means any.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub namespace: String,
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.group.as_str(), self.kind.as_str()) {
            ("*", "*") => f.write_str("every kind")?,
            ("", "") => f.write_str("no kind")?,
            ("", kind) => f.write_str(kind)?,
            (group, kind) => write!(f, "{group}/{kind}")?,
        }
        if !self.name.is_empty() {
            write!(f, " named {}", self.name)?;
        }
        if !self.namespace.is_empty() {
            write!(f, " in {}", self.namespace)?;
        }
        Ok(())
    }
}

/// What a rule did to the pasted resources. Its `Display` is the short label that stands beside the rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Outcome {
    /// It erased something.
    Erased {
        /// How many fields or list items, each with all that is below it.
        fields: u32,
    },
    /// It is for none of the pasted resources.
    SelectsNothing,
    /// It ran, and its path led nowhere.
    FoundNothing,
    /// It ended in an error, which Argo CD swallows.
    Failed {
        /// What went wrong.
        error: String,
    },
    /// It is not valid jq.
    DoesNotCompile {
        /// What is wrong with it.
        error: String,
    },
    /// One of the engine's own limits stopped it, so what it would erase is unknown.
    Stopped {
        /// The limit that was reached.
        limit: String,
    },
    /// It names a field manager, and desired, live or managedFields is missing.
    NeedsBothSides,
    /// Argo CD reads it and never runs it.
    Unused {
        /// Why not.
        reason: String,
        /// The Application that it belongs to, if the reason is that another one is in use.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        application: Option<String>,
    },
}

impl Outcome {
    /// The error, limit or reason behind the outcome, where there is one.
    pub fn detail(&self) -> Option<&str> {
        match self {
            Self::Failed { error } | Self::DoesNotCompile { error } => Some(error),
            Self::Stopped { limit } => Some(limit),
            Self::Unused { reason, .. } => Some(reason),
            Self::Erased { .. } | Self::SelectsNothing | Self::FoundNothing | Self::NeedsBothSides => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Erased { fields: 1 } => "erased 1 field",
            Self::Erased { fields } => return write!(f, "erased {fields} fields"),
            Self::SelectsNothing => "selects no resource",
            Self::FoundNothing => "found nothing",
            Self::Failed { .. } => "failed",
            Self::DoesNotCompile { .. } => "does not compile",
            Self::Stopped { .. } => "stopped",
            Self::NeedsBothSides => "needs desired and live",
            Self::Unused { application: Some(_), .. } => "belongs to another Application",
            Self::Unused { .. } => "never runs",
        })
    }
}
