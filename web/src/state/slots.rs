//! Moves between slots. Work that is left behind stays in memory with its undo history, also where storage is blocked.

use std::collections::BTreeMap;
use std::sync::Arc;

use driftlens_model::Input;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{Notice, SaveStatus, Store};
use crate::glue;
use crate::logic::saved::SavedWork;
use crate::logic::slot::{SaveSlot, SlotKey};
use crate::logic::undo::UndoHistory;
use crate::logic::work::Work;

/// A slot with what it holds.
#[derive(Clone, Default)]
pub(super) struct FilledSlot {
    pub slot: SaveSlot,
    pub work: Work,
    undo_history: UndoHistory,
    skip: Vec<String>,
    has_stand_ins: bool,
}

impl FilledSlot {
    /// A slot that holds its start.
    pub fn at_start(slot: SaveSlot) -> Self {
        let work = Work { scenario: slot.start.clone(), ..Work::default() };
        Self { slot, work, ..Self::default() }
    }
}

/// The slots that were open before.
pub(super) type LeftSlots = BTreeMap<SlotKey, FilledSlot>;

impl Store {
    /// What a slot holds: in memory, else in storage, else its start.
    pub(super) async fn fill_slot(self, slot: SaveSlot) -> FilledSlot {
        if self.slot.read_untracked().key == slot.key {
            return self.current_slot();
        }
        let left = self.left_slots.read_value().get(&slot.key).cloned();
        if let Some(left) = left
            && !self.is_outdated(&slot.key).await
        {
            return FilledSlot { slot: SaveSlot { start: slot.start, ..left.slot }, ..left };
        }
        let mut filled = FilledSlot::at_start(slot);
        match self.load_slot(&filled.slot.key).await.map(|json| SavedWork::parse(&json)) {
            None => {}
            Some(Err(error)) => filled.slot.unreadable = Some(error),
            Some(Ok(SavedWork { mut scenario, example_rules, typed_repository, skip, redacted })) => {
                // The texts of a task are the step's own, also where an earlier release has saved stand-ins in them.
                for input in Input::ALL.into_iter().filter(|input| !filled.slot.editable.contains(input)) {
                    filled.slot.start.text(input).clone_into(scenario.text_mut(input));
                }
                filled.work = Work { scenario: Arc::new(scenario), example_rules, typed_repository };
                filled.skip = skip;
                filled.has_stand_ins = redacted;
            }
        }
        filled
    }

    /// Makes another slot the one in use.
    pub(super) fn enter_slot(self, filled: FilledSlot) {
        let leaving = self.current_slot();
        if !self.is_embed() || matches!(leaving.slot.key, SlotKey::Answer(_)) {
            self.left_slots.write_value().insert(leaving.slot.key.clone(), leaving);
        }
        if !filled.skip.is_empty() {
            self.engine.read_value().set_skipped(filled.skip.clone());
            self.set.skipped.set(filled.skip);
        }
        if matches!(*self.saving.read_untracked(), SaveStatus::Saved | SaveStatus::SavedWithout(_)) {
            self.set.saving.set(SaveStatus::Unchanged);
        }
        self.set.slot.set(filled.slot);
        self.set.work.set(filled.work);
        self.set.undo_history.set(filled.undo_history);
        self.set.results.write().clear();
        self.set.busy.set(true);
        self.show_secrets(false);
        self.point_at(None);
        self.end_revealing();
        self.withdraw_advice();
        self.note_secret_strings();
        if filled.has_stand_ins {
            self.notify(Notice::Done("Secret values are never saved, so stand-ins show here.".to_owned()));
            spawn_local(self.point_out_stand_ins());
        }
    }

    /// Follows a scenario that storage has given another id.
    pub(super) fn move_slot(self, from: &SlotKey, id: &str) {
        let to = SlotKey::Scenario(id.to_owned());
        self.saver.update_value(|saver| {
            if let Some(work) = saver.waiting.remove(from) {
                saver.waiting.insert(to.clone(), work);
            }
        });
        self.left_slots.update_value(|left_slots| {
            if let Some(mut left) = left_slots.remove(from) {
                left.slot.key = to.clone();
                left_slots.insert(to.clone(), left);
            }
        });
        if self.slot.read_untracked().key == *from {
            self.set.slot.write().key = to;
            self.note_scenario_id(id);
        }
    }

    /// Drops what memory has of a slot. If it is in use, it goes back to its start.
    pub(super) fn forget_slot(self, key: &SlotKey) {
        self.left_slots.write_value().remove(key);
        self.saver.write_value().waiting.remove(key);
        if self.slot.read_untracked().key == *key {
            self.set.work.set(Work { scenario: self.slot.read_untracked().start.clone(), ..Work::default() });
            self.set.undo_history.set(UndoHistory::default());
        }
    }

    fn current_slot(self) -> FilledSlot {
        FilledSlot {
            slot: self.slot.get_untracked(),
            work: self.work.get_untracked(),
            undo_history: self.undo_history.get_untracked(),
            ..FilledSlot::default()
        }
    }

    /// Whether another tab has saved a newer version, while this one has no change that would be lost.
    async fn is_outdated(self, key: &SlotKey) -> bool {
        let SlotKey::Scenario(id) = key else { return false };
        if self.saver.read_value().waiting.contains_key(key) {
            return false;
        }
        glue::is_changed_elsewhere(id).await.is_ok_and(|answer| answer.is_truthy())
    }

    async fn load_slot(self, key: &SlotKey) -> Option<String> {
        match key {
            SlotKey::Answer(key) => self.load_record(key).await,
            SlotKey::Scenario(id) if !self.is_embed() => glue::load_scenario(id).await.ok()?.as_string(),
            SlotKey::Scenario(_) | SlotKey::None => None,
        }
    }
}
