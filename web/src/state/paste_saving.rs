//! Keeps what the box holds in storage until it is opened, without the values of Secrets.

use std::sync::Arc;

use driftlens_model::secrets::Redaction;
use leptos::prelude::*;

use super::Store;
use crate::logic::paste_box::PasteBox;

const KEY: &str = "paste-box";

impl Store {
    /// Puts what an earlier visit has left back into the box.
    pub(super) async fn load_box(self) {
        let Some(stored) = self.load_json::<PasteBox>(KEY).await.filter(|stored| !stored.is_empty()) else { return };
        self.set.intake.write().stored_pastes.clone_from(&stored.pastes);
        self.change_box(|held, _| held.take_in(stored, &[]));
    }

    /// Saves the box once it is sorted. Where that fails, the browser asks before the page is left.
    pub(super) async fn save_box(self) {
        let held = self.intake.read_untracked().held.clone();
        let all_texts = held.all_texts(&self.intake.read_untracked().sorted.scenario);
        let Ok(redacted) = self.redact(Arc::new(all_texts), Redaction::Secrets).await else { return };
        if !self.is_in_box(&held) {
            return;
        }
        let mut record = held.with_texts_of(redacted.scenario);
        let replaced = std::mem::replace(&mut self.set.intake.write().stored_pastes, record.pastes.clone());
        let keep_other_tabs_pastes = move |stored: &mut PasteBox| {
            record.take_in(std::mem::take(stored), &replaced);
            *stored = record;
        };
        if self.update_record(KEY, keep_other_tabs_pastes).await.is_some() && self.is_in_box(&held) {
            self.set.intake.write().is_saved = true;
        }
    }
}
