//! Keeps each slot's work in storage, without the values of Secrets.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use driftlens_model::Input;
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

/// How long typing must pause before the page says that the work is saved.
const PAUSE: Duration = Duration::from_millis(250);
/// How long a change waits to be saved while typing goes on. It lets the keystroke's marks go first.
const LONGEST_WAIT: Duration = Duration::from_millis(50);
/// The same for work of [`LARGE_BYTES`] or more, where a save would hold up the next keystroke.
const LONGEST_WAIT_IF_LARGE: Duration = Duration::from_secs(3);
const LARGE_BYTES: usize = 200_000;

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
    /// Runs until typing has paused.
    pause: Option<TimeoutHandle>,
    /// Whether a save is set to start, whatever is typed until then.
    has_deadline: bool,
    is_running: bool,
    /// Whether a save was due while another one ran.
    is_overdue: bool,
    /// The slot that was saved last while on show, and what to say of it.
    last_saved: (SlotKey, SaveStatus),
}

impl Store {
    /// Saves the current work now, also in the place of a record that could not be used.
    pub fn save_anyway(self) {
        self.set.slot.write().unreadable = None;
        self.set.saving.set(SaveStatus::Pending);
        self.save_soon();
    }

    /// Saves the current work in a moment, also in the middle of typing.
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
        self.set_deadline();
    }

    /// Says which lines of work that came from storage have stand-ins.
    pub(super) async fn point_out_stand_ins(self) {
        let about = self.scenario();
        let Ok(redacted) = self.redact(about.clone(), Redaction::Secrets).await else { return };
        if let Some(lines) = wording::stand_ins(&redacted, self.has_one_manifest.get_untracked())
            && self.is_current(&about)
            && *self.saving.read_untracked() == SaveStatus::Unchanged
        {
            self.set.saving.set(SaveStatus::SavedWithout(lines));
        }
    }

    /// Saves at once when the user turns away, and has the browser ask before a page with unsaved changes is left.
    pub(super) fn guard_unsaved_work(self) {
        // A phone may end a page that is out of sight, without asking.
        window_event_listener_untyped("visibilitychange", move |_| spawn_local(self.save_waiting()));
        window_event_listener(ev::blur, move |_| spawn_local(self.save_waiting()));
        window_event_listener(ev::beforeunload, move |event| {
            spawn_local(self.save_waiting());
            let slot = self.slot.read_untracked();
            let is_held_back = slot.unreadable.is_some() && self.scenario() != slot.start;
            let has_unsaved_paste = self.intake.with_untracked(|intake| !intake.is_saved && !intake.held.is_empty());
            if is_held_back
                || has_unsaved_paste
                || self.saver.read_value().waiting.values().any(|it| !it.work.is_untouched_example())
            {
                event.prevent_default();
            }
        });
    }

    fn restart_pause(self) {
        let end_pause = move || {
            self.saver.write_value().pause = None;
            spawn_local(self.save_waiting());
        };
        let timer = set_timeout_with_handle(end_pause, PAUSE).ok();
        if let Some(earlier) = std::mem::replace(&mut self.saver.write_value().pause, timer) {
            earlier.clear();
        }
    }

    fn set_deadline(self) {
        if std::mem::replace(&mut self.saver.write_value().has_deadline, true) {
            return;
        }
        let scenario = self.scenario();
        let bytes: usize = Input::ALL.into_iter().map(|input| scenario.text(input).len()).sum();
        let save = move || {
            self.saver.write_value().has_deadline = false;
            spawn_local(self.save_waiting());
        };
        set_timeout(save, if bytes < LARGE_BYTES { LONGEST_WAIT } else { LONGEST_WAIT_IF_LARGE });
    }

    async fn save_waiting(self) {
        self.saver.write_value().is_overdue = true;
        if std::mem::replace(&mut self.saver.write_value().is_running, true) {
            return;
        }
        let mut outcome = Ok(());
        while std::mem::take(&mut self.saver.write_value().is_overdue) {
            outcome = self.save_each().await;
        }
        self.saver.write_value().is_running = false;
        match outcome {
            Ok(()) => self.show_as_saved().await,
            Err(error) => set_if_changed(self.set.saving, SaveStatus::Failed(error)),
        }
    }

    /// One slot's failure keeps no other from being saved.
    async fn save_each(self) -> Result<(), SaveError> {
        let waiting = self.saver.read_value().waiting.clone();
        let mut outcome = Ok(());
        for (key, unsaved) in waiting {
            let is_on_show = self.slot.read_untracked().key == key;
            match self.save(key, &unsaved).await {
                Ok(saved) if is_on_show => self.saver.write_value().last_saved = saved,
                Ok(_) => {}
                Err(error) => outcome = Err(error),
            }
        }
        outcome
    }

    /// It waits for a pause, or the bottom line would flicker with each key.
    async fn show_as_saved(self) {
        let is_due = || {
            let saver = self.saver.read_value();
            let is_news = matches!(*self.saving.read_untracked(), SaveStatus::Pending | SaveStatus::Failed(_));
            is_news && saver.pause.is_none() && saver.waiting.is_empty()
        };
        if is_due() {
            self.refresh_recent().await;
        }
        if is_due() {
            let (key, status) = self.saver.read_value().last_saved.clone();
            self.set.saving.set(if self.slot.read_untracked().key == key { status } else { SaveStatus::Unchanged });
        }
    }

    /// Gives the key under which the work is now, and what to say of it.
    async fn save(self, mut key: SlotKey, unsaved: &Unsaved) -> Result<(SlotKey, SaveStatus), SaveError> {
        let Unsaved { work, skipped } = unsaved;
        let all_texts = Arc::new(SavedWork::all_texts(work, skipped));
        let mut redacted = self.redact(all_texts.clone(), Redaction::Secrets).await?;
        self.keep_step_text(&key, &all_texts, &mut redacted);
        let withheld = wording::stand_ins(&redacted, self.has_one_manifest.get_untracked());
        let record = SavedWork::from_all_texts(std::mem::take(&mut redacted.scenario), work, withheld.is_some());
        if !self.saver.read_value().waiting.contains_key(&key) {
            // The user has deleted it meanwhile.
            return Ok((key, SaveStatus::Unchanged));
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
        Ok((key, withheld.map_or(SaveStatus::Saved, SaveStatus::SavedWithout)))
    }
}
