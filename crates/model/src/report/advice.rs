//! What the rules leave unwatched, and rules that the engine writes.

use serde::{Deserialize, Serialize};

use crate::{Edit, Place, RuleId, RuleType};

/// Something that could change in the cluster without Argo CD noticing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct BlindSpot {
    /// The index of the resource in the report.
    pub resource: usize,
    /// What sort of thing it is, such as "Images". A resource has each topic once, and "Position" once for each rule.
    pub topic: String,
    /// What could change, as a sentence with code between backticks.
    pub description: String,
    /// Whether such a change decides what runs, or with what rights.
    pub critical: bool,
    /// The fields. Of very many, only the first.
    pub places: Vec<Place>,
    /// The rules that hide them.
    pub rules: Vec<RuleId>,
}

/// The narrowest stable rule that erases one field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Proposal {
    /// The field's address.
    pub pointer: String,
    /// The field's place.
    pub place: Place,
    /// A pointer where no list is crossed, else jq.
    #[serde(rename = "type")]
    pub rule_type: RuleType,
    /// The pointer or expression.
    pub text: String,
    /// What to know before using it, as sentences with code between backticks.
    pub caveats: Vec<String>,
    /// The rules that erase the field already.
    pub erased_by: Vec<RuleId>,
    /// The rule for this one resource, in an Application.
    pub application: Placement,
    /// The rule for every resource of the kind, in argocd-cm.
    pub argocd_cm: Placement,
}

/// A proposed rule in one of the places where it can stand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Placement {
    /// YAML to copy, with a comment that asks for the reason.
    pub snippet: String,
    /// Edits that add it to the rules. The engine has run them. Empty where the rules cannot be edited as they are.
    pub edits: Vec<Edit>,
}

/// The comment above a proposed rule, for the user to replace. It does not count as a reason.
pub const REASON_PROMPT: &str = "Why is this ignored? Write the reason here.";
