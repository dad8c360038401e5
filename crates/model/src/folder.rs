//! What the page asks its worker about a folder that the user has picked.
//!
//! The worker holds one folder. It is handed over in parts, so that the page's thread never stalls on a large message.

use serde::{Deserialize, Serialize};

use crate::audit::AuditReport;
use crate::upgrade::UpgradeReport;
use crate::{Place, Scenario};

/// A file that was read, or could not be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FolderFile {
    /// From the folder, with `/` between the names.
    pub path: String,
    /// What it holds.
    pub content: FileContent,
}

/// What came of reading a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum FileContent {
    /// All of it.
    Text(String),
    /// Why it cannot be read, as a sentence.
    Unreadable(String),
}

/// What is in a folder, without what Git ignores.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    /// The path of each file.
    pub paths: Vec<String>,
    /// The folders in it that cannot be listed.
    pub unlisted: Vec<FolderFile>,
    /// The URLs of its Git remotes.
    pub remotes: Vec<String>,
}

/// A query about a folder. An empty `version` stands for that of `driftlens.toml`, or else the newest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FolderQuery {
    /// This folder takes the place of the one that is held.
    Begin(Listing),
    /// Some of the files that were [wanted](FolderAnswer::Wanted).
    Add(Vec<FolderFile>),
    /// The audit's report.
    Audit {
        /// The release of Argo CD.
        version: String,
    },
    /// The scenario for a place of that report.
    Open {
        /// The release of Argo CD.
        version: String,
        /// The place's file.
        file: String,
        /// The place's line.
        line: u32,
    },
    /// The upgrade report on every Application.
    Upgrade {
        /// The release that runs now.
        from: String,
        /// The release that is to run.
        to: String,
    },
}

/// The answer to a [`FolderQuery`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FolderAnswer {
    /// To [`FolderQuery::Begin`]: the files to read.
    Wanted(Vec<String>),
    /// To [`FolderQuery::Add`].
    Added,
    /// To [`FolderQuery::Audit`].
    Audited {
        /// The report.
        report: AuditReport,
        /// The release that it is for.
        version: String,
    },
    /// To [`FolderQuery::Open`].
    Opened {
        /// The rules, with the settings and manifests that they were judged with.
        scenario: Box<Scenario>,
        /// Where the line is in it.
        place: Option<Place>,
    },
    /// To [`FolderQuery::Upgrade`].
    Upgrade {
        /// The report. Its cures have no edits.
        report: UpgradeReport,
        /// A place's `file` is an index in these.
        files: Vec<String>,
    },
    /// The worker does not hold all of this folder, since it was restarted. It must be handed over again.
    NotHeld,
}
