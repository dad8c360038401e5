//! Judges the learner's work, and keeps and exports their progress.

use std::sync::Arc;

use driftlens_model::course::{Step, Verdict};
use driftlens_model::secrets::Redaction;
use driftlens_model::worker::{Answer, Query};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{Notice, Store, desks, storage};
use crate::dom::effect;
use crate::glue;
use crate::logic::answers::{self, Attempt};
use crate::logic::desk::Desk;
use crate::logic::library::Loaded;
use crate::logic::progress::Progress;
use crate::logic::work::Work;

const KEY: &str = "progress";

/// The verdict on the work, which follows each change for as long as the calling component lives.
pub fn judge(store: Store, loaded: Arc<Loaded>, index: usize) -> ReadSignal<Option<Verdict>> {
    let (verdict, set_verdict) = signal(None);
    let key = store.desk.read_untracked().key.clone();
    effect(move || {
        let (loaded, scenario) = (loaded.clone(), store.work.read().scenario.clone());
        // The next desk's work arrives a moment before this step is taken off the page.
        if store.desk.read_untracked().key != key {
            return;
        }
        spawn_local(async move {
            let (course, step) = (&loaded.course, &loaded.course.steps[index]);
            let answer = store.ask_newest(scenario.clone(), Query::JudgeStep(step.clone().into())).await;
            if let Some(Answer::Verdict(verdict)) = answer.filter(|_| store.is_current(&scenario)) {
                if verdict.passed && !store.progress.read_untracked().has_passed(course, step) {
                    change_progress(store, |progress| progress.pass(course, step)).await;
                }
                set_verdict.try_set(Some(verdict));
            }
        });
    });
    verdict
}

/// Puts the step's solution in the place of the work, in a way that can be undone.
pub fn show_solution(store: Store, loaded: Arc<Loaded>, index: usize) {
    let step = &loaded.course.steps[index];
    store.progress.write().show_solution(&loaded.course, step);
    store.amend("This is one solution.".to_owned(), |work| *work = Work::new(step.solution.clone()));
    spawn_local(change_progress(store, |_| {}));
}

/// Forgets a course's progress and answers.
pub fn start_over(store: Store, loaded: Arc<Loaded>) {
    spawn_local(async move {
        for step in &loaded.course.steps {
            desks::clear(store, Desk::step(&loaded.course, step)).await;
        }
        change_progress(store, |progress| progress.clear(&loaded.course)).await;
    });
}

/// Saves a course's answers and their tables as a Markdown file.
pub fn export(store: Store, loaded: Arc<Loaded>) {
    spawn_local(async move {
        let (course, mut attempts) = (&loaded.course, Vec::new());
        for step in &course.steps {
            match attempt(store, Desk::step(course, step), step).await {
                Ok(attempt) => attempts.push(attempt),
                Err(why) => return store.notify(Notice::Failed(format!("Cannot export your answers. {why}"))),
            }
        }
        let markdown = answers::as_markdown(course, &store.progress.read_untracked(), &attempts);
        glue::download(&format!("{}-answers.md", course.id), &markdown);
    });
}

async fn attempt(store: Store, desk: Desk, step: &Step) -> Result<Option<Attempt>, String> {
    let scenario = desks::find(store, desk).await.work.scenario;
    if *scenario == step.start {
        return Ok(None);
    }
    let verdict = store.ask(scenario.clone(), Query::JudgeStep(step.clone().into())).await;
    let passes = matches!(verdict, Some(Answer::Verdict(Verdict { passed: true, .. })));
    let scenario = store.redact(scenario, Redaction::SecretLooking).await?.scenario;
    Ok(Some(Attempt { report: store.evaluate(Arc::new(scenario.clone())).await?, scenario, passes }))
}

/// Takes in the stored progress, which another tab may have added to.
pub(super) async fn load_progress(store: Store) {
    if let Some(stored) = storage::load(store, KEY).await.and_then(|json| serde_json::from_str(&json).ok()) {
        store.progress.write().merge(stored);
    }
}

async fn change_progress(store: Store, change: impl FnOnce(&mut Progress)) {
    load_progress(store).await;
    store.progress.update(change);
    let json = glue::json(&*store.progress.read_untracked());
    // The answer itself fails to be saved as well, and that has a banner.
    let _ = storage::save(store, KEY, Some(json)).await;
}
