//! Makes a lesson's step of the work, and a handout of a course.

use std::sync::Arc;

use driftlens_model::Scenario;
use driftlens_model::course::{CourseQuery, DraftedStep, StepDraft};
use driftlens_model::worker::{Answer, Query};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::error::EngineError;
use super::sharing::ShareError;
use super::{Notice, Store};
use crate::glue;
use crate::logic::library::{CourseFile, LoadedCourse, Origin};

impl Store {
    /// Takes the work as it is now for the start of the next step that is saved.
    pub fn mark_step_start(self) {
        self.classroom.marked_start.set(Some(self.scenario()));
    }

    /// What a step would start from, and a phrase that says so.
    pub fn step_start(self) -> (Arc<Scenario>, &'static str) {
        let work = self.scenario();
        let opened = self.slot.read_untracked().start.clone();
        match self.classroom.marked_start.get() {
            Some(marked) if marked.live == work.live || marked.rules == work.rules => (marked, "what you marked"),
            _ if opened.live == work.live => (opened, "this scenario as you opened it"),
            _ => (
                Arc::new(Scenario { rules: String::new(), ..Scenario::clone(&work) }),
                "these manifests, with no rules",
            ),
        }
    }

    /// What the form for a step opens with.
    pub fn step_draft(self) -> StepDraft {
        let or = |text: String, otherwise: &str| if text.is_empty() { otherwise.to_owned() } else { text };
        let written = self.classroom.step_draft.get_value().unwrap_or_else(|| StepDraft {
            course_title: or(self.classroom.drafted_course.get_untracked(), "My course"),
            title: or(self.scenario().title.clone(), "My step"),
            task: "Change the rules so that the goal is met.".to_owned(),
            ..StepDraft::default()
        });
        StepDraft { view: self.view.get_untracked().as_str().to_owned(), ..written }
    }

    /// Keeps what was written in the form, which is closed while the step is solved.
    pub fn keep_step_draft(self, draft: StepDraft) {
        self.classroom.step_draft.set_value(Some(draft));
    }

    /// The course with one more step, which the work solves. Values that look secret get stand-ins.
    ///
    /// It is added to the course of the draft's title, if the user has one.
    pub async fn draft_step(self, mut draft: StepDraft) -> Result<DraftedStep, ShareError> {
        draft.start = self.checked_redaction(&Arc::new(draft.start)).await?.scenario;
        let solution = self.checked_redaction(&self.scenario()).await?.scenario;
        self.read_courses().await?;
        if let Some(own) = self.own_course(&draft.course_title) {
            draft.course_text.clone_from(&own.file.text);
        }
        match self.ask(Arc::new(solution), Query::Course(CourseQuery::Draft(draft.into()))).await {
            Some(Answer::Drafted(drafted)) => Ok(*drafted),
            other => Err(EngineError::from(other).into()),
        }
    }

    /// Puts a drafted course among the lessons, and downloads it.
    pub async fn save_drafted_course(self, text: String) -> Result<(), EngineError> {
        let loaded = self.load_course(CourseFile { text, origin: Origin::File }).await?;
        let course = &loaded.course;
        if let Some(other) = self.library.read_untracked().get(&course.id)
            && other.course.title != course.title
        {
            let taken = &other.course.title;
            return Err(EngineError::Refused(format!("That title is too like “{taken}”. Use that one, or another.")));
        }
        self.add_course(loaded.clone()).await;
        glue::download(&format!("{}.yaml", course.id), &loaded.file.text);
        self.classroom.drafted_course.set(course.title.clone());
        self.classroom.marked_start.set(None);
        self.classroom.step_draft.set_value(None);
        Ok(())
    }

    /// Saves a course as one HTML page to print.
    pub fn download_handout(self, loaded: Arc<LoadedCourse>, solutions: bool) {
        let id = loaded.course.id.clone();
        let name = format!("{id}-{}.html", if solutions { "solutions" } else { "handout" });
        let query = CourseQuery::Handout { text: loaded.file.text.clone(), id, solutions };
        spawn_local(async move {
            match self.ask_for_text(self.scenario(), Query::Course(query)).await {
                Ok(page) => glue::download(&name, &page),
                Err(error) => self.notify(Notice::Failed(format!("Cannot make the handout. {error}"))),
            }
        });
    }

    fn own_course(self, title: &str) -> Option<Arc<LoadedCourse>> {
        let mut listed = self.library.read_untracked().listed().into_iter();
        listed.find(|loaded| loaded.file.origin != Origin::BuiltIn && loaded.course.title == title.trim())
    }
}
