//! What a step asks for, and how far a learner's work meets it.

use serde::{Deserialize, Serialize};

use crate::{Cause, CureKind, Expect, Expectation, Input, Probe, RuleType, SyncStatus};

/// The behaviour that a step asks for. It is judged apart from the learner's own `strings` and `expect`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Goal {
    /// Strings, with what all rules together must do with each.
    pub strings: Vec<Probe>,
    /// What else the report must say.
    pub expect: Expect,
    /// Whether the learner's own table must also have a column for each string, with the same expectation.
    pub in_table: bool,
    /// Whether nothing may be kept out of the diff beyond what a right answer keeps out.
    pub nothing_else: bool,
    /// The only types of rule that may be used, of which one must be. Empty allows any.
    pub rule_types: Vec<RuleType>,
    /// The field managers that the rules must trust, and the only ones.
    pub managers: Vec<String>,
    /// Whether every generated Application must be as a right answer makes it.
    pub same_applications: bool,
    /// The resources that must remain part of the app, each as `Kind/name`.
    pub resources: Vec<String>,
    /// Pointers to all that may change in the manifests of desired. Nothing allows any change.
    pub may_change: Option<Vec<String>>,
    /// The cause that the start has, and that must be gone.
    pub cause: Option<Cause>,
    /// The only kinds of cure that may be used, of which one must be. Empty allows any.
    pub cures: Vec<CureKind>,
    /// What must come of the next sync.
    pub sync: SyncGoal,
    /// Other days on which the answer must be right too.
    pub later: Vec<Variation>,
}

/// What must come of the next sync.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SyncGoal {
    /// Whether it must succeed, or fail.
    pub succeeds: Option<bool>,
    /// The app's status afterwards.
    pub status_after: Option<SyncStatus>,
    /// What it must not do to any resource.
    pub never: Vec<SyncHarm>,
}

/// Something that a sync can do to a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum SyncHarm {
    /// It changes a live one.
    Change,
    /// It writes one by `kubectl replace`.
    Replace,
    /// It deletes one and makes it anew.
    Recreate,
    /// It deletes one that Git does not have, if it prunes.
    Prune,
}

/// A change to the learner's scenario, with what must hold after it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variation {
    /// A clause that follows "when", with code between backticks.
    pub when: String,
    /// The changes, in order.
    pub replacements: Vec<Replacement>,
    /// What must hold. It has no variations of its own.
    pub goal: Goal,
}

/// A change to an input's text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replacement {
    /// The input.
    pub input: Input,
    /// The text to find, or nothing for the whole input.
    pub old: Option<String>,
    /// What takes its place.
    pub new: String,
}

/// How far a learner's scenario meets a step's goal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    /// Whether every check is met.
    pub passed: bool,
    /// The goal's parts in order. An error finding and a changed manifest each add an unmet check at the end.
    ///
    /// A variation is tried only once the rest holds. Until then it is unmet, with nothing `instead`.
    pub checks: Vec<Expectation>,
}

impl Verdict {
    /// A clause for each check that was tried and is not met, with code between backticks.
    pub fn faults(&self) -> impl Iterator<Item = String> {
        let fault =
            |check: &Expectation| Some(format!("expected that {}, but {}", check.description, check.instead.as_ref()?));
        self.checks.iter().filter_map(fault)
    }
}
