//! Judges the learner's work, and keeps and exports their progress.

use std::sync::Arc;

use driftlens_model::course::{AnswerSheet, Course, SheetAnswer, Step, Verdict, keep_given_lines};
use driftlens_model::secrets::{Redacted, Redaction};
use driftlens_model::worker::{Answer, Query};
use driftlens_model::{Input, Scenario};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::error::EngineError;
use super::{Notice, Store};
use crate::glue;
use crate::logic::answers::{self, Attempt};
use crate::logic::library::LoadedCourse;
use crate::logic::progress::{self, Progress, StepStatus};
use crate::logic::slot::{SaveSlot, SlotKey};
use crate::logic::work::Work;

pub(super) const KEY: &str = "progress";

impl Store {
    /// How far the work meets a step's goal, unless it changes meanwhile. A goal that is met counts as progress.
    pub async fn judge(self, course: &Course, step: &Step) -> Option<Verdict> {
        let scenario = self.scenario();
        let answer = self.ask_newest(scenario.clone(), Query::JudgeStep(step.clone().into())).await;
        let Some(Answer::Verdict(verdict)) = answer else { return None };
        if !self.is_current(&scenario) {
            return None;
        }
        if verdict.passed
            && self.is_own_answer(course, step)
            && !self.progress.read_untracked().has_passed(course, step)
        {
            let key = progress::key(course, step);
            self.change_progress(move |progress| progress.pass(&key)).await;
        }
        Some(verdict)
    }

    /// Puts a step's solution in the place of the work, in a way that can be undone.
    pub fn show_solution(self, course: &Course, step: &Step) {
        if self.is_own_answer(course, step) {
            let key = progress::key(course, step);
            spawn_local(self.change_progress(move |progress| progress.show_solution(&key)));
        }
        self.amend("This is one solution.".to_owned(), |work| *work = Work::new(step.solution.clone()));
    }

    /// Whether the work is a step whose printed output stands in its task, to leave the editors their room.
    pub fn has_output_in_task(self) -> bool {
        let start = self.slot.read_untracked().start.clone();
        self.is_in_lesson() && !self.can_edit(Input::Output) && !start.output.is_empty() && !start.desired.is_empty()
    }

    /// Forgets a course's progress and answers.
    pub fn start_course_over(self, loaded: Arc<LoadedCourse>) {
        spawn_local(async move {
            self.forget_answers(&loaded.course, SaveSlot::for_step).await;
            self.forget_answers(&loaded.course, SaveSlot::for_presented_step).await;
            let id = loaded.course.id.clone();
            self.change_progress(move |progress| progress.clear(&id)).await;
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

    /// Takes the stored progress, where there is storage.
    pub(super) async fn load_progress(self) {
        if let Some(stored) = self.load_json(KEY).await {
            self.set.progress.set(stored);
        }
    }

    pub(super) async fn forget_answers(self, course: &Course, slot_of: fn(&Course, &Step) -> SaveSlot) {
        for step in &course.steps {
            let slot = slot_of(course, step);
            self.forget_slot(&slot.key);
            if let SlotKey::Answer(key) = &slot.key {
                // Storage that refuses this has refused the record too.
                let _ = self.save_record(key, None).await;
            }
        }
    }

    /// Takes the stand-ins out of an answer that is about to be saved, where they stand for the step's own text.
    pub(super) fn keep_step_text(self, key: &SlotKey, original: &Scenario, redacted: &mut Redacted) {
        if redacted.replaced.is_empty() {
            return;
        }
        let listed = self.library.read_untracked().listed();
        let is_its_step = |course: &Course, step: &Step| key.is_answer_to(course, step);
        let step = listed.iter().find_map(|it| it.course.steps.iter().find(|step| is_its_step(&it.course, step)));
        let Some(step) = step else { return };
        keep_given_lines(&[&step.start, &step.solution], original, &mut redacted.scenario);
        let line = |scenario: &Scenario, input: Input, number: u32| {
            scenario.text(input).lines().nth(number as usize - 1).map(str::to_owned)
        };
        let Redacted { scenario, withheld, .. } = redacted;
        withheld.retain(|it| {
            line(scenario, it.place.input, it.place.line) != line(original, it.place.input, it.place.line)
        });
        if scenario == original {
            redacted.replaced.clear();
        }
    }

    pub(super) async fn verdict(self, scenario: Arc<Scenario>, step: &Step) -> Result<Verdict, EngineError> {
        match self.ask(scenario, Query::JudgeStep(step.clone().into())).await {
            Some(Answer::Verdict(verdict)) => Ok(verdict),
            other => Err(other.into()),
        }
    }

    /// What a presenter shows is not their progress.
    fn is_own_answer(self, course: &Course, step: &Step) -> bool {
        self.slot.read_untracked().key == SaveSlot::for_step(course, step).key
    }

    async fn answers_as_markdown(self, course: &Course) -> Result<String, EngineError> {
        let mut sheet = AnswerSheet::new(&course.id, &self.classroom.learner.get_untracked());
        let mut attempts = Vec::new();
        let mut originals = Vec::new();
        for step in &course.steps {
            let original = self.fill_slot(SaveSlot::for_step(course, step)).await.work.scenario;
            if *original == step.start {
                attempts.push(None);
                continue;
            }
            let passes = self.verdict(original.clone(), step).await?.passed;
            let scenario = self.redact(original.clone(), Redaction::SecretLooking).await?.scenario;
            let status = self.progress.read_untracked().of(course, step);
            sheet.answers.push(SheetAnswer {
                step: step.id.clone(),
                saw_solution: matches!(status, Some(StepStatus::SawSolution | StepStatus::PassedWithSolution)),
                scenario: self.for_sheet(step, &original, scenario.clone()).await?,
            });
            attempts.push(Some(Attempt { report: self.evaluate(Arc::new(scenario.clone())).await?, scenario, passes }));
            originals.push(original);
        }
        let mut markdown = answers::as_markdown(course, &self.progress.read_untracked(), &attempts);
        for original in originals {
            markdown = self.mask(original, markdown).await?;
        }
        Ok(format!("{markdown}\n{}", sheet.to_markdown()))
    }

    /// What the trainer needs to judge an answer again: the learner's texts, without secrets of their own.
    async fn for_sheet(
        self,
        step: &Step,
        original: &Arc<Scenario>,
        mut redacted: Scenario,
    ) -> Result<Scenario, EngineError> {
        for input in &step.editable {
            let text = std::mem::take(redacted.text_mut(*input));
            *redacted.text_mut(*input) = self.mask(original.clone(), text).await?;
        }
        keep_given_lines(&[&step.start, &step.solution], original, &mut redacted);
        for input in step.fixed_inputs() {
            redacted.text_mut(input).clear();
        }
        Ok(redacted)
    }

    /// The change is made to what is stored, which another tab may have added to or cleared.
    async fn change_progress(self, change: impl Fn(&mut Progress) + 'static) {
        self.set.progress.update(&change);
        // Where that fails, the answer itself fails to be saved as well, and that has a banner.
        if let Some(stored) = self.update_record(KEY, change).await {
            self.set.progress.set(stored);
        }
    }
}
