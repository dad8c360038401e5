//! Follows the browser's history: finds what an entry names, and shows it.

use std::sync::Arc;

use driftlens_model::Scenario;
use driftlens_model::link::{CourseSource, Link, Target};
use futures_channel::oneshot;
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::Store;
use super::error::OpenError;
use super::slots::FilledSlot;
use super::store::set_if_changed;
use crate::glue;
use crate::logic::examples;
use crate::logic::library::LoadedCourse;
use crate::logic::route::{self, Address, Route};
use crate::logic::slot::SaveSlot;
use crate::logic::view_name::ViewName;

/// What the page shows below its header.
#[derive(Clone, Default, PartialEq)]
pub enum Screen {
    /// Nothing yet.
    #[default]
    Waiting,
    /// A view of a scenario.
    Scenario,
    /// The list of courses, with the one of this id first.
    Courses(String),
    /// A course's step, by its index.
    Step(Arc<LoadedCourse>, usize),
    /// The audit of a folder.
    Audit,
    /// Why the address cannot be opened.
    Broken(String),
}

impl Screen {
    /// Whether the work is on show.
    pub fn has_work(&self) -> bool {
        matches!(self, Self::Scenario | Self::Step(..))
    }

    /// Whether it belongs to the Lessons tab.
    pub fn is_lesson(&self) -> bool {
        matches!(self, Self::Courses(_) | Self::Step(..))
    }
}

/// What navigation remembers.
#[derive(Default)]
pub(super) struct Trail {
    /// Counts the visits, so that a slow one does not land after a later one.
    visits: u32,
    /// Whether the last visit still waits for storage or the engine.
    is_under_way: bool,
    /// Those who wait for it to land.
    waiting: Vec<oneshot::Sender<()>>,
    /// What is on show.
    pub current: Address,
    /// The scenario that was on show last, to which the tabs lead from the lessons.
    last_scenario: Address,
}

/// What an address leads to.
#[derive(Default)]
struct Arrival {
    screen: Screen,
    filled: Option<FilledSlot>,
    view: ViewName,
}

impl From<Screen> for Arrival {
    fn from(screen: Screen) -> Self {
        Self { screen, ..Self::default() }
    }
}

impl Store {
    /// Shows a view of the scenario. From the lessons, that is the one that was left for them.
    pub fn show_view(self, view: ViewName) {
        if *self.screen.read_untracked() != Screen::Scenario {
            let address = self.trail.read_value().last_scenario.clone();
            spawn_local(self.go(address.with_view(view)));
        } else if let Some(example) = examples::instead_of_opening(view)
            && *self.scenario() == examples::opening()
            && !self.is_embed()
        {
            self.open_example(example);
        } else {
            self.switch_view(view);
        }
    }

    /// Shows another view of the work, whether that is a scenario or a step. Back returns from it.
    pub fn switch_view(self, view: ViewName) {
        if view == self.view.get_untracked() {
            return;
        }
        let address = self.trail.read_value().current.clone().with_view(view);
        self.push_address(&address);
        self.note_address(address);
        self.set_view(view);
    }

    /// Opens what a link's fragment names.
    pub fn open_fragment(self, fragment: String) {
        spawn_local(self.go(Address::of_fragment(fragment)));
    }

    /// Shows what the history's entry names, now and after each change.
    pub(super) fn follow_address(self) {
        let follow = move || {
            let fragment = route::fragment_of(&glue::address()).to_owned();
            spawn_local(self.visit(Address { fragment, scenario_id: glue::scenario_of_entry() }));
        };
        follow();
        window_event_listener(ev::popstate, move |_| follow());
    }

    /// Goes to an address, as an entry that Back returns from.
    pub(super) async fn go(self, address: Address) {
        self.push_address(&address);
        self.visit(address).await;
    }

    /// Goes to a slot that was never saved. Nothing is waited for, so the user's next step finds it there.
    pub(super) fn go_to_new(self, address: Address, filled: FilledSlot, view: ViewName) {
        self.push_address(&address);
        self.trail.write_value().visits += 1;
        self.arrive(Arrival { screen: Screen::Scenario, filled: Some(filled), view }, address);
    }

    /// Waits until the page shows what the user has asked for last.
    pub(super) async fn arrived(self) {
        if self.trail.read_value().is_under_way {
            let (sender, landed) = oneshot::channel();
            self.trail.write_value().waiting.push(sender);
            // The sender is dropped on arrival.
            let _ = landed.await;
        }
    }

    /// Shows a code block's text, which an embed's host has sent.
    pub(super) async fn show_block(self, text: String) {
        let link = Link { target: Target::Block(text), view: self.view_of_sent_block() };
        self.show(Ok(Route::Link(link)), Address::default()).await;
    }

    /// Ties the history's entry to a scenario, so that a reload finds the changes to it.
    pub(super) fn note_scenario_id(self, id: &str) {
        let address = Address { scenario_id: Some(id.to_owned()), ..self.trail.read_value().current.clone() };
        if *self.screen.read_untracked() == Screen::Scenario && !self.is_embed() {
            glue::set_scenario_of_entry(id);
            self.note_address(address);
        }
    }

    /// Opens a view with all its panes, and has the engine work out the parts of the report that it shows.
    fn set_view(self, view: ViewName) {
        set_if_changed(self.set.view, view);
        self.maximise(None);
        self.want_parts(|parts| {
            parts.verdict = view == ViewName::Verdict;
            parts.sync = view == ViewName::Sync;
            parts.remainder = false;
            // Until there is a report, the first resource is the best guess.
            parts.focus = view.compares().then(|| parts.focus.unwrap_or_default());
        });
    }

    fn push_address(self, address: &Address) {
        // An embed's entries would be among those of the page around it.
        if !self.is_embed() {
            glue::push_entry(&address.fragment, address.scenario_id.clone());
        }
    }

    fn note_address(self, address: Address) {
        let mut trail = self.trail.write_value();
        if *self.screen.read_untracked() == Screen::Scenario {
            trail.last_scenario = address.clone();
        }
        trail.current = address;
    }

    async fn visit(self, address: Address) {
        self.show(Route::parse(&address.fragment).map_err(OpenError::from), address).await;
    }

    async fn show(self, route: Result<Route, OpenError>, address: Address) {
        self.trail.write_value().visits += 1;
        self.trail.write_value().is_under_way = true;
        let visit = self.trail.read_value().visits;
        let arrival = match route {
            Ok(route) => self.resolve(route, address.scenario_id.clone()).await,
            Err(error) => Err(error),
        };
        if self.trail.read_value().visits == visit {
            self.arrive(arrival.unwrap_or_else(|error| Screen::Broken(error.to_string()).into()), address);
        }
    }

    fn arrive(self, Arrival { screen, filled, view }: Arrival, address: Address) {
        self.trail.write_value().is_under_way = false;
        self.trail.write_value().waiting.clear();
        // An Undo on offer is about the work that is being left.
        self.dismiss_notice();
        let mut is_new_scene = screen != *self.screen.read_untracked();
        if let Some(filled) = filled
            && filled.slot.key != self.slot.read_untracked().key
        {
            self.enter_slot(filled);
            is_new_scene = true;
        }
        self.set_view(view);
        if is_new_scene {
            self.follow_presented_screen(matches!(screen, Screen::Step(..)));
            self.set.screen.set(screen);
            *self.set.scene.write() += 1;
        }
        self.note_address(address);
        if let Some(id) = self.slot.get_untracked().scenario_id() {
            self.note_scenario_id(id);
        }
    }

    async fn resolve(self, route: Route, scenario_id: Option<String>) -> Result<Arrival, OpenError> {
        match route {
            Route::Own(view) if self.is_embed() => Ok(Arrival { view, ..Arrival::default() }),
            Route::Own(view) => {
                self.refresh_recent().await;
                let last_changed = self.recent.read_untracked().first().map(|recent| recent.id.clone());
                let id = scenario_id.or(last_changed);
                let start = match examples::instead_of_opening(view) {
                    Some(example) if id.is_none() => example.scenario.clone(),
                    _ => examples::opening(),
                };
                Ok(self.at_scenario(id, start, view).await)
            }
            Route::Audit if self.is_embed() => Ok(Arrival::default()),
            Route::Audit => Ok(Screen::Audit.into()),
            Route::Lessons => {
                self.read_courses().await?;
                Ok(Screen::Courses(String::new()).into())
            }
            Route::Link(link) => self.resolve_link(link, scenario_id).await,
        }
    }

    async fn resolve_link(self, link: Link, scenario_id: Option<String>) -> Result<Arrival, OpenError> {
        let mut view = ViewName::parse(&link.view);
        let is_plain_block = link.view.is_empty() && matches!(link.target, Target::Block(_));
        let start = match link.target {
            Target::Scenario(scenario) => *scenario,
            Target::Block(text) => self.read_block(text).await.map_err(OpenError::Block)?,
            Target::Example(id) => {
                let example = examples::named(&id).ok_or(OpenError::NoExample(id))?;
                if link.view.is_empty() {
                    view = example.view();
                }
                example.scenario.clone()
            }
            Target::Lesson { course, step } => return self.resolve_lesson(course, step, &link.view).await,
        };
        let view = self.opening_view(view, is_plain_block.then_some(&start));
        Ok(self.at_scenario(scenario_id, start, view).await)
    }

    async fn at_scenario(self, id: Option<String>, start: Scenario, view: ViewName) -> Arrival {
        let slot = SaveSlot::for_scenario(id.unwrap_or_else(glue::new_id), start);
        Arrival { screen: Screen::Scenario, filled: Some(self.fill_slot(slot).await), view }
    }

    async fn resolve_lesson(self, source: CourseSource, step: String, view: &str) -> Result<Arrival, OpenError> {
        self.read_courses().await?;
        let loaded = match source {
            CourseSource::Url(url) => self.fetch_course(url).await?,
            CourseSource::Id(id) => self.library.read_untracked().get(&id).ok_or(OpenError::NoCourse(id))?,
        };
        if step.is_empty() {
            return Ok(Screen::Courses(loaded.course.id.clone()).into());
        }
        let index = loaded.course.position(&step).ok_or(OpenError::NoStep(step))?;
        let step = &loaded.course.steps[index];
        let view = ViewName::parse(if view.is_empty() { &step.view } else { view });
        let filled = self.fill_slot(self.slot_of_step(&loaded.course, step)).await;
        Ok(Arrival { screen: Screen::Step(loaded, index), filled: Some(filled), view })
    }
}
