//! The signals that components share.

use std::sync::Arc;

use driftlens_model::embed::{Options, Panel};
use driftlens_model::worker::Stage;
use driftlens_model::{Input, Parts, Report, Scenario};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::advice::OpenProposal;
use super::audit::FolderAudit;
use super::classroom::Classroom;
use super::cures::CureOffer;
use super::navigation::{Screen, Trail};
use super::panes::Reveal;
use super::paste_box::Intake;
use super::saving::{SaveStatus, Saver};
use super::slots::LeftSlots;
use crate::engine::Engine;
use crate::logic::layout::Layout;
use crate::logic::library::Library;
use crate::logic::progress::Progress;
use crate::logic::results::Results;
use crate::logic::saved::RecentScenario;
use crate::logic::secret_strings::SecretStrings;
use crate::logic::slot::SaveSlot;
use crate::logic::spotlight::{Pointed, Spotlight};
use crate::logic::undo::UndoHistory;
use crate::logic::view_name::ViewName;
use crate::logic::work::Work;

/// A passing message.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// Something went well.
    Done(String),
    /// The work was changed or left, which can be undone.
    Undoable(String),
    /// Something went wrong. It stays until it is dismissed.
    Failed(String),
}

/// Everything that components share. They get it from [`use_store`].
#[derive(Clone, Copy)]
pub struct Store {
    /// What is on show.
    pub screen: ReadSignal<Screen>,
    /// Counts the changes of screen and of scenario. After each, the page is drawn from scratch.
    pub scene: ReadSignal<u32>,
    /// The view of the work.
    pub view: ReadSignal<ViewName>,
    /// Where the work is saved.
    pub slot: ReadSignal<SaveSlot>,
    /// What is being edited.
    pub work: ReadSignal<Work>,
    /// The way back from what the page did to the work.
    pub undo_history: ReadSignal<UndoHistory>,
    /// Whether the work is in storage.
    pub saving: ReadSignal<SaveStatus>,
    /// The saved scenarios, the last changed first.
    pub recent: ReadSignal<Vec<RecentScenario>>,
    /// The courses. They are read when the lessons are first opened.
    pub library: ReadSignal<Library>,
    /// How far the learner has come in them.
    pub progress: ReadSignal<Progress>,
    /// The costly parts of the report that are on show, and whether the values of Secrets are masked in it.
    pub parts: ReadSignal<Parts>,
    /// The table's strings that have held a Secret's value since this tab was opened.
    pub secret_strings: ReadSignal<SecretStrings>,
    /// The engine's answers.
    pub results: ReadSignal<Results>,
    /// Whether the engine has yet to answer for the current text.
    pub busy: ReadSignal<bool>,
    /// What the engine is at, if it has much to do.
    pub stage: ReadSignal<Option<Stage>>,
    /// The expressions that took a worker down.
    pub skipped: ReadSignal<Vec<String>>,
    /// What the pointer or the keyboard is on.
    pub pointed: ReadSignal<Option<Pointed>>,
    /// A place to bring into sight, until its editor has done so.
    pub revealing: ReadSignal<Option<Reveal>>,
    /// The rule for the field that was clicked.
    pub proposal: ReadSignal<Option<OpenProposal>>,
    /// The cures of the resource in focus, once the engine has tried them.
    pub cure_offer: ReadSignal<Option<CureOffer>>,
    /// The box that takes anything.
    pub intake: ReadSignal<Intake>,
    /// The editor whose last paste holds what belongs in another.
    pub misplaced: ReadSignal<Option<Input>>,
    /// The sizes of the panes.
    pub layout: ReadSignal<Layout>,
    /// The name of the pane that has the whole workbench.
    pub maximised: ReadSignal<Option<&'static str>>,
    /// Text that the browser would not put on the clipboard.
    pub uncopied: ReadSignal<Option<String>>,
    /// The current passing message.
    pub notice: ReadSignal<Option<Notice>>,

    /// The audit of a folder.
    pub audit: FolderAudit,

    /// Whether the shown report is about an earlier text.
    pub stale: Memo<bool>,
    /// Changes with the first report about a text that was opened or pasted as a whole.
    pub generation: Memo<u32>,
    /// What is lit because of what is pointed at.
    pub spotlight: Memo<Spotlight>,
    /// Whether live is the only manifest on show, and so is called "Manifest".
    pub has_one_manifest: Memo<bool>,

    pub(super) set: Setters,
    pub(super) engine: StoredValue<Engine, LocalStorage>,
    pub(super) left_slots: StoredValue<LeftSlots>,
    pub(super) saver: StoredValue<Saver>,
    pub(super) trail: StoredValue<Trail>,
    pub(super) classroom: Classroom,
    pub(super) embed: StoredValue<Option<Options>>,
}

/// The other halves of the [`Store`]'s signals.
#[derive(Clone, Copy, Default)]
pub(super) struct Setters {
    pub screen: RwSignal<Screen>,
    pub scene: RwSignal<u32>,
    pub view: RwSignal<ViewName>,
    pub slot: RwSignal<SaveSlot>,
    pub work: RwSignal<Work>,
    pub undo_history: RwSignal<UndoHistory>,
    pub saving: RwSignal<SaveStatus>,
    pub recent: RwSignal<Vec<RecentScenario>>,
    pub library: RwSignal<Library>,
    pub progress: RwSignal<Progress>,
    pub parts: RwSignal<Parts>,

    pub secret_strings: RwSignal<SecretStrings>,
    pub results: RwSignal<Results>,
    pub busy: RwSignal<bool>,
    pub shows_findings: RwSignal<bool>,
    pub stage: RwSignal<Option<Stage>>,
    pub skipped: RwSignal<Vec<String>>,
    pub pointed: RwSignal<Option<Pointed>>,
    pub revealing: RwSignal<Option<Reveal>>,
    pub proposal: RwSignal<Option<OpenProposal>>,
    pub cure_offer: RwSignal<Option<CureOffer>>,
    pub intake: RwSignal<Intake>,
    pub misplaced: RwSignal<Option<Input>>,
    pub layout: RwSignal<Layout>,
    pub maximised: RwSignal<Option<&'static str>>,
    pub uncopied: RwSignal<Option<String>>,
    pub notice: RwSignal<Option<Notice>>,
}

/// The store of the app that the calling component is in.
pub fn use_store() -> Store {
    expect_context()
}

impl Store {
    /// Makes the store and sets its effects going. With options, the page is an embed.
    pub fn start(embed: Option<Options>) -> Self {
        let store = Self::new(embed);
        store.keep_evaluated();
        store.follow_address();
        store.catch_stray_drops();
        if store.is_embed() {
            store.connect_to_host();
            store.rest_while_unused();
        } else {
            store.catch_stray_pastes();
            store.guard_unsaved_work();
            store.restore_layout();
            spawn_local(store.load_box());
        }
        store
    }

    fn new(embed: Option<Options>) -> Self {
        let parts = RwSignal::new(Parts { mask_secrets: true, ..Parts::default() });
        let set = Setters { busy: RwSignal::new(true), parts, ..Setters::default() };
        let stale = Memo::new(move |_| set.results.read().is_stale());
        Self {
            screen: set.screen.read_only(),
            scene: set.scene.read_only(),
            view: set.view.read_only(),
            slot: set.slot.read_only(),
            work: set.work.read_only(),
            undo_history: set.undo_history.read_only(),
            saving: set.saving.read_only(),
            recent: set.recent.read_only(),
            library: set.library.read_only(),
            progress: set.progress.read_only(),
            parts: set.parts.read_only(),

            secret_strings: set.secret_strings.read_only(),
            results: set.results.read_only(),
            busy: set.busy.read_only(),
            stage: set.stage.read_only(),
            skipped: set.skipped.read_only(),
            pointed: set.pointed.read_only(),
            revealing: set.revealing.read_only(),
            proposal: set.proposal.read_only(),
            cure_offer: set.cure_offer.read_only(),
            intake: set.intake.read_only(),
            misplaced: set.misplaced.read_only(),
            layout: set.layout.read_only(),
            maximised: set.maximised.read_only(),
            uncopied: set.uncopied.read_only(),
            notice: set.notice.read_only(),
            audit: FolderAudit::default(),
            stale,
            generation: Memo::new(move |_| set.results.read().generation),
            spotlight: Memo::new(move |_| match set.pointed.get() {
                Some(pointed) if !stale.get() => Spotlight::on(&set.results.read().shown, pointed),
                _ => Spotlight::default(),
            }),
            has_one_manifest: Memo::new(move |_| {
                let scenario = &set.work.read().scenario;
                !set.view.get().compares() && scenario.desired.is_empty() && scenario.crds.is_empty()
            }),
            set,
            engine: StoredValue::new_local(Engine::new(set.stage.write_only())),
            left_slots: StoredValue::default(),
            saver: StoredValue::default(),
            trail: StoredValue::default(),
            classroom: Classroom::default(),
            embed: StoredValue::new(embed),
        }
    }

    /// Whether the page is inside another.
    pub fn is_embed(self) -> bool {
        self.embed.read_value().is_some()
    }

    /// Whether the work is a step of a course. This holds for as long as the scene does.
    pub fn is_in_lesson(self) -> bool {
        self.screen.read_untracked().is_lesson()
    }

    /// Whether a panel is shown. An embed can leave some out.
    pub fn shows(self, panel: Panel) -> bool {
        self.embed.read_value().as_ref().is_none_or(|options| options.shows(panel))
    }

    /// Whether nothing at all may be changed.
    pub fn is_read_only(self) -> bool {
        self.embed.read_value().as_ref().is_some_and(|options| options.read_only)
    }

    /// Whether an input may be changed. This holds for as long as the scene does.
    pub fn can_edit(self, input: Input) -> bool {
        !self.is_read_only() && self.slot.read_untracked().editable.contains(&input)
    }

    /// The report whose marks and table are on show.
    pub fn shown(self) -> Arc<Report> {
        if self.is_concealing() { Arc::default() } else { self.results.read().shown.clone() }
    }

    /// The newest report, also of invalid text.
    pub fn latest(self) -> Arc<Report> {
        if self.is_concealing() { Arc::default() } else { self.results.read().latest.clone() }
    }

    /// The scenario as it is now. Reading it subscribes to nothing.
    pub fn scenario(self) -> Arc<Scenario> {
        self.work.read_untracked().scenario.clone()
    }

    /// Shows a passing message.
    pub fn notify(self, notice: Notice) {
        self.set.notice.set(Some(notice));
    }

    /// Shows what went wrong.
    pub fn notify_error(self, error: impl std::error::Error) {
        self.notify(Notice::Failed(error.to_string()));
    }

    /// Takes the passing message away.
    pub fn dismiss_notice(self) {
        self.set.notice.set(None);
    }

    /// Whether nothing was changed since this scenario was read.
    pub(super) fn is_current(self, scenario: &Arc<Scenario>) -> bool {
        Arc::ptr_eq(scenario, &self.scenario())
    }
}

/// Sets a signal, and wakes its readers only if the value is another.
pub(super) fn set_if_changed<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    if signal.try_with_untracked(|current| *current != value) == Some(true) {
        signal.set(value);
    }
}
