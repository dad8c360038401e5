//! The audit of a folder. The page keeps the texts that it has read, since the worker can be restarted at any time.

use std::sync::Arc;

use driftlens_model::MAX_INPUT_BYTES;
use driftlens_model::audit::AuditReport;
use driftlens_model::folder::{FileContent, FolderAnswer, FolderFile, FolderQuery, Listing};
use driftlens_model::worker::{Answer, Query};
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;
use web_sys::DragEvent;

use super::error::EngineError;
use super::{Screen, Store};
use crate::glue::{self, BrowserError};
use crate::logic::audit::Order;
use crate::logic::route::{AUDIT, Address};
use crate::logic::view_name::ViewName;

/// The most files in a folder, of those that Git does not ignore.
pub const MOST_FILES: usize = 100_000;
/// The most text in its manifests and templates.
pub const MOST_FOLDER_BYTES: usize = 128 << 20;
/// One message to the worker ends at either of these.
const FILES_AT_ONCE: usize = 200;
const BYTES_AT_ONCE: usize = 1 << 20;

const WAY_OUT: &str = "Choose a folder within it, or run `driftlens audit`.";

/// Why a folder cannot be audited.
#[derive(Debug, thiserror::Error)]
enum FolderError {
    #[error("It has more than {MOST_FILES} files. {WAY_OUT}")]
    TooManyFiles,
    #[error("Its manifests have more than {} MiB. {WAY_OUT}", MOST_FOLDER_BYTES >> 20)]
    TooLarge,
    #[error("The browser cannot read it: {0}")]
    Browser(#[from] BrowserError),
    #[error("The browser's answer cannot be read: {0}")]
    Garbled(#[from] serde_json::Error),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("Another folder has taken its place.")]
    Replaced,
}

/// How far the audit has come.
#[derive(Clone, Default)]
pub enum AuditPhase {
    /// No folder is chosen.
    #[default]
    NoFolder,
    /// The files are being listed.
    Listing,
    /// They are being read.
    Reading {
        /// How many are.
        done: usize,
        /// How many are to be.
        total: usize,
    },
    /// The engine is at work.
    Judging,
    /// There is a report.
    Done {
        /// The report.
        report: Arc<AuditReport>,
        /// The release of Argo CD that it is for.
        version: String,
    },
    /// Why there is none.
    Failed(String),
}

/// All that the page knows of the audit. It outlasts the audit's screen, so that Back finds that as it was left.
#[derive(Clone, Copy, Default)]
pub struct FolderAudit {
    /// The folder's name.
    pub name: RwSignal<String>,
    /// How far it has come.
    pub phase: RwSignal<AuditPhase>,
    /// How the table is sorted.
    pub order: RwSignal<Order>,
    /// How many rows were on show, and how far the page was scrolled, when a row was opened.
    pub left_at: StoredValue<Option<(usize, f64)>>,
    /// Counts the folders.
    id: StoredValue<u32>,
    /// The release that the user has chosen, if any.
    version: StoredValue<String>,
    /// The queries that hand the folder to a worker.
    handover: StoredValue<Arc<Vec<FolderQuery>>>,
}

impl Store {
    /// Audits the folder of a drop, and tells whether there was one.
    pub(super) fn audit_dropped(self, event: &DragEvent) -> bool {
        if self.is_embed() {
            return false;
        }
        let Some(folder) = event.data_transfer().and_then(|data| glue::dropped_folder(&data)) else { return false };
        self.audit_folder(folder);
        true
    }

    /// Shows the audit's screen, and there reads and audits a folder in place of the last one.
    pub fn audit_folder(self, folder: glue::Folder) {
        let id = self.forget_folder();
        self.audit.name.set(folder.name());
        self.audit.phase.set(AuditPhase::Listing);
        self.show_paste_box(false);
        spawn_local(async move {
            if *self.screen.read_untracked() != Screen::Audit {
                self.go(Address::of_fragment(AUDIT.to_owned())).await;
            }
            match self.read_folder(id, &folder).await {
                Ok(()) => self.judge_folder(id).await,
                Err(error) => _ = self.enter_phase(id, AuditPhase::Failed(error.to_string())),
            }
        });
    }

    /// Drops the folder and whatever is under way for it. It gives the id of the next.
    pub fn forget_folder(self) -> u32 {
        self.audit.phase.set(AuditPhase::NoFolder);
        self.audit.name.set(String::new());
        self.audit.left_at.set_value(None);
        self.audit.version.set_value(String::new());
        self.audit.handover.set_value(Arc::default());
        *self.audit.id.write_value() += 1;
        self.audit.id.get_value()
    }

    /// Audits the same files for another release of Argo CD.
    pub fn audit_for_version(self, version: String) {
        self.audit.version.set_value(version);
        spawn_local(self.judge_folder(self.audit.id.get_value()));
    }

    /// Opens the rules at a place of the report as a scenario of their own.
    pub fn open_audited(self, file: String, line: u32) {
        let scene = self.scene.get_untracked();
        let query = FolderQuery::Open { version: self.audit.version.get_value(), file, line };
        spawn_local(async move {
            let answer = self.ask_about_folder(query).await;
            if self.scene.get_untracked() != scene {
                return;
            }
            match answer {
                Ok(FolderAnswer::Opened { scenario, place }) => {
                    self.open_scenario(
                        *scenario,
                        ViewName::Erased,
                        "The browser’s Back returns to the audit.".to_owned(),
                    );
                    window().scroll_to_with_x_and_y(0.0, 0.0);
                    self.reveal(place);
                }
                Ok(_) => self.notify_error(EngineError::NoAnswer),
                Err(error) => self.notify_error(error),
            }
        });
    }

    /// Asks about the current folder, and hands it over again to a worker that has lost it.
    pub(super) async fn ask_about_folder(self, query: FolderQuery) -> Result<FolderAnswer, EngineError> {
        let id = self.audit.id.get_value();
        let answer = self.send_to_folder(id, query.clone()).await?;
        if !matches!(answer, FolderAnswer::NotHeld) {
            return Ok(answer);
        }
        for part in self.audit.handover.get_value().iter() {
            self.send_to_folder(id, part.clone()).await?;
        }
        self.send_to_folder(id, query).await
    }

    async fn send_to_folder(self, id: u32, query: FolderQuery) -> Result<FolderAnswer, EngineError> {
        if id != self.audit.id.get_value() {
            return Err(EngineError::NoAnswer);
        }
        match self.ask(self.scenario(), Query::Folder { id, query }).await {
            Some(Answer::Folder(answer)) => Ok(*answer),
            other => Err(other.into()),
        }
    }

    async fn read_folder(self, id: u32, folder: &glue::Folder) -> Result<(), FolderError> {
        let listing: Listing = parse(folder.list(MOST_FILES).await)?;
        if listing.paths.len() > MOST_FILES {
            return Err(FolderError::TooManyFiles);
        }
        let begin = FolderQuery::Begin(listing);
        let FolderAnswer::Wanted(wanted) = self.send_to_folder(id, begin.clone()).await? else {
            return Err(EngineError::NoAnswer.into());
        };
        let mut handover = vec![begin];
        let mut done = 0;
        let mut bytes = 0;
        while done < wanted.len() {
            self.enter_phase(id, AuditPhase::Reading { done, total: wanted.len() })?;
            let paths = wanted[done..].iter().take(FILES_AT_ONCE).cloned().collect();
            let files: Vec<FolderFile> = parse(folder.read(paths, BYTES_AT_ONCE, MAX_INPUT_BYTES).await)?;
            done += files.len();
            bytes += files.iter().map(text_length).sum::<usize>();
            if bytes > MOST_FOLDER_BYTES {
                return Err(FolderError::TooLarge);
            }
            let part = FolderQuery::Add(files);
            self.send_to_folder(id, part.clone()).await?;
            handover.push(part);
        }
        self.enter_phase(id, AuditPhase::Judging)?;
        self.audit.handover.set_value(Arc::new(handover));
        Ok(())
    }

    async fn judge_folder(self, id: u32) {
        self.audit.phase.set(AuditPhase::Judging);
        let phase = match self.ask_about_folder(FolderQuery::Audit { version: self.audit.version.get_value() }).await {
            Ok(FolderAnswer::Audited { report, version }) => AuditPhase::Done { report: Arc::new(report), version },
            Ok(_) => AuditPhase::Failed(EngineError::NoAnswer.to_string()),
            Err(error) => AuditPhase::Failed(error.to_string()),
        };
        _ = self.enter_phase(id, phase);
    }

    fn enter_phase(self, id: u32, phase: AuditPhase) -> Result<(), FolderError> {
        if id != self.audit.id.get_value() {
            return Err(FolderError::Replaced);
        }
        self.audit.phase.set(phase);
        Ok(())
    }
}

fn parse<T: DeserializeOwned>(json: Result<JsValue, JsValue>) -> Result<T, FolderError> {
    let json = json.map_err(BrowserError::from)?.as_string().unwrap_or_default();
    Ok(serde_json::from_str(&json)?)
}

fn text_length(file: &FolderFile) -> usize {
    match &file.content {
        FileContent::Text(text) => text.len(),
        FileContent::Unreadable(_) => 0,
    }
}
