//! What the lessons keep besides courses and progress, and the records that they share with other tabs.

use std::sync::Arc;

use driftlens_model::Scenario;
use driftlens_model::course::{Room, StepDraft};
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use super::{Store, courses, learning};
use crate::glue;
use crate::logic::slot::SlotKey;

const LEARNER_KEY: &str = "learner";

/// The signals of learners and trainers.
#[derive(Clone, Copy, Default)]
pub(super) struct Classroom {
    /// The name that goes into exported answers.
    pub learner: RwSignal<String>,
    /// The exports that the trainer has opened, judged. They are never stored.
    pub rooms: RwSignal<Vec<Room>>,
    /// The name and the text of each of those files, so that none counts twice.
    pub opened_exports: StoredValue<Vec<(String, String)>>,
    pub is_presenting: RwSignal<bool>,
    /// Whether the presenter has shown this step's results.
    pub is_revealed: RwSignal<bool>,
    /// The start of the step that the trainer is building.
    pub marked_start: RwSignal<Option<Arc<Scenario>>>,
    /// What they have written about it, until it is saved.
    pub step_draft: StoredValue<Option<StepDraft>>,
    /// The title of the course that they added a step to last.
    pub drafted_course: RwSignal<String>,
}

impl Store {
    /// The name that goes into exported answers.
    pub fn learner(self) -> String {
        self.classroom.learner.get()
    }

    /// Changes that name, also for the next visit.
    pub fn name_learner(self, name: String) {
        let json = glue::json(&name);
        self.classroom.learner.set(name);
        // Without storage it lasts until the tab closes, like the answers.
        spawn_local(async move { _ = self.save_record(LEARNER_KEY, Some(json)).await });
    }

    /// Reads what is stored about the learner, and follows what other tabs do to it.
    pub(super) async fn enter_classroom(self) {
        if self.is_embed() {
            return;
        }
        let on_change = Closure::<dyn Fn(String)>::new(move |key| spawn_local(self.follow_other_tab(key)));
        glue::watch_other_tabs(on_change.into_js_value());
        self.load_progress().await;
        self.load_learner().await;
    }

    /// Changes a record as it is stored now, whatever this tab has seen of it. Nothing, where it cannot be stored.
    pub(super) async fn update_record<T>(self, key: &str, change: impl FnOnce(&mut T) + 'static) -> Option<T>
    where
        T: Default + Serialize + DeserializeOwned,
    {
        if self.is_embed() {
            return None;
        }
        let change_json = Closure::once_into_js(move |json: Option<String>| {
            let mut record: T = json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default();
            change(&mut record);
            glue::json(&record)
        });
        serde_json::from_str(&glue::update_record(key, change_json).await.ok()?.as_string()?).ok()
    }

    async fn load_learner(self) {
        if let Some(name) = self.load_json(LEARNER_KEY).await {
            self.classroom.learner.set(name);
        }
    }

    async fn follow_other_tab(self, key: String) {
        match key.as_str() {
            learning::KEY => self.load_progress().await,
            courses::KEY => self.take_in_stored_courses().await,
            LEARNER_KEY => self.load_learner().await,
            _ => self.follow_answer(key).await,
        }
    }

    /// An answer that is deleted there goes here too. One that is changed there is read again when it is next opened.
    async fn follow_answer(self, key: String) {
        let is_deleted = self.load_record(&key).await.is_none();
        let key = SlotKey::Answer(key);
        let has_own_change = self.saver.read_value().waiting.contains_key(&key);
        if !has_own_change && (is_deleted || self.slot.read_untracked().key != key) {
            self.forget_slot(&key);
        }
    }
}
