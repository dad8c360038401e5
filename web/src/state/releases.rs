//! The release of Argo CD that is answered for, and what an upgrade changes.

use std::sync::Arc;

use driftlens_model::Cure;
use driftlens_model::folder::{FolderAnswer, FolderQuery};
use driftlens_model::upgrade::UpgradeReport;
use driftlens_model::worker::{Answer, Query};
use leptos::prelude::*;

use super::error::EngineError;
use super::{Screen, Store};

/// An upgrade report. In that on a folder, a place's `file` is an index in `files`.
#[derive(Clone)]
pub struct Upgrade {
    /// The report.
    pub report: UpgradeReport,
    /// Empty for a scenario.
    pub files: Vec<String>,
}

impl Store {
    /// Has every view answer for this release.
    pub fn choose_version(self, version: String) {
        let message = format!("Every view now answers for Argo CD {version}.");
        self.amend(message, |work| Arc::make_mut(&mut work.scenario).argocd_version = version);
    }

    /// What changes between two releases in what is on show: the audited folder, or else the scenario.
    pub async fn upgrade(self, from: String, to: String) -> Result<Upgrade, EngineError> {
        if *self.screen.read_untracked() == Screen::Audit {
            return match self.ask_about_folder(FolderQuery::Upgrade { from, to }).await? {
                FolderAnswer::Upgrade { report, files } => Ok(Upgrade { report, files }),
                _ => Err(EngineError::NoAnswer),
            };
        }
        let mask_secrets = self.parts.read_untracked().mask_secrets;
        match self.ask_newest(self.scenario(), Query::Upgrade { from, to, mask_secrets }).await {
            Some(Answer::Upgrade(report)) => Ok(Upgrade { report: *report, files: Vec::new() }),
            other => Err(other.into()),
        }
    }

    /// Makes the edits of a cure in the upgrade report, which is only ever on show for the current text.
    pub fn apply_upgrade_cure(self, cure: &Cure) {
        self.make_edits(&cure.edits);
    }
}
