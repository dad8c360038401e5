//! Keeps the report in step with the text.

use std::sync::Arc;
use std::time::Duration;

use driftlens_model::worker::{Answer, Query};
use driftlens_model::{Parts, Scenario};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::Store;
use crate::dom::effect;

/// How long typing must pause before fixes are asked for. The engine runs each one, which costs an evaluation.
const FIXES_AFTER: Duration = Duration::from_millis(350);

/// From this size of desired and live on, the verdicts are worth showing ahead of the sync and the findings.
const VERDICTS_FIRST_BYTES: usize = 500_000;

/// Asks the engine after every change. An answer about an earlier text is dropped, since its places have moved.
pub fn keep_evaluated(store: Store) {
    effect(move || {
        let (scenario, parts) = (store.work.read().scenario.clone(), store.parts.get());
        store.busy.set(true);
        spawn_local(async move {
            let answer = evaluate(store, &scenario, parts).await;
            if !is_wanted(store, &scenario, parts) {
                return;
            }
            match answer {
                Some(Answer::Report(report)) => {
                    let may_have_fixes = !report.findings.is_empty();
                    store.results.write().accept(scenario.clone(), *report);
                    if may_have_fixes {
                        set_timeout(move || spawn_local(add_fixes(store, scenario, parts)), FIXES_AFTER);
                    }
                }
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

/// The answer about the whole report. In the verdict view, a large scenario's verdicts are shown on the way.
async fn evaluate(store: Store, scenario: &Arc<Scenario>, parts: Parts) -> Option<Answer> {
    let is_large = !scenario.desired.is_empty() && scenario.desired.len() + scenario.live.len() >= VERDICTS_FIRST_BYTES;
    if parts.verdict && is_large && !store.results.read_untracked().is_about(scenario) {
        let answer = store.ask_newest(scenario.clone(), Query::Compare(parts)).await;
        match answer.filter(|_| is_wanted(store, scenario, parts)) {
            Some(Answer::Report(report)) => store.results.write().accept_verdicts(scenario.clone(), *report),
            other => return other,
        }
    }
    store.ask_newest(scenario.clone(), Query::Evaluate(parts)).await
}

fn is_wanted(store: Store, scenario: &Arc<Scenario>, parts: Parts) -> bool {
    store.is_current(scenario) && parts == store.parts.get_untracked()
}

async fn add_fixes(store: Store, scenario: Arc<Scenario>, parts: Parts) {
    // While the page is busy, an evaluation for the fixes would take the place of the one that it waits for.
    let is_due = || is_wanted(store, &scenario, parts) && !store.busy.get_untracked();
    while is_due() && matches!(store.ask(scenario.clone(), Query::TryFix).await, Some(Answer::Tried(true))) {}
    if is_due()
        && let Some(Answer::Report(report)) =
            store.ask_newest(scenario.clone(), Query::Evaluate(Parts { fixes: true, ..parts })).await
        && is_wanted(store, &scenario, parts)
        && report.findings.iter().any(|finding| finding.fix.is_some())
    {
        store.results.write().accept(scenario, *report);
    }
}
