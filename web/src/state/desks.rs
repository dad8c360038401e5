//! Moves between desks. Work that is left behind stays in memory with its undo history, also where storage is blocked.

use std::sync::Arc;

use leptos::prelude::*;
use litemap::LiteMap;

use super::saving::SaveStatus;
use super::{Notice, Store, storage};
use crate::logic::desk::Desk;
use crate::logic::history::History;
use crate::logic::saved::Saved;
use crate::logic::work::Work;

/// A desk with what lies on it.
#[derive(Clone)]
pub(super) struct Found {
    desk: Desk,
    pub work: Work,
    history: History,
    skip: Vec<String>,
    redacted: bool,
}

/// The desks that were left, by key.
pub(super) type Left = LiteMap<String, Found>;

fn current(store: Store) -> Found {
    let (desk, work, history) = untrack(|| (store.desk.get(), store.work.get(), store.history.get()));
    Found { desk, work, history, skip: Vec::new(), redacted: false }
}

/// What lies on a desk: in memory, else in storage, else its start.
pub(super) async fn find(store: Store, desk: Desk) -> Found {
    let in_use = Some(current(store)).filter(|found| found.desk.key == desk.key);
    if let Some(found) = in_use.or_else(|| store.left.read_value().get(&desk.key).cloned()) {
        return found;
    }
    let work = Work { scenario: desk.start.clone(), example_rules: false, typed_repository: None };
    let mut found = Found { desk, work, history: History::default(), skip: Vec::new(), redacted: false };
    match storage::load(store, &found.desk.key).await.map(|json| Saved::parse(&json)) {
        None => {}
        Some(Err(why)) => found.desk.held = Some(why),
        Some(Ok(Saved { scenario, example_rules, typed_repository, skip, redacted })) => {
            let work = Work { scenario: Arc::new(scenario), example_rules, typed_repository };
            found = Found { work, skip, redacted, ..found };
        }
    }
    found
}

/// Makes a desk the one in use.
pub(super) fn sit(store: Store, found: Found) {
    let leaving = current(store);
    if leaving.desk.key == found.desk.key {
        return;
    }
    store.left.write_value().insert(leaving.desk.key.clone(), leaving);
    if !found.skip.is_empty() {
        store.engine.read_value().set_skipped(found.skip.clone());
        store.skipped.set(found.skip);
    }
    store.saver.write_value().arrive(found.work.clone());
    if matches!(*store.saving.read_untracked(), SaveStatus::Saved { .. }) {
        store.saving.set(SaveStatus::Unchanged);
    }
    store.desk.set(found.desk);
    store.work.set(found.work);
    store.history.set(found.history);
    store.results.set(Default::default());
    store.parts.set(Default::default());
    store.busy.set(true);
    store.target.set(None);
    store.revealing.set(None);
    if found.redacted {
        store.notify(Notice::Done("Secret values are never saved, so stand-ins show here.".to_owned()));
    }
}

/// Puts a desk back to its start for good.
pub(super) async fn clear(store: Store, desk: Desk) {
    store.left.write_value().remove(&desk.key);
    store.saver.write_value().forget(&desk.key);
    if store.desk.read_untracked().key == desk.key {
        let work = Work { scenario: desk.start, example_rules: false, typed_repository: None };
        store.saver.write_value().arrive(work.clone());
        store.work.set(work);
        store.history.set(History::default());
    }
    // Storage that refuses this has refused the record too.
    let _ = storage::save(store, &desk.key, None).await;
}
