//! Opening scenarios, and the list of recent ones. Whatever is opened gets a slot of its own, and so replaces nothing.

use driftlens_model::Scenario;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::error::SaveError;
use super::slots::FilledSlot;
use super::store::set_if_changed;
use super::{Notice, Store};
use crate::glue;
use crate::logic::examples::{self, Example};
use crate::logic::route::Address;
use crate::logic::slot::{SaveSlot, SlotKey};
use crate::logic::view_name::ViewName;
use crate::logic::work::Work;

impl Store {
    /// Opens an example on its view.
    pub fn open_example(self, example: &'static Example) {
        let fragment = format!("example={}", example.id);
        self.open_new(fragment, example.scenario.clone(), example.view(), "Opened the example.".to_owned());
    }

    /// Opens one of the recent scenarios.
    pub fn open_recent(self, id: String) {
        spawn_local(self.go(Address::own(id, self.view.get_untracked())));
    }

    /// Opens empty editors.
    pub fn open_empty(self) {
        self.open_scenario(Scenario::default(), self.view.get_untracked(), "Started a new scenario.".to_owned());
    }

    /// Gives a recent scenario a name. With an empty one it goes by its title again.
    pub fn rename_recent(self, id: String, name: String) {
        spawn_local(async move {
            if let Err(error) = glue::rename_scenario(&id, name.trim()).await {
                self.notify_error(SaveError::Storage(error.into()));
            }
            self.refresh_recent().await;
        });
    }

    /// Deletes a recent scenario for good.
    pub fn delete_recent(self, id: String) {
        spawn_local(async move {
            let key = SlotKey::Scenario(id.clone());
            self.saver.write_value().waiting.remove(&key);
            if let Err(error) = glue::delete_scenario(&id).await {
                return self.notify_error(SaveError::Storage(error.into()));
            }
            if self.slot.read_untracked().key == key {
                self.go(Address::own(glue::new_id(), self.view.get_untracked())).await;
            }
            self.forget_slot(&key);
            self.refresh_recent().await;
        });
    }

    /// Reads the list again, since other tabs add to it.
    pub async fn refresh_recent(self) {
        if let Ok(json) = glue::list_scenarios().await
            && let Ok(recent) = serde_json::from_str(&json.as_string().unwrap_or_default())
        {
            set_if_changed(self.set.recent, recent);
        }
    }

    /// Opens a scenario that is in no slot yet, such as a file's.
    pub(super) fn open_scenario(self, scenario: Scenario, view: ViewName, message: String) {
        if self.is_embed() {
            return self.replace(message, |work| *work = Work::new(scenario));
        }
        self.open_new(Address::default().with_view(view).fragment, examples::opening(), view, message);
        if scenario == Scenario::default() {
            self.set.work.set(Work::default());
        } else {
            self.change_work(|work| *work = Work::new(scenario));
        }
    }

    /// Opens what the address names once more, as it was before any change.
    pub(super) fn reopen_start(self) {
        let fragment = self.trail.read_value().current.fragment.clone();
        let start = Scenario::clone(&self.slot.read_untracked().start);
        self.open_new(fragment, start, self.view.get_untracked(), "Back at the start.".to_owned());
    }

    /// Goes to a new slot, from which Undo leads back. `start` is what the fragment names.
    fn open_new(self, fragment: String, start: Scenario, view: ViewName, message: String) {
        let came_from = self.way_back();
        let id = glue::new_id();
        let filled = FilledSlot::at_start(SaveSlot::for_scenario(id.clone(), start));
        self.go_to_new(Address { fragment, scenario_id: Some(id) }, filled, view);
        self.notify(if came_from.is_some() { Notice::Undoable(message) } else { Notice::Done(message) });
        self.set.undo_history.write().came_from = came_from;
    }

    /// The way back to the user's own work does not lead through every example that they looked at since.
    fn way_back(self) -> Option<Address> {
        if !self.screen.read_untracked().has_work() {
            return None;
        }
        match self.undo_history.read_untracked().came_from.clone() {
            Some(earlier) if self.work.read_untracked().is_untouched_example() => Some(earlier),
            _ => Some(self.trail.read_value().current.clone()),
        }
    }
}
