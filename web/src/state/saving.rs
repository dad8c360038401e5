//! Keeps the work in IndexedDB, without the values of Secrets.

use std::sync::Arc;
use std::time::Duration;

use driftlens_model::worker::{Answer, Query, Redaction};
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{Notice, Store};
use crate::glue;
use crate::logic::examples;
use crate::logic::saved::Saved;
use crate::logic::work::Work;

/// How long typing must pause before the work is saved.
const PAUSE: Duration = Duration::from_millis(300);

/// Whether the work is in storage.
#[derive(Clone, Debug, PartialEq)]
pub enum SaveStatus {
    /// Nothing has changed since the page opened.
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
    /// Storage holds a record that cannot be used, for this reason. It is only overwritten when the user says so.
    Held(String),
}

/// What the page starts with.
pub struct Restored {
    pub(super) work: Work,
    pub(super) skip: Vec<String>,
    pub(super) status: SaveStatus,
    pub(super) notice: Option<Notice>,
}

/// The saved work, or else the opening example. Blocked storage is reported once there is something to save.
pub async fn restore() -> Restored {
    let fresh = |status| Restored { work: Work::new(examples::opening()), skip: Vec::new(), status, notice: None };
    match glue::load_work().await.ok().and_then(|json| json.as_string()).map(|json| Saved::parse(&json)) {
        None => fresh(SaveStatus::Unchanged),
        Some(Err(why)) => fresh(SaveStatus::Held(why)),
        Some(Ok(Saved { scenario, example_rules, skip, redacted })) => Restored {
            work: Work { scenario: Arc::new(scenario), example_rules },
            skip,
            status: SaveStatus::Unchanged,
            notice: redacted.then(|| Notice::Done("Secret values are never saved, so stand-ins show here.".to_owned())),
        },
    }
}

/// Saves after every change, and has the browser ask before a page with unsaved changes is left.
pub(super) fn keep_saved(store: Store) {
    let changes = StoredValue::new(0_u32);
    let on_change = move || {
        if matches!(*store.saving.read_untracked(), SaveStatus::Held(_)) {
            return;
        }
        store.saving.maybe_update(|status| {
            // A failure stays on show until a save succeeds, or its banner would flicker while the user types.
            let shows = !matches!(status, SaveStatus::Failed(_) | SaveStatus::Pending);
            if shows {
                *status = SaveStatus::Pending;
            }
            shows
        });
        let change = changes.get_value().wrapping_add(1);
        changes.set_value(change);
        let is_newest = move || changes.get_value() == change;
        let save_if_newest = async move {
            if is_newest()
                && let Some(status) = save(store).await
                && is_newest()
            {
                store.saving.set(status);
            }
        };
        set_timeout(move || spawn_local(save_if_newest), PAUSE);
    };
    Effect::watch(move || (store.work.track(), store.skipped.track()), move |_, _, _| on_change(), false);

    window_event_listener(ev::beforeunload, move |event| {
        let unsaved = !matches!(*store.saving.read_untracked(), SaveStatus::Unchanged | SaveStatus::Saved { .. });
        if unsaved && !store.work.read_untracked().is_untouched_example() {
            event.prevent_default();
        }
    });
}

/// Gives up the record that could not be used, and saves the current work in its place.
pub fn overwrite(store: Store) {
    store.saving.set(SaveStatus::Pending);
    store.work.notify();
}

async fn save(store: Store) -> Option<SaveStatus> {
    let work = store.work.get_untracked();
    let answer = match store.ask(work.scenario, Query::Redact(Redaction::Secrets)).await? {
        Answer::Redacted(answer) => answer,
        Answer::Refused(why) => return Some(SaveStatus::Failed(why)),
        _ => return None,
    };
    let redacted = !answer.replaced.is_empty();
    let skip = store.engine.read_value().skipped();
    let saved = Saved { scenario: answer.scenario, example_rules: work.example_rules, skip, redacted };
    Some(match glue::save_work(&glue::json(&saved)).await {
        Ok(()) => SaveStatus::Saved { redacted },
        Err(error) => SaveStatus::Failed(format!("Storage is blocked or full ({}).", glue::describe(&error))),
    })
}
