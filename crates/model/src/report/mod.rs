//! What the engine says about a scenario.

mod advice;
mod application;
mod comparison;
mod diagnosis;
mod error;
mod finding;
mod plan;
mod resource;
mod rule;
mod sync;
mod table;

use serde::{Deserialize, Serialize};

pub use advice::{BlindSpot, Placement, Proposal, REASON_PROMPT};
pub use application::GeneratedApplication;
pub use comparison::{
    Alternative, AppStatus, Comparison, DiffRow, Difference, Managed, Nature, Piece, ResourceRole, Strategy,
};
pub use diagnosis::{AppCure, AppCureStep, Cause, Cure, CureKind, Diagnosis};
pub use error::ExplainedError;
pub use finding::{Finding, Severity};
pub use plan::{DefaultWaves, Phase, Plan, PlanStep, ProfileEntry, StepKind, SyncOption};
pub use resource::{DiffLine, Erased, LineChange, Resource, Side, SyncStatus, TypicalErased, TypicalObject};
pub use rule::{Outcome, Purpose, Rule, RuleId, RuleSource, RuleType, Selector};
pub use sync::{ANNOTATION_LIMIT, ANNOTATION_WARNING, Action, ApplyMethod, SyncResult, Taken, Write};
pub use table::{Cell, Column, Count, Row, Table};

use crate::{Input, Place};

/// The answer to a scenario.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// The release of Argo CD that the answer is for.
    pub argocd_version: String,
    /// The version that pasted text shows, if any does.
    pub shown_argocd_version: Option<crate::ShownVersion>,
    /// What is wrong or worth knowing, most serious first.
    pub findings: Vec<Finding>,
    /// The inputs that could not be read in full, as happens between two keystrokes. A finding says why.
    pub unreadable: Vec<Input>,
    /// What the pasted texts were taken for.
    pub readings: Vec<Reading>,
    /// Every rule, in the order of the text, then the built-in ones.
    pub rules: Vec<Rule>,
    /// Every resource, with desired and live paired.
    pub resources: Vec<Resource>,
    /// Whether the app is in sync.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub app: Option<AppStatus>,
    /// What makes the whole app Synced, if it is not. Needs [`Parts::app_cure`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub app_cure: Option<AppCure>,
    /// The errors in the scenario's output, each with what it means.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<ExplainedError>,
    /// What a sync would do, in order.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plan: Option<Plan>,
    /// The Applications that the ApplicationSets in the rules make.
    #[serde(default)]
    pub applications: Vec<GeneratedApplication>,
    /// The name of every Application in the rules, written or generated. A scenario's `application` chooses by these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub application_names: Vec<String>,
    /// Which of those the rest of the report follows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub application_in_use: Option<String>,
    /// Whether that is only the first of several, since neither the scenario nor the manifests' tracking names one.
    #[serde(default)]
    pub application_is_guessed: bool,
    /// Where there is no manifest, what the rules erase from made-up objects of their kinds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub typical_objects: Vec<TypicalObject>,
    /// Which rule erases which string.
    pub table: Table,
    /// What could change in the cluster without Argo CD noticing, the critical first within each resource.
    pub blind_spots: Vec<BlindSpot>,
    /// Each thing that the scenario expects, and whether it holds.
    pub expectations: Vec<Expectation>,
}

/// The costly parts of a report. Those that are not asked for are left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Parts {
    /// Whole documents, such as [`Side::normalized`].
    pub documents: bool,
    /// [`Side::remainder`].
    pub remainder: bool,
    /// [`Finding::fix`]. Each fix is run before it is offered.
    pub fixes: bool,
    /// [`Comparison::alternatives`] and [`Side::managers`]. With a `focus`, the former only for that resource, and so the
    /// latter among more than 50.
    pub verdict: bool,
    /// [`Write::next_status`], [`SyncResult::size_cures`] and [`Plan::default_waves`].
    pub sync: bool,
    /// [`Diagnosis::cures`]. With a `focus`, only for that resource. Each cure is run before it is offered.
    pub cures: bool,
    /// [`Report::app_cure`].
    pub app_cure: bool,
    /// For the page: the worker masks the values of Secrets in its answer. The engine itself masks nothing.
    pub mask_secrets: bool,
    /// The index of the one resource that gets [`Comparison::rows`] and, with `sync`, [`SyncResult::variants`].
    pub focus: Option<usize>,
}

impl Parts {
    /// The whole report. Rows are for drawing one resource, and are left out.
    pub const ALL: Self = Self {
        documents: true,
        remainder: true,
        fixes: true,
        verdict: true,
        sync: true,
        cures: true,
        app_cure: true,
        mask_secrets: false,
        focus: None,
    };
}

/// What one document of an input was taken for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Reading {
    /// Where it starts.
    pub place: Place,
    /// A noun phrase that follows "Read as", such as "an Application". Code stands between backticks.
    pub taken_for: String,
}

/// One thing that a scenario expects.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Expectation {
    /// What should hold, such as "`replicas: 3` is erased".
    pub description: String,
    /// Whether it does.
    pub met: bool,
    /// What holds instead, where it does not, such as "it is kept".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub instead: Option<String>,
}
