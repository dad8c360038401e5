//! Changes that the sync view makes. Each is one step to undo.

use std::sync::Arc;

use driftlens_model::worker::{Answer, Query};
use driftlens_model::{Edit, Input, Report};
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::Value;

use super::{Notice, Store};
use crate::logic::sync::ways;

const TEXT_CHANGED: &str = "Nothing was changed, since the text is not yet read as it now stands. Try again.";

/// Gives the Application sync options or takes them away, unless the text changes meanwhile.
pub fn flip_options(store: Store, flips: Vec<(String, bool)>) {
    let (about, message) = (store.scenario(), ways::flipped(&flips));
    if store.results.read_untracked().latest.unreadable.contains(&Input::Rules) {
        return store.notify(Notice::Failed("Mend the rules first: they cannot be read.".to_owned()));
    }
    spawn_local(async move {
        let mut edited = about.clone();
        for (option, on) in flips {
            match store.ask(edited.clone(), Query::SetSyncOption { option, on }).await {
                Some(Answer::Edits(edits)) if !edits.is_empty() => edited = Arc::new(edited.edited(&edits)),
                Some(Answer::Refused(why)) => return store.notify(Notice::Failed(why)),
                _ => return store.notify(Notice::Failed("Cannot edit `syncOptions` here. Edit the text.".to_owned())),
            }
        }
        if store.is_current(&about) {
            store.amend(message, |work| work.edit(Input::Rules, edited.rules.clone()));
        } else {
            store.notify(Notice::Failed(TEXT_CHANGED.to_owned()));
        }
    });
}

/// Makes the edits that `pick` takes from the report on show, if that is about the current text.
pub fn apply(store: Store, message: &str, pick: &dyn Fn(&Report) -> Option<&[Edit]>) {
    let results = store.results.get_untracked();
    match pick(&results.shown).filter(|_| results.is_about(&store.scenario()) && !results.is_stale()) {
        Some(edits) => store.amend(message.to_owned(), |work| work.apply(edits)),
        None => store.notify(Notice::Failed(TEXT_CHANGED.to_owned())),
    }
}

/// Sets one key of the scenario's `syncWaves`, in the place of the other keys.
pub fn set_profile(store: Store, keys: &[String], value: Value) {
    let overrides = crate::logic::sync::profile::with(store.scenario().sync_waves.as_ref(), keys, value);
    put_profile(store, "Changed the wave profile.", Some(overrides));
}

/// Takes the scenario's `syncWaves` away.
pub fn reset_profile(store: Store) {
    put_profile(store, "Reset the wave profile.", None);
}

fn put_profile(store: Store, message: &str, overrides: Option<Value>) {
    store.amend(message.to_owned(), |work| Arc::make_mut(&mut work.scenario).sync_waves = overrides);
}
