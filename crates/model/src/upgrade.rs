//! What changes between two releases of Argo CD. `driftlens_core::Engine::upgrade` works it out.
//!
//! Every sentence here is plain text with code between backticks.

use serde::{Deserialize, Serialize};

use crate::{Cure, Place};

/// Only what changes, and what could not be judged.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct UpgradeReport {
    /// The release that runs now, such as `2.14.21`.
    pub from: String,
    /// The release that is to run.
    pub to: String,
    /// Whether anything gets worse.
    pub outcome: UpgradeOutcome,
    /// The worst first.
    pub changes: Vec<UpgradeChange>,
    /// What the inputs leave open.
    pub unjudged: Vec<Unjudged>,
    /// What was taken for granted, as sentences.
    pub assumptions: Vec<String>,
}

impl UpgradeReport {
    /// Takes in the report on a further Application. What is not one Application's is kept once.
    pub fn absorb(&mut self, other: Self) {
        for change in other.changes {
            if change.application.is_some() || !self.changes.contains(&change) {
                self.changes.push(change);
            }
        }
        for open in other.unjudged {
            if open.application.is_some() || !self.unjudged.contains(&open) {
                self.unjudged.push(open);
            }
        }
        for sentence in other.assumptions {
            if !self.assumptions.contains(&sentence) {
                self.assumptions.push(sentence);
            }
        }
    }

    /// Puts the worst change first, and sets the outcome.
    pub fn finish(&mut self) {
        self.changes.sort_by_key(|change| (change.effect, change.kind));
        self.outcome = if self.changes.iter().any(|change| change.effect == UpgradeEffect::Worse) {
            UpgradeOutcome::Worse
        } else if self.unjudged.is_empty() {
            UpgradeOutcome::NoWorse
        } else {
            UpgradeOutcome::Undecided
        };
    }
}

/// Whether anything gets worse. The worst sorts last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum UpgradeOutcome {
    /// All was judged, and nothing does.
    #[default]
    NoWorse,
    /// Nothing that was judged does, and something was not judged.
    Undecided,
    /// Something does.
    Worse,
}

impl UpgradeOutcome {
    /// As a sentence.
    pub fn sentence(self) -> &'static str {
        match self {
            Self::NoWorse => "Nothing gets worse.",
            Self::Undecided => "Not all could be judged, so it is not known whether anything gets worse.",
            Self::Worse => "Something gets worse.",
        }
    }
}

/// One thing that changes, with all of an Application's resources or rules that it happens to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct UpgradeChange {
    /// Whether it is for the worse.
    pub effect: UpgradeEffect,
    /// What sort of thing changes.
    pub kind: UpgradeChangeKind,
    /// What happens, as a heading such as "Synced becomes OutOfSync".
    pub title: String,
    /// Nothing, where the Application has no name or the change is not one Application's.
    pub application: Option<String>,
    /// What it happens to. There is at least one.
    pub subjects: Vec<UpgradeSubject>,
    /// The rows of the table of releases without which it would not happen.
    pub reasons: Vec<UpgradeReason>,
    /// The recommended one first. What gets worse has at least one.
    pub cures: Vec<UpgradeCure>,
}

/// Whether a change is for the worse. The worst sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum UpgradeEffect {
    /// Something turns OutOfSync, fails, is deleted or is no longer managed.
    Worse,
    /// Neither worse nor better.
    Different,
    /// Something turns Synced, or no longer fails.
    Better,
}

impl UpgradeEffect {
    /// A word for a badge.
    pub fn word(self) -> &'static str {
        match self {
            Self::Worse => "worse",
            Self::Different => "different",
            Self::Better => "better",
        }
    }
}

/// What sort of thing changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum UpgradeChangeKind {
    /// What an ApplicationSet makes.
    Application,
    /// A resource's status, now or after the next sync.
    Verdict,
    /// What a sync writes or prunes, or whether it is refused.
    Sync,
    /// Whether an ignore rule is needed.
    Rule,
    /// Whether Argo CD reads an option.
    Setting,
    /// How a sync marks resources as the app's.
    Tracking,
}

/// A resource, a rule, an option or an Application.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct UpgradeSubject {
    /// Such as "Deployment `shop/web`".
    pub name: String,
    /// Where it stands.
    pub place: Option<Place>,
    /// What else to know, such as why a sync is refused, as sentences.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// The fields that it is about, each as a sentence with no full stop. Of very many, only the first.
    pub fields: Vec<String>,
}

/// A row of the table of releases.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct UpgradeReason {
    /// The row's name, such as `TrackingByAnnotation`.
    pub id: String,
    /// The first release with it.
    pub since: String,
    /// What Argo CD does from then on, and what it did before, as sentences.
    pub summary: String,
}

/// A way to undo a change. One that is `verified` was run under both releases.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct UpgradeCure {
    /// Its `status` is Unknown where it is not about a resource's status.
    #[serde(flatten)]
    pub cure: Cure,
    /// When to make it.
    pub timing: CureTiming,
}

/// When to make a cure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum CureTiming {
    /// It does no harm under the old release.
    AnyTime,
    /// Only the old release can do it.
    Before,
    /// Under the old release it would do harm, or nothing.
    After,
}

impl CureTiming {
    /// A few words.
    pub fn phrase(self) -> &'static str {
        match self {
            Self::AnyTime => "before or after the upgrade",
            Self::Before => "before the upgrade",
            Self::After => "after the upgrade",
        }
    }
}

/// Something that the inputs leave open.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Unjudged {
    /// Nothing, where the Application has no name or this is not about one.
    pub application: Option<String>,
    /// What can be told, what cannot, and what to add, as sentences.
    pub reason: String,
}
