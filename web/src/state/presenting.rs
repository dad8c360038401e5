//! Presenter mode: a course from its starts, with each step's results hidden until they are asked for.

use std::sync::Arc;

use driftlens_model::course::{Course, Step};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::Store;
use super::store::set_if_changed;
use crate::logic::library::LoadedCourse;
use crate::logic::slot::SaveSlot;

impl Store {
    /// Whether a course is being shown to a room.
    pub fn is_presenting(self) -> bool {
        self.classroom.is_presenting.get()
    }

    /// Whether the results are kept from the room.
    pub fn is_concealing(self) -> bool {
        self.is_presenting() && !self.classroom.is_revealed.get()
    }

    /// Shows or hides the results.
    pub fn reveal_results(self, is_revealed: bool) {
        set_if_changed(self.classroom.is_revealed, is_revealed);
    }

    /// Presents a course from this step on. The presenter's own answers and progress stay as they are.
    pub fn present(self, loaded: Arc<LoadedCourse>, index: usize) {
        spawn_local(async move {
            self.forget_answers(&loaded.course, SaveSlot::for_presented_step).await;
            self.classroom.is_presenting.set(true);
            self.open_step(&loaded, index);
        });
    }

    /// Stays at the step, with the presenter's own answer.
    pub fn stop_presenting(self, loaded: &LoadedCourse, index: usize) {
        self.classroom.is_presenting.set(false);
        self.open_step(loaded, index);
    }

    /// Goes to a step, if the course has it.
    pub fn open_step(self, loaded: &LoadedCourse, index: usize) {
        if let Some(step) = loaded.course.steps.get(index) {
            self.open_fragment(loaded.link(Some(step)).fragment().unwrap_or_default());
        }
    }

    /// The slot that a step opens in.
    pub(super) fn slot_of_step(self, course: &Course, step: &Step) -> SaveSlot {
        if self.classroom.is_presenting.get_untracked() {
            SaveSlot::for_presented_step(course, step)
        } else {
            SaveSlot::for_step(course, step)
        }
    }

    /// Each step starts with its results hidden, and whatever is not a step ends the presentation.
    pub(super) fn follow_presented_screen(self, is_step: bool) {
        self.reveal_results(false);
        if !is_step {
            set_if_changed(self.classroom.is_presenting, false);
        }
    }
}
