//! The box that takes anything. Its texts stay while it is closed, and after they were opened.

use std::sync::Arc;

use driftlens_model::intake::{Paste, Sorted};
use driftlens_model::worker::{Answer, Query};
use driftlens_model::{Input, MAX_INPUT_BYTES};
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, Element};

use super::error::{EngineError, FileError};
use super::store::set_if_changed;
use super::{Screen, Store};
use crate::logic::paste_box::{self, PasteBox};

/// A larger paste into an editor is not looked at for what belongs elsewhere, which would read it a second time.
const MOST_BYTES_TO_GLANCE_AT: usize = 300_000;

/// All that the page knows of the box.
#[derive(Clone, Default)]
pub struct Intake {
    /// Whether it is on show.
    pub is_open: bool,
    /// What it holds.
    pub held: Arc<PasteBox>,
    /// The engine's last answer. It is about an earlier state while `is_sorting`.
    pub sorted: Arc<Sorted>,
    /// Whether an answer is due.
    pub is_sorting: bool,
    /// What could not be taken in or sorted, and why.
    pub failure: Option<String>,
    /// What it held before it was last emptied.
    pub previous: Option<Arc<PasteBox>>,
    /// Whether what it holds is in storage.
    pub is_saved: bool,
    /// The pastes that this tab has read from storage or written there, which its next save replaces.
    pub(super) stored_pastes: Vec<Paste>,
}

impl Store {
    /// Whether this page has the box. An embed and a lesson have their own texts.
    pub fn offers_paste_box(self) -> bool {
        !self.is_embed() && *self.screen.read_untracked() == Screen::Scenario
    }

    /// Shows the box, or closes it with all that it holds.
    pub fn show_paste_box(self, show: bool) {
        self.set.intake.write().is_open = show;
    }

    /// Adds a pasted text to the box, and shows that.
    fn add_paste(self, text: String) {
        if let Err(error) = self.try_adding_paste(Paste { name: String::new(), text }) {
            self.refuse_paste(format!("Cannot take this paste: {error}"));
        }
    }

    pub(super) fn try_adding_paste(self, paste: Paste) -> Result<(), FileError> {
        if self.intake.read_untracked().held.bytes() + paste.text.len() > MAX_INPUT_BYTES {
            return Err(FileError::TooLarge);
        }
        self.show_paste_box(true);
        self.change_box(|held, _| held.add(paste));
        Ok(())
    }

    /// Takes in what was typed in the box's field.
    pub fn type_in_box(self, text: String) {
        self.change_box(|held, sorted| held.retype(text, &sorted.pieces));
    }

    /// Takes one paste out of the box.
    pub fn remove_paste(self, paste: usize) {
        self.change_box(|held, sorted| held.remove(paste, &sorted.pieces));
    }

    /// Sends pieces to another input, or with none leaves them out.
    pub fn correct_pieces(self, pieces: &[usize], input: Option<Input>) {
        self.change_box(|held, _| pieces.iter().for_each(|piece| held.correct(*piece, input)));
    }

    /// Fills the empty box with what it held before.
    pub fn restore_paste_box(self) {
        let previous = self.set.intake.write().previous.take();
        if let Some(previous) = previous {
            self.change_box(|held, _| *held = Arc::unwrap_or_clone(previous));
        }
    }

    /// Opens what the box holds as a scenario of its own.
    pub fn open_sorted(self) {
        let scenario = self.empty_box().scenario.clone();
        let view = paste_box::best_view(&scenario);
        self.open_scenario(scenario, view, "Opened what you pasted.".to_owned());
    }

    /// Adds what the box holds to the open scenario.
    pub fn add_sorted(self) {
        let sorted = self.empty_box();
        self.replace("Added what you pasted.".to_owned(), |work| {
            paste_box::append(Arc::make_mut(&mut work.scenario), &sorted.scenario);
        });
        if !self.view.get_untracked().compares() {
            self.switch_view(paste_box::best_view(&self.scenario()));
        }
    }

    /// Puts an editor's text into the box.
    pub fn sort_input(self, input: Input) {
        self.add_paste(self.scenario().text(input).to_owned());
    }

    /// Shows the box with the reason why it does not take something.
    pub(super) fn refuse_paste(self, message: String) {
        self.show_paste_box(true);
        self.set.intake.write().failure = Some(message);
    }

    /// Takes a paste beside the editors for the box.
    pub(super) fn catch_stray_pastes(self) {
        window_event_listener(ev::paste, move |event: ClipboardEvent| {
            let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
            let has_own_use =
                |target: Element| matches!(target.closest(".editor, input, dialog:not(:has(.paste-box))"), Ok(Some(_)));
            if !self.offers_paste_box() || target.is_some_and(has_own_use) {
                return;
            }
            let Some(data) = event.clipboard_data() else { return };
            event.prevent_default();
            match data.get_data("text/plain") {
                Ok(text) if !text.is_empty() => self.add_paste(text),
                _ => self.sort_files(data.files()),
            }
        });
    }

    /// Notes whether what was pasted over an editor's text is for the box rather than for that editor.
    pub(super) async fn glance_at_paste(self, input: Input) {
        let about = self.scenario();
        if !self.offers_paste_box() || about.text(input).len() > MOST_BYTES_TO_GLANCE_AT {
            return;
        }
        let pastes = vec![Paste { name: String::new(), text: about.text(input).to_owned() }];
        if let Some(Answer::Sorted(sorted)) =
            self.ask(about.clone(), Query::Sort { pastes, corrections: Vec::new() }).await
            && self.is_current(&about)
            && paste_box::belongs_elsewhere(&sorted, input)
        {
            set_if_changed(self.set.misplaced, Some(input));
        }
    }

    /// Closes and empties the box, and gives what it was sorted into.
    fn empty_box(self) -> Arc<Sorted> {
        let Intake { held, sorted, stored_pastes, .. } = self.intake.get_untracked();
        self.set.intake.set(Intake { previous: Some(held), stored_pastes, ..Intake::default() });
        spawn_local(self.save_box());
        sorted
    }

    /// Whether the box was not changed since it held this.
    pub(super) fn is_in_box(self, held: &Arc<PasteBox>) -> bool {
        Arc::ptr_eq(held, &self.intake.read_untracked().held)
    }

    pub(super) fn change_box(self, change: impl FnOnce(&mut PasteBox, &Sorted)) {
        self.set.intake.update(|intake| {
            let mut held = PasteBox::clone(&intake.held);
            change(&mut held, &intake.sorted);
            intake.held = Arc::new(held);
            intake.is_sorting = true;
            intake.is_saved = false;
            intake.failure = None;
        });
        spawn_local(self.sort_box(self.intake.read_untracked().held.clone()));
    }

    async fn sort_box(self, held: Arc<PasteBox>) {
        let query = Query::Sort { pastes: held.all_pastes(), corrections: held.corrections() };
        let answer = self.ask_newest(self.scenario(), query).await;
        if !self.is_in_box(&held) {
            return;
        }
        let is_sorted = matches!(answer, Some(Answer::Sorted(_)));
        self.set.intake.update(|intake| {
            intake.is_sorting = false;
            if let Some(Answer::Sorted(sorted)) = answer {
                intake.sorted = sorted.into();
            } else {
                intake.sorted = Arc::default();
                intake.failure = Some(EngineError::from(answer).to_string());
            }
        });
        if is_sorted {
            self.save_box().await;
        }
    }
}
