//! Changes to the work, and undoing them.

use std::sync::Arc;

use driftlens_model::{Input, Scenario};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::store::set_if_changed;
use super::{Notice, Store};
use crate::logic::columns::{self, ColumnChange};
use crate::logic::undo::Undone;
use crate::logic::work::Work;

impl Store {
    /// Takes in what was typed in an editor.
    pub fn edit(self, input: Input, text: String) {
        self.change_work(|work| work.edit(input, text));
    }

    /// Takes in a text that was pasted over an editor's.
    pub fn paste_over(self, input: Input, text: String) {
        self.start_over();
        self.change_work(|work| work.replace(input, text));
        spawn_local(self.glance_at_paste(input));
    }

    /// Changes the truth table's columns.
    pub fn change_columns(self, change: &ColumnChange) {
        let shown = self.results.read_untracked().shown.clone();
        let strings = columns::changed(&self.scenario().strings, &shown.table.columns, change);
        self.change_work(|work| Arc::make_mut(&mut work.scenario).strings = strings);
        self.note_secret_strings();
    }

    /// Empties the rules that an example left behind.
    pub fn clear_example_rules(self) {
        self.replace("Cleared the rules.".to_owned(), |work| work.edit(Input::Rules, String::new()));
    }

    /// Makes the rules that an example left behind the user's own.
    pub fn keep_example_rules(self) {
        self.change_work(|work| work.example_rules = false);
    }

    /// Makes this Application the one whose rules and options count.
    pub fn choose_application(self, name: String) {
        if self.scenario().application != name {
            let message = format!("Every view now follows `{name}`.");
            self.amend(message, |work| Arc::make_mut(&mut work.scenario).application = name);
        }
    }

    /// Shows what the work started from. Changes to a scenario stay among the recent ones.
    pub fn reset(self) {
        if self.is_embed() || self.is_in_lesson() {
            let start = Scenario::clone(&self.slot.read_untracked().start);
            self.replace("Back at the start.".to_owned(), |work| *work = Work::new(start));
        } else {
            self.reopen_start();
        }
    }

    /// Takes back the last thing that the page did to the work.
    pub fn undo(self) {
        let mut work = self.work.get_untracked();
        let undone = self.set.undo_history.write().undo(&mut work);
        let message = match undone {
            Undone::Nothing => return,
            Undone::Opening(address) => {
                return spawn_local(async move {
                    self.go(address).await;
                    self.notify(Notice::Done("Your earlier work is back.".to_owned()));
                });
            }
            Undone::Change => "Your earlier work is back.",
            Undone::ChangeAndTyping => "Your earlier work is back. Undo again to return to your newer edits.",
        };
        self.set.results.write_untracked().start_over();
        self.change_work(|current| *current = work);
        self.notify(Notice::Done(message.to_owned()));
    }

    /// Makes a small change to the texts, in a way that can be undone.
    pub(super) fn amend(self, message: String, change: impl FnOnce(&mut Work)) {
        self.change_work(|work| self.set.undo_history.write().record(work, change));
        self.notify(Notice::Undoable(message));
    }

    /// Replaces texts as a whole, in a way that can be undone.
    pub(super) fn replace(self, message: String, change: impl FnOnce(&mut Work)) {
        self.start_over();
        self.amend(message, change);
    }

    /// Every change to the work goes through here.
    pub(super) fn change_work(self, change: impl FnOnce(&mut Work)) {
        self.set.work.update(change);
        self.withdraw_advice();
        self.save_soon();
    }

    /// What the engine wrote for one text does not fit the next.
    pub(super) fn withdraw_advice(self) {
        self.close_proposal();
        self.close_cures();
        set_if_changed(self.set.misplaced, None);
    }

    /// Drops what was said about the texts before, and masks the values of Secrets again.
    fn start_over(self) {
        self.note_secret_strings();
        self.set.results.write_untracked().start_over();
        self.show_secrets(false);
        self.dismiss_notice();
    }
}
