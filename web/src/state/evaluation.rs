//! Keeps the report in step with the text.

use std::sync::Arc;
use std::time::Duration;

use driftlens_model::worker::{Answer, Query};
use driftlens_model::{Parts, Scenario};
use futures_channel::oneshot;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::Store;
use super::store::set_if_changed;

/// How long typing must pause before cures and fixes are asked for. The engine runs each, which costs an evaluation.
const ADVICE_AFTER: Duration = Duration::from_millis(350);

/// With more resources, trying one fix would hold up the next key. Fixes then wait until the findings are on show.
const MOST_RESOURCES_FOR_EARLY_FIXES: usize = 100;

/// How long typing must pause after a large scenario's verdicts, before the rest of its report is asked for.
const REST_AFTER: Duration = Duration::from_millis(150);

/// From this size of desired and live on, the verdicts are worth showing ahead of the sync and the findings.
const VERDICTS_FIRST_BYTES: usize = 500_000;

/// All that a report depends on.
#[derive(Clone)]
struct Evaluation {
    scenario: Arc<Scenario>,
    parts: Parts,
}

async fn pause(duration: Duration) {
    let (sender, receiver) = oneshot::channel();
    set_timeout(move || _ = sender.send(()), duration);
    let _ = receiver.await;
}

impl Store {
    /// Changes which costly parts of the report are worked out.
    pub fn want_parts(self, change: impl FnOnce(&mut Parts)) {
        let mut parts = self.parts.get_untracked();
        change(&mut parts);
        set_if_changed(self.set.parts, parts);
    }

    /// Shows the values of Secrets in the results, or masks them.
    pub fn show_secrets(self, show: bool) {
        if self.parts.get_untracked().mask_secrets == show {
            self.close_cures();
        }
        self.want_parts(|parts| parts.mask_secrets = !show);
    }

    /// Evaluates again, with the skipped expressions too.
    pub fn retry(self) {
        self.engine.read_value().set_skipped(Vec::new());
        self.set.work.notify();
    }

    /// Notes that the list of findings is on show, for as long as the calling component is.
    pub fn show_findings(self) {
        self.set.shows_findings.set(true);
        on_cleanup(move || _ = self.set.shows_findings.try_set(false));
    }

    /// Asks the engine after every change.
    pub(super) fn keep_evaluated(self) {
        Effect::new(move || {
            let evaluation = Evaluation { scenario: self.work.read().scenario.clone(), parts: self.parts.get() };
            set_if_changed(self.set.busy, true);
            spawn_local(self.run(evaluation));
        });
        Effect::new(move || {
            if self.set.shows_findings.get() {
                let evaluation = untrack(|| Evaluation { scenario: self.scenario(), parts: self.parts.get() });
                spawn_local(self.add_fixes(evaluation));
            }
        });
    }

    /// An answer about an earlier text is dropped, since its places have moved.
    fn is_wanted(self, evaluation: &Evaluation) -> bool {
        self.is_current(&evaluation.scenario) && evaluation.parts == self.parts.get_untracked()
    }

    async fn run(self, evaluation: Evaluation) {
        let answer = self.whole_report(&evaluation).await;
        if !self.is_wanted(&evaluation) {
            return;
        }
        match answer {
            Some(Answer::Report(report)) => {
                self.set.results.write().accept(evaluation.scenario.clone(), *report);
                set_timeout(move || spawn_local(self.add_advice(evaluation)), ADVICE_AFTER);
            }
            Some(Answer::Refused(why)) => self.set.results.write().failure = Some(why),
            _ => return,
        }
        let skipped = self.engine.read_value().skipped();
        if skipped != *self.skipped.read_untracked() {
            self.set.skipped.set(skipped);
            self.save_soon();
        }
        self.set.busy.set(false);
    }

    /// In the verdict view, a large scenario's verdicts are shown on the way.
    async fn whole_report(self, evaluation: &Evaluation) -> Option<Answer> {
        let Evaluation { scenario, parts } = evaluation;
        let is_large =
            !scenario.desired.is_empty() && scenario.desired.len() + scenario.live.len() >= VERDICTS_FIRST_BYTES;
        if parts.verdict && is_large && !self.results.read_untracked().is_about(scenario) {
            let answer = self.ask_newest(scenario.clone(), Query::Compare(*parts)).await;
            if !self.is_wanted(evaluation) {
                return None;
            }
            let Some(Answer::Report(report)) = answer else { return answer };
            self.set.results.write().accept_verdicts(scenario.clone(), *report);
            pause(REST_AFTER).await;
            if !self.is_wanted(evaluation) {
                return None;
            }
        }
        self.ask_newest(scenario.clone(), Query::Evaluate(*parts)).await
    }

    fn wants_fixes(self) -> bool {
        let report = &self.results.read_untracked().latest;
        let is_affordable =
            report.resources.len() <= MOST_RESOURCES_FOR_EARLY_FIXES || self.set.shows_findings.get_untracked();
        is_affordable && !report.findings.is_empty() && report.findings.iter().all(|finding| finding.fix.is_none())
    }

    async fn add_advice(self, evaluation: Evaluation) {
        if !self.is_wanted(&evaluation) {
            return;
        }
        let report = self.results.read_untracked().latest.clone();
        let parts = evaluation.parts;
        let in_focus = parts.focus.and_then(|index| report.resources.get(index)?.comparison.as_ref());
        if parts.verdict && report.unreadable.is_empty() && in_focus.is_some_and(|it| !it.diagnoses.is_empty()) {
            self.fetch_cures(evaluation.scenario.clone(), parts).await;
        }
        self.add_fixes(evaluation).await;
    }

    /// Has the fixes tried one at a time, so that the worker stays free for keystrokes, and then shows them.
    async fn add_fixes(self, evaluation: Evaluation) {
        let scenario = &evaluation.scenario;
        // While the page is busy, an evaluation for the fixes would take the place of the one that it waits for.
        let is_due = || self.is_wanted(&evaluation) && !self.busy.get_untracked() && self.wants_fixes();
        let mut has_untried = true;
        while has_untried && is_due() {
            has_untried = self.ask(scenario.clone(), Query::TryFix).await == Some(Answer::Tried(true));
        }
        if !is_due() {
            return;
        }
        let query = Query::Evaluate(Parts { fixes: true, ..evaluation.parts });
        if let Some(Answer::Report(report)) = self.ask_newest(scenario.clone(), query).await
            && self.is_wanted(&evaluation)
            && report.findings.iter().any(|finding| finding.fix.is_some())
        {
            self.set.results.write().accept(evaluation.scenario, *report);
        }
    }
}
