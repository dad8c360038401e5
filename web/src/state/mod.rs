//! The page's signals, the actions that change them, and the effects that talk to the engine and to storage.

pub mod advice;
pub mod clipboard;
mod evaluation;
pub mod files;
pub mod saving;

use std::sync::Arc;

use driftlens_model::worker::{Answer, Query};
use driftlens_model::{Input, Parts, Place, Report, Scenario};
use leptos::prelude::*;

use self::advice::Proposed;
use self::saving::{Restored, SaveStatus};
use crate::engine::Engine;
use crate::logic::history::History;
use crate::logic::results::Results;
use crate::logic::spotlight::{Spotlight, Target};
use crate::logic::work::Work;
use crate::logic::{examples, strings};

/// A passing message.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// Something went well.
    Done(String),
    /// The work was replaced, which can be undone.
    Replaced(String),
    /// Something went wrong. It stays until it is dismissed.
    Failed(String),
}

/// A place to bring into sight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reveal {
    /// Where the cursor goes.
    pub place: Place,
    /// Whether all of it is selected.
    pub select: bool,
}

/// Everything that components share. They get it from [`Store::get`].
#[derive(Clone, Copy)]
pub struct Store {
    engine: StoredValue<Engine, LocalStorage>,
    /// What is being edited.
    pub work: RwSignal<Work>,
    /// The way back from a reset, an example or an opened file.
    pub history: RwSignal<History>,
    /// The costly parts of the report that are on show.
    pub parts: RwSignal<Parts>,
    /// The engine's answers.
    pub results: RwSignal<Results>,
    /// Whether the engine has yet to answer for the current text.
    pub busy: RwSignal<bool>,
    /// Whether the shown report is about an earlier text.
    pub stale: Memo<bool>,
    /// The expressions that took a worker down.
    pub skipped: RwSignal<Vec<String>>,
    /// What the pointer or the keyboard is on.
    pub target: RwSignal<Option<Target>>,
    /// What is lit because of that.
    pub spotlight: Memo<Spotlight>,
    /// A place to bring into sight. The editor that has it takes it out.
    pub revealing: RwSignal<Option<Reveal>>,
    /// The rule for the field that was clicked.
    pub proposed: RwSignal<Option<Proposed>>,
    /// Text that the browser would not put on the clipboard.
    pub uncopied: RwSignal<Option<String>>,
    /// Whether the work is in storage.
    pub saving: RwSignal<SaveStatus>,
    /// The current passing message.
    pub notice: RwSignal<Option<Notice>>,
}

impl Store {
    /// Makes the store and sets its effects going.
    pub fn start(restored: Restored) -> Self {
        let results = RwSignal::new(Results::default());
        let target = RwSignal::new(None);
        let stale = Memo::new(move |_| results.read().is_stale());
        let spotlight = Memo::new(move |_| match target.get() {
            Some(target) if !stale.get() => Spotlight::on(&results.read().shown, target),
            _ => Spotlight::default(),
        });
        let engine = Engine::default();
        engine.set_skipped(restored.skip.clone());
        let store = Self {
            engine: StoredValue::new_local(engine),
            work: RwSignal::new(restored.work),
            history: RwSignal::default(),
            parts: RwSignal::default(),
            results,
            busy: RwSignal::new(true),
            stale,
            skipped: RwSignal::new(restored.skip),
            target,
            spotlight,
            revealing: RwSignal::default(),
            proposed: RwSignal::default(),
            uncopied: RwSignal::default(),
            saving: RwSignal::new(restored.status),
            notice: RwSignal::new(restored.notice),
        };
        evaluation::keep_evaluated(store);
        advice::keep_current(store);
        saving::keep_saved(store);
        store
    }

    /// The store of the app that this component is in.
    pub fn get() -> Self {
        expect_context()
    }

    /// The report whose marks and table are on show.
    pub fn shown(self) -> Arc<Report> {
        self.results.read().shown.clone()
    }

    /// The newest report, also of invalid text.
    pub fn latest(self) -> Arc<Report> {
        self.results.read().latest.clone()
    }

    /// Takes in what was typed or pasted in an editor.
    pub fn edit(self, input: Input, text: String, pasted_over: bool) {
        if pasted_over {
            self.results.write_untracked().start_over();
            self.work.write().replace(input, text);
        } else {
            self.work.write().edit(input, text);
        }
    }

    /// Changes the truth table's strings.
    pub fn change_strings(self, change: &strings::Change) {
        let shown = self.results.read_untracked().shown.clone();
        let mut work = self.work.write();
        let strings = strings::changed(&work.scenario.strings, &shown.table.columns, change);
        Arc::make_mut(&mut work.scenario).strings = strings;
    }

    /// Replaces texts as a whole, in a way that can be undone.
    pub fn replace(self, message: String, change: impl FnOnce(&mut Work)) {
        self.results.write_untracked().start_over();
        self.history.write().replace(&mut self.work.write(), change);
        self.notify(Notice::Replaced(message));
    }

    /// Makes a small change to the texts, in a way that can be undone.
    pub fn amend(self, message: String, change: impl FnOnce(&mut Work)) {
        self.history.write().amend(&mut self.work.write(), change);
        self.notify(Notice::Replaced(message));
    }

    /// Puts the cursor at a place and brings it into sight.
    pub fn reveal(self, place: Option<Place>) {
        self.revealing.set(place.map(|place| Reveal { place, select: false }));
    }

    /// Replaces the work with a scenario.
    pub fn open(self, message: String, scenario: Scenario) {
        self.replace(message, |work| *work = Work::new(scenario));
    }

    /// Goes back to the opening example.
    pub fn reset(self) {
        self.open("Back at the opening example.".to_owned(), examples::opening());
    }

    /// Brings back the work that was replaced last.
    pub fn undo(self) {
        self.results.write_untracked().start_over();
        let kept_edits = self.history.write().undo(&mut self.work.write());
        self.notify(Notice::Done(match kept_edits {
            true => "Your earlier work is back. Undo again to return to your newer edits.".to_owned(),
            false => "Your earlier work is back.".to_owned(),
        }));
    }

    /// Evaluates again, with the skipped expressions too.
    pub fn retry(self) {
        self.engine.read_value().set_skipped(Vec::new());
        self.work.notify();
    }

    /// Shows a passing message.
    pub fn notify(self, notice: Notice) {
        self.notice.set(Some(notice));
    }

    fn scenario(self) -> Arc<Scenario> {
        self.work.read_untracked().scenario.clone()
    }

    fn is_current(self, scenario: &Arc<Scenario>) -> bool {
        Arc::ptr_eq(scenario, &self.scenario())
    }

    async fn ask(self, scenario: Arc<Scenario>, query: Query) -> Option<Answer> {
        self.engine.get_value().ask(scenario, query).await
    }
}
