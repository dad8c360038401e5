//! The page's signals, the actions that change them, and the effects that talk to the engine and to storage.

pub mod advice;
pub mod clipboard;
pub mod courses;
pub mod cures;
mod desks;
mod evaluation;
pub mod files;
pub mod generating;
mod host;
pub mod learning;
pub mod navigation;
mod queries;
pub mod saving;
pub mod sharing;
mod storage;
pub mod syncing;

use std::sync::Arc;

use driftlens_model::embed::{Options, Panel};
use driftlens_model::worker::Stage;
use driftlens_model::{Input, Parts, Place, Report, Scenario};
use leptos::prelude::*;

use self::advice::Proposed;
use self::navigation::{Screen, Trail};
use self::saving::{SaveStatus, Saver};
use crate::engine::Engine;
use crate::logic::desk::Desk;
use crate::logic::history::History;
use crate::logic::library::Library;
use crate::logic::progress::Progress;
use crate::logic::results::Results;
use crate::logic::spotlight::{Spotlight, Target};
use crate::logic::strings;
use crate::logic::work::Work;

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
    embed: StoredValue<Option<Options>>,
    left: StoredValue<desks::Left>,
    saver: StoredValue<Saver>,
    trail: StoredValue<Trail>,
    /// What is on show.
    pub screen: RwSignal<Screen>,
    /// The name of the view, as links have it. Empty for the default.
    pub view: RwSignal<String>,
    /// Where the work lies.
    pub desk: RwSignal<Desk>,
    /// The courses. They are read when the lessons are first opened.
    pub library: RwSignal<Library>,
    /// How far the learner has come in them.
    pub progress: RwSignal<Progress>,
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
    /// What the engine is at, if it has much to do.
    pub stage: RwSignal<Option<Stage>>,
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
    /// Makes the store and sets its effects going. With options, the page is an embed.
    pub fn start(embed: Option<Options>) -> Self {
        let results = RwSignal::new(Results::default());
        let (target, stage) = (RwSignal::new(None), RwSignal::new(None));
        let stale = Memo::new(move |_| results.read().is_stale());
        let spotlight = Memo::new(move |_| match target.get() {
            Some(target) if !stale.get() => Spotlight::on(&results.read().shown, target),
            _ => Spotlight::default(),
        });
        let store = Self {
            engine: StoredValue::new_local(Engine::new(stage)),
            embed: StoredValue::new(embed),
            left: StoredValue::default(),
            saver: StoredValue::default(),
            trail: StoredValue::default(),
            screen: RwSignal::default(),
            view: RwSignal::default(),
            desk: RwSignal::default(),
            library: RwSignal::default(),
            progress: RwSignal::default(),
            work: RwSignal::new(Work::new(Scenario::default())),
            history: RwSignal::default(),
            parts: RwSignal::default(),
            results,
            busy: RwSignal::new(true),
            stage,
            stale,
            skipped: RwSignal::default(),
            target,
            spotlight,
            revealing: RwSignal::default(),
            proposed: RwSignal::default(),
            uncopied: RwSignal::default(),
            saving: RwSignal::default(),
            notice: RwSignal::default(),
        };
        evaluation::keep_evaluated(store);
        advice::keep_current(store);
        navigation::follow_address(store);
        if store.is_embed() {
            host::connect(store);
        } else {
            saving::keep_saved(store);
        }
        store
    }

    /// The store of the app that this component is in.
    pub fn get() -> Self {
        expect_context()
    }

    /// Whether the page is inside another.
    pub fn is_embed(self) -> bool {
        self.embed.read_value().is_some()
    }

    /// Whether a panel is shown. An embed can leave some out.
    pub fn shows(self, panel: Panel) -> bool {
        self.embed.read_value().as_ref().is_none_or(|options| options.shows(panel))
    }

    /// Whether the view on show sets Git against the cluster.
    pub fn is_comparing(self) -> bool {
        matches!(self.view.read().as_str(), "verdict" | "sync")
    }

    /// Whether nothing at all may be changed.
    pub fn is_read_only(self) -> bool {
        self.embed.read_value().as_ref().is_some_and(|options| options.read_only)
    }

    /// Whether an input may be changed. This holds for as long as the screen does.
    pub fn can_edit(self, input: Input) -> bool {
        !self.is_read_only() && self.desk.read_untracked().editable.contains(&input)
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

    /// Goes back to what the desk started with.
    pub fn reset(self) {
        let message = match self.screen.get_untracked() {
            Screen::Own => "Back at the opening example.",
            _ => "Back at the start.",
        };
        let start = self.desk.read_untracked().start.clone();
        self.open(message.to_owned(), Scenario::clone(&start));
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
}
