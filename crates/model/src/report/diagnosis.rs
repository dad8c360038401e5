//! Why a resource is out of sync, and what to do about it.
//!
//! Every sentence here is plain text with code between backticks.

use serde::{Deserialize, Serialize};

use crate::{Edit, SyncStatus};

/// One cause, with all the differences of a resource that it explains.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Diagnosis {
    /// What sort of cause it is.
    pub cause: Cause,
    /// What happens and what shows it, as sentences.
    pub explanation: String,
    /// The fields, as in a [`Difference`](crate::Difference). None, where it is about the whole resource.
    pub fields: Vec<String>,
    /// The indices of those among the resource's differences.
    pub differences: Vec<usize>,
    /// Whether the evidence only points to this cause, and does not prove it.
    pub is_likely: bool,
    /// What is at stake, such as data that pruning would delete, as sentences.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
    /// The recommended one first. Needs [`Parts::cures`](crate::Parts).
    pub cures: Vec<Cure>,
}

/// What sets a resource apart from Git.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    /// Git changed since the last sync.
    GitAhead,
    /// A person changed it.
    ManualEdit,
    /// An HPA, KEDA or the like sets it.
    Autoscaler,
    /// A controller fills it in or sets it: a certificate, a pull secret, a selector.
    Injected,
    /// A webhook changed what Argo CD itself wrote.
    Admission,
    /// The rules of an aggregated ClusterRole.
    AggregatedRole,
    /// The API server filled in a default.
    Default,
    /// The API server stores the same thing in another spelling.
    Respelling,
    /// The schema does not have the field.
    UnknownField,
    /// The chart makes a new value on each render.
    Regenerated,
    /// A Job with a time to live.
    DeletesItself,
    /// An operator copied the tracking label or annotation.
    CopiedTracking,
    /// Helm, Flux, Terraform or another Application deploys it too.
    OtherDeployer,
    /// Argo CD has not yet marked it as this app's.
    NotAdopted,
    /// An ignore rule that erases on one side only sets the two apart.
    MadeByRule,
    /// Argo CD cannot compare it, or the sync is refused.
    Refused,
    /// There is no evidence.
    Unknown,
}

impl Cause {
    /// A heading of a few words.
    pub fn label(self) -> &'static str {
        match self {
            Self::GitAhead => "Git moved on",
            Self::ManualEdit => "A person changed it",
            Self::Autoscaler => "An autoscaler sets it",
            Self::Injected => "A controller sets it",
            Self::Admission => "A webhook changes it",
            Self::AggregatedRole => "An aggregated role",
            Self::Default => "A default",
            Self::Respelling => "Another spelling",
            Self::UnknownField => "An unknown field",
            Self::Regenerated => "New on each render",
            Self::DeletesItself => "It deletes itself",
            Self::CopiedTracking => "Copied tracking",
            Self::OtherDeployer => "Something else deploys it",
            Self::NotAdopted => "Not yet adopted",
            Self::MadeByRule => "Made by a rule",
            Self::Refused => "Refused",
            Self::Unknown => "Cause not known",
        }
    }
}

/// What sort of change a cure is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum CureKind {
    /// Sync the app as it is.
    Sync,
    /// Take the field out of Git.
    LeaveOutOfGit,
    /// Write the live value into Git.
    DeclareInGit,
    /// Correct the manifest.
    MendManifest,
    /// Add a pointer or a jq expression.
    IgnoreField,
    /// Add a manager to `managedFieldsManagers`.
    TrustManager,
    /// Have Argo CD compare by a dry run.
    ServerSideDiff,
    /// Another option, annotation or key of argocd-cm.
    Setting,
    /// Something to do outside the pasted text.
    Manual,
}

/// A way to make a difference or a refused sync go.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Cure {
    /// What sort of change it is.
    pub kind: CureKind,
    /// What to do, such as "Leave it out of Git".
    pub title: String,
    /// Why that helps here, as a sentence.
    pub summary: String,
    /// Text to copy: a block for the Application, the lines for Git, or a command. It can be empty.
    pub snippet: String,
    /// Edits that make it, to the rules or to desired. A sync and a manual cure have none.
    pub edits: Vec<Edit>,
    /// The resource's status after the next sync and the writer's next write. Unknown, unless it is `verified`.
    pub status: SyncStatus,
    /// Whether the engine has run it. A change to a chart or a webhook cannot be run.
    pub verified: bool,
    /// What else it would hide or change, as sentences. It can be empty.
    pub side_effects: String,
    /// Harm that it can do, such as a first sync that resets the field, as sentences.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
}

/// One small set of changes that makes the whole app Synced, as far as that can be done.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct AppCure {
    /// What to do, in order. Like cures of several resources are one step.
    pub steps: Vec<AppCureStep>,
    /// The edits of all steps, to be made together.
    pub edits: Vec<Edit>,
    /// What Argo CD would no longer notice, as sentences.
    pub hides: Vec<String>,
    /// The app's status after those edits, the next sync and each writer's next write.
    pub status: SyncStatus,
    /// Whether the engine has run every step.
    pub verified: bool,
    /// What the steps leave to the user, and why, as sentences.
    pub remaining: Vec<String>,
}

/// One step of an [`AppCure`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct AppCureStep {
    /// What sort of change it is.
    pub kind: CureKind,
    /// What to do.
    pub title: String,
    /// Why, as a sentence.
    pub summary: String,
    /// Text to copy. It can be empty.
    pub snippet: String,
    /// The indices of the resources that it is for.
    pub resources: Vec<usize>,
    /// Whether the engine has run it.
    pub verified: bool,
    /// Harm that it can do, as sentences.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub warning: Option<String>,
}
