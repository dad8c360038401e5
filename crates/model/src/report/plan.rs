//! A sync as a whole: its options, its order and its retries.
//!
//! Every sentence here is plain text with code between backticks.

use serde::{Deserialize, Serialize};

use crate::Edit;

/// What a sync would do, in order. A report has one as soon as there is desired text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    /// In Argo CD's order: phase, wave, prunes first, kind, name.
    pub steps: Vec<PlanStep>,
    /// Why the sync would fail, as a sentence. The findings have the details.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<String>,
    /// Which data the next sync deletes, as a sentence: that of what is recreated, or pruned automatically.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub data_loss: Option<String>,
    /// Every sync option that Argo CD has.
    pub options: Vec<SyncOption>,
    /// That switching an option changes every Application of an ApplicationSet, and why, as a sentence.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub options_note: Option<String>,
    /// The seconds before each retry. At most 100.
    pub retry_waits: Vec<f64>,
    /// Whether retries go on for ever.
    pub retry_forever: bool,
    /// How many retries there are, unless they go on for ever.
    pub retry_limit: u64,
    /// The seconds of all waits together, unless they go on for ever. The attempts' own time comes on top.
    pub retry_total: f64,
    /// The waits as Argo CD's documentation has them, starting at `duration` itself.
    pub documented_waits: Vec<f64>,
    /// Where the retry policy comes from, as sentences.
    pub retry_because: String,
    /// Waves for the manifests that have none. Needs [`Parts::sync`](crate::Parts).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub default_waves: Option<DefaultWaves>,
}

/// The phases of a sync, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Phase {
    /// Before anything is applied.
    PreSync,
    /// The resources themselves.
    Sync,
    /// After all are healthy.
    PostSync,
    /// Only if the sync fails.
    SyncFail,
}

/// What a step does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum StepKind {
    /// It applies a resource.
    Apply,
    /// It runs a hook.
    Hook,
    /// It deletes an extraneous resource, if the sync prunes.
    Prune,
    /// It makes the destination namespace, for `CreateNamespace=true`.
    CreateNamespace,
}

/// One task of a sync.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PlanStep {
    /// Its phase.
    pub phase: Phase,
    /// Its wave within that.
    pub wave: i64,
    /// The resource's kind.
    pub kind: String,
    /// The resource's namespace. Empty where there is none.
    #[serde(default)]
    pub namespace: String,
    /// The resource's name, or its `generateName`.
    pub name: String,
    /// What it does.
    pub does: StepKind,
    /// The index of the resource in the report.
    pub resource: Option<usize>,
    /// Whether the next wave waits for it: until it is healthy, if the kind has a health check, or until a prune is gone.
    pub is_awaited: bool,
    /// Whether it is a prune that does not happen, as with `Prune=false`.
    #[serde(default)]
    pub stays: bool,
    /// Why it is not where its own wave would put it, or does not happen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

/// One of Argo CD's sync options.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SyncOption {
    /// As it is written, such as `ServerSideApply=true`.
    pub text: String,
    /// What it does, in a line.
    pub explanation: String,
    /// Whether it works in an Application's `syncOptions`.
    pub for_application: bool,
    /// Whether it works in a resource's annotation.
    pub for_resource: bool,
    /// Whether the Application has it.
    pub is_set: bool,
    /// The indices of the resources whose annotation has it.
    pub resources: Vec<usize>,
}

/// Waves from a profile. That is a convention of some Helm charts, and nothing that Argo CD does by itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct DefaultWaves {
    /// False, where the profile says `enabled: false`.
    pub enabled: bool,
    /// The profile in use.
    pub profile: Vec<ProfileEntry>,
    /// The order with these waves.
    pub steps: Vec<PlanStep>,
    /// Edits to desired that add the annotations. Hooks, and resources that have a wave, are left alone.
    pub edits: Vec<Edit>,
}

/// One kind's default wave.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ProfileEntry {
    /// Its key in the scenario's `syncWaves`, such as `ingress`.
    pub key: String,
    /// The kinds that it is for.
    pub kinds: Vec<String>,
    /// Their wave. None leaves them without an annotation.
    pub wave: Option<i64>,
    /// Whether the scenario or Helm values set it.
    pub is_overridden: bool,
}
