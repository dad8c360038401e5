//! Keeps the report in step with the text.

use std::sync::Arc;

use driftlens_model::worker::{Answer, Query};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::Store;

/// Asks the engine after every change. An answer about an earlier text is dropped, since its places have moved.
pub fn keep_evaluated(store: Store) {
    Effect::new(move || {
        let (scenario, parts) = (store.work.read().scenario.clone(), store.parts.get());
        store.busy.set(true);
        spawn_local(async move {
            let answer = store.ask(scenario.clone(), Query::Evaluate(parts)).await;
            if !Arc::ptr_eq(&scenario, &store.scenario()) || parts != store.parts.get_untracked() {
                return;
            }
            match answer {
                Some(Answer::Report(report)) => store.results.write().accept(*report),
                Some(Answer::Refused(why)) => store.results.write().failure = Some(why),
                _ => return,
            }
            let skipped = store.engine.read_value().skipped();
            if skipped != *store.skipped.read_untracked() {
                store.skipped.set(skipped);
            }
            store.busy.set(false);
        });
    });
}
