//! Keeps each desk's work in storage, without the values of Secrets.

use std::time::Duration;

use driftlens_model::secrets::Redaction;
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use litemap::LiteMap;

use super::{Store, storage};
use crate::glue;
use crate::logic::saved::Saved;
use crate::logic::work::Work;

/// How long typing must pause before the work is saved.
const PAUSE: Duration = Duration::from_millis(250);

/// Whether the work is in storage.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum SaveStatus {
    /// Nothing has changed since the page opened.
    #[default]
    Unchanged,
    /// There are changes on their way.
    Pending,
    /// All is stored.
    Saved {
        /// Whether values of Secrets were left out.
        redacted: bool,
    },
    /// Saving failed for this reason.
    Failed(String),
}

/// The work that waits to be saved. One record is written at a time.
#[derive(Default)]
pub(super) struct Saver {
    waiting: LiteMap<String, Work>,
    failed: LiteMap<String, Work>,
    arrived: Option<Work>,
    running: bool,
    still_typing: bool,
}

impl Saver {
    /// Notes that this work is about to be shown as it was found, which is no change.
    pub fn arrive(&mut self, work: Work) {
        self.arrived = Some(work);
    }

    /// Drops what waits for a desk.
    pub fn forget(&mut self, key: &str) {
        self.waiting.remove(key);
        self.failed.remove(key);
    }
}

/// Saves after every change, and has the browser ask before a page with unsaved changes is left.
pub(super) fn keep_saved(store: Store) {
    Effect::watch(move || (store.work.track(), store.skipped.track()), move |_, _, _| on_change(store), false);
    window_event_listener(ev::beforeunload, move |event| {
        let is_own = |work: &Work| !work.is_untouched_example();
        let saver = store.saver.read_value();
        let is_held = store.desk.read_untracked().held.is_some() && is_own(&store.work.read_untracked());
        if is_held || saver.waiting.values().chain(saver.failed.values()).any(is_own) {
            event.prevent_default();
        }
    });
}

/// Saves the current work now, also in the place of a record that could not be used.
pub fn overwrite(store: Store) {
    store.desk.write().held = None;
    store.saving.set(SaveStatus::Pending);
    store.saver.write_value().arrived = None;
    on_change(store);
}

fn on_change(store: Store) {
    let (desk, work) = (store.desk.get_untracked(), store.work.get_untracked());
    let mut saver = store.saver.write_value();
    if saver.arrived.take().as_ref() == Some(&work) || desk.held.is_some() || desk.key.is_empty() {
        return;
    }
    let failed = std::mem::take(&mut saver.failed);
    for (key, work) in failed {
        saver.waiting.entry(key).or_insert(work);
    }
    saver.waiting.insert(desk.key, work);
    // A failure stays on show until a save succeeds, or its banner would flicker while the user types.
    if !matches!(*store.saving.read_untracked(), SaveStatus::Failed(_) | SaveStatus::Pending) {
        store.saving.set(SaveStatus::Pending);
    }
    saver.still_typing = std::mem::replace(&mut saver.running, true);
    if !saver.still_typing {
        save_after_pause(store);
    }
}

fn save_after_pause(store: Store) {
    let look = move || {
        let still_typing = std::mem::take(&mut store.saver.write_value().still_typing);
        if still_typing { save_after_pause(store) } else { spawn_local(save_waiting(store)) }
    };
    set_timeout(look, PAUSE);
}

async fn save_waiting(store: Store) {
    let (mut status, waiting) = (SaveStatus::Saved { redacted: false }, store.saver.read_value().waiting.clone());
    for (key, work) in waiting {
        let saved = save(store, &key, &work).await;
        let mut saver = store.saver.write_value();
        if saver.waiting.get(&key) == Some(&work) {
            saver.waiting.remove(&key);
        }
        match saved {
            Ok(redacted) if saver.failed.is_empty() => status = SaveStatus::Saved { redacted },
            Ok(_) => {}
            Err(why) => {
                saver.failed.insert(key, work);
                status = SaveStatus::Failed(why);
            }
        }
    }
    let is_done = store.saver.read_value().waiting.is_empty();
    store.saver.write_value().running = !is_done;
    if is_done {
        store.saving.set(status);
    } else {
        save_after_pause(store);
    }
}

/// Tells whether values were left out.
async fn save(store: Store, key: &str, work: &Work) -> Result<bool, String> {
    let answer = store.redact(work.scenario.clone(), Redaction::Secrets).await?;
    let redacted = !answer.replaced.is_empty();
    let skip = store.engine.read_value().skipped();
    let typed_repository = work.typed_repository.clone();
    let saved =
        Saved { scenario: answer.scenario, example_rules: work.example_rules, typed_repository, skip, redacted };
    storage::save(store, key, Some(glue::json(&saved))).await?;
    Ok(redacted)
}
