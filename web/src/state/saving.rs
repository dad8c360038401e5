//! Keeps each slot's work in storage, without the values of Secrets.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use driftlens_model::secrets::Redaction;
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::error::SaveError;
use super::store::set_if_changed;
use super::{Notice, Store};
use crate::glue::{self, BrowserError};
use crate::logic::saved::SavedWork;
use crate::logic::slot::SlotKey;
use crate::logic::wording;
use crate::logic::work::Work;

/// How long typing must pause before the work is saved.
const PAUSE: Duration = Duration::from_millis(250);

const SAVED_AS_COPY: &str =
    "Another tab has changed this scenario, so yours is saved beside it. Both are under Recent.";

/// Whether the work is in storage.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum SaveStatus {
    /// Nothing has changed since it was opened.
    #[default]
    Unchanged,
    /// There are changes on their way.
    Pending,
    /// All is stored.
    Saved,
    /// All is stored but the values of Secrets. The text names their lines.
    SavedWithout(String),
    /// Saving failed.
    Failed(SaveError),
}

/// What a slot's next record is made from.
#[derive(Clone, PartialEq)]
pub(super) struct Unsaved {
    work: Work,
    skipped: Vec<String>,
}

/// The work that is not stored yet. One record is written at a time.
#[derive(Default)]
pub(super) struct Saver {
    pub waiting: BTreeMap<SlotKey, Unsaved>,
    timer: Option<TimeoutHandle>,
    is_running: bool,
}

impl Store {
    /// Saves the current work now, also in the place of a record that could not be used.
    pub fn save_anyway(self) {
        self.set.slot.write().unreadable = None;
        self.set.saving.set(SaveStatus::Pending);
        self.save_soon();
    }

    /// Saves the current work when typing pauses.
    pub(super) fn save_soon(self) {
        let slot = self.slot.read_untracked();
        if self.is_embed() || slot.key == SlotKey::None || slot.unreadable.is_some() {
            return;
        }
        let unsaved = Unsaved { work: self.work.get_untracked(), skipped: self.skipped.get_untracked() };
        self.saver.write_value().waiting.insert(slot.key.clone(), unsaved);
        // A failure stays on show until a save succeeds, or its banner would flicker while the user types.
        if !matches!(*self.saving.read_untracked(), SaveStatus::Failed(_)) {
            set_if_changed(self.set.saving, SaveStatus::Pending);
        }
        self.restart_pause();
    }

    /// Has the browser ask before a page with unsaved changes is left.
    pub(super) fn guard_unsaved_work(self) {
        window_event_listener(ev::beforeunload, move |event| {
            let slot = self.slot.read_untracked();
            let is_held_back = slot.unreadable.is_some() && self.scenario() != slot.start;
            if is_held_back || self.saver.read_value().waiting.values().any(|it| !it.work.is_untouched_example()) {
                event.prevent_default();
            }
        });
    }

    fn restart_pause(self) {
        let timer = set_timeout_with_handle(move || spawn_local(self.save_waiting()), PAUSE).ok();
        if let Some(earlier) = std::mem::replace(&mut self.saver.write_value().timer, timer) {
            earlier.clear();
        }
    }

    async fn save_waiting(self) {
        if self.saver.read_value().is_running {
            return self.restart_pause();
        }
        let waiting = self.saver.read_value().waiting.clone();
        if waiting.is_empty() && *self.saving.read_untracked() != SaveStatus::Pending {
            // The run before this one has saved it all.
            return;
        }
        self.saver.write_value().is_running = true;
        let mut status = SaveStatus::Unchanged;
        let mut failure = None;
        for (key, unsaved) in waiting {
            let is_on_show = self.slot.read_untracked().key == key;
            match self.save(key, &unsaved).await {
                Ok(saved) if is_on_show => status = saved,
                Ok(_) => {}
                Err(error) => failure = Some(error),
            }
        }
        self.refresh_recent().await;
        self.saver.write_value().is_running = false;
        if let Some(error) = failure {
            self.set.saving.set(SaveStatus::Failed(error));
        } else if self.saver.read_value().waiting.is_empty() {
            self.set.saving.set(status);
        }
    }

    async fn save(self, mut key: SlotKey, unsaved: &Unsaved) -> Result<SaveStatus, SaveError> {
        let Unsaved { work, skipped } = unsaved;
        let mut redacted = self.redact(Arc::new(SavedWork::all_texts(work, skipped)), Redaction::Secrets).await?;
        let withheld = wording::withheld(&redacted, self.has_one_manifest.get_untracked());
        let record = SavedWork::from_all_texts(std::mem::take(&mut redacted.scenario), work, withheld.is_some());
        if !self.saver.read_value().waiting.contains_key(&key) {
            // The user has deleted it meanwhile.
            return Ok(SaveStatus::Unchanged);
        }
        match &key {
            SlotKey::None => {}
            SlotKey::Answer(key) => self.save_record(key, Some(glue::json(&record))).await?,
            SlotKey::Scenario(id) => {
                let saved = glue::save_scenario(id, &record.title(), &glue::json(&record)).await;
                let saved_as = saved.map_err(BrowserError::from)?.as_string().unwrap_or_default();
                if saved_as != *id {
                    self.move_slot(&key, &saved_as);
                    self.notify(Notice::Done(SAVED_AS_COPY.to_owned()));
                    key = SlotKey::Scenario(saved_as);
                }
            }
        }
        let waiting = &mut self.saver.write_value().waiting;
        if waiting.get(&key) == Some(unsaved) {
            waiting.remove(&key);
        }
        Ok(withheld.map_or(SaveStatus::Saved, SaveStatus::SavedWithout))
    }
}
