//! Judges the learner's work, and keeps and exports their progress.

use std::sync::Arc;

use driftlens_model::Scenario;
use driftlens_model::course::{Course, Step, Verdict};
use driftlens_model::secrets::Redaction;
use driftlens_model::worker::{Answer, Query};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::error::EngineError;
use super::{Notice, Store};
use crate::glue;
use crate::logic::answers::{self, Attempt};
use crate::logic::library::LoadedCourse;
use crate::logic::progress::Progress;
use crate::logic::slot::{SaveSlot, SlotKey};
use crate::logic::work::Work;

const KEY: &str = "progress";

impl Store {
    /// How far the work meets a step's goal, unless it changes meanwhile. A goal that is met counts as progress.
    pub async fn judge(self, course: &Course, step: &Step) -> Option<Verdict> {
        let scenario = self.scenario();
        let answer = self.ask_newest(scenario.clone(), Query::JudgeStep(step.clone().into())).await;
        let Some(Answer::Verdict(verdict)) = answer else { return None };
        if !self.is_current(&scenario) {
            return None;
        }
        if verdict.passed && !self.progress.read_untracked().has_passed(course, step) {
            self.change_progress(|progress| progress.pass(course, step)).await;
        }
        Some(verdict)
    }

    /// Puts a step's solution in the place of the work, in a way that can be undone.
    pub fn show_solution(self, course: &Course, step: &Step) {
        self.set.progress.write().show_solution(course, step);
        self.amend("This is one solution.".to_owned(), |work| *work = Work::new(step.solution.clone()));
        spawn_local(self.change_progress(|_| {}));
    }

    /// Forgets a course's progress and answers.
    pub fn start_course_over(self, loaded: Arc<LoadedCourse>) {
        spawn_local(async move {
            for step in &loaded.course.steps {
                let slot = SaveSlot::for_step(&loaded.course, step);
                self.forget_slot(&slot.key);
                if let SlotKey::Answer(key) = &slot.key {
                    // Storage that refuses this has refused the record too.
                    let _ = self.save_record(key, None).await;
                }
            }
            self.change_progress(|progress| progress.clear(&loaded.course)).await;
        });
    }

    /// Saves a course's answers and their tables as a Markdown file.
    pub fn export_answers(self, loaded: Arc<LoadedCourse>) {
        spawn_local(async move {
            match self.answers_as_markdown(&loaded.course).await {
                Ok(markdown) => glue::download(&format!("{}-answers.md", loaded.course.id), &markdown),
                Err(error) => self.notify(Notice::Failed(format!("Cannot export your answers. {error}"))),
            }
        });
    }

    /// Takes in the stored progress, which another tab may have added to.
    pub(super) async fn load_progress(self) {
        if let Some(stored) = self.load_json(KEY).await {
            self.set.progress.write().merge(stored);
        }
    }

    async fn answers_as_markdown(self, course: &Course) -> Result<String, EngineError> {
        let mut attempts = Vec::new();
        let mut originals = Vec::new();
        for step in &course.steps {
            let scenario = self.fill_slot(SaveSlot::for_step(course, step)).await.work.scenario;
            if *scenario == step.start {
                attempts.push(None);
            } else {
                attempts.push(Some(self.attempt(scenario.clone(), step).await?));
                originals.push(scenario);
            }
        }
        let mut markdown = answers::as_markdown(course, &self.progress.read_untracked(), &attempts);
        for original in originals {
            markdown = self.mask(original, markdown).await?;
        }
        Ok(markdown)
    }

    async fn attempt(self, scenario: Arc<Scenario>, step: &Step) -> Result<Attempt, EngineError> {
        let verdict = self.ask(scenario.clone(), Query::JudgeStep(step.clone().into())).await;
        let passes = matches!(verdict, Some(Answer::Verdict(Verdict { passed: true, .. })));
        let scenario = self.redact(scenario, Redaction::SecretLooking).await?.scenario;
        Ok(Attempt { report: self.evaluate(Arc::new(scenario.clone())).await?, scenario, passes })
    }

    async fn change_progress(self, change: impl FnOnce(&mut Progress)) {
        self.load_progress().await;
        self.set.progress.update(change);
        let json = glue::json(&*self.progress.read_untracked());
        // The answer itself fails to be saved as well, and that has a banner.
        let _ = self.save_record(KEY, Some(json)).await;
    }
}
