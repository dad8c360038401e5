//! Follows the address: finds what its fragment names, and shows it.

use std::sync::Arc;

use driftlens_model::Scenario;
use driftlens_model::link::{CourseSource, Link, Target};
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::desks::{self, Found};
use super::{Store, courses};
use crate::glue;
use crate::logic::desk::Desk;
use crate::logic::examples;
use crate::logic::library::Loaded;
use crate::logic::route::{self, Route};

/// What the page shows below its header.
#[derive(Clone, Default, PartialEq)]
pub enum Screen {
    /// Nothing yet.
    #[default]
    Waiting,
    /// The user's own work.
    Own,
    /// The work that a link or an embed's host brought.
    Linked,
    /// The list of courses, with the one of this id first.
    Courses(String),
    /// A course's step, by its index.
    Step(Arc<Loaded>, usize),
    /// Why the address cannot be opened.
    Broken(String),
}

impl Screen {
    /// Whether the work is on show.
    pub fn has_work(&self) -> bool {
        matches!(self, Self::Own | Self::Linked | Self::Step(..))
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
    /// The fragment of the work that was on show before the lessons.
    work: String,
}

struct Arrival {
    screen: Screen,
    found: Option<Found>,
    view: String,
}

impl From<Screen> for Arrival {
    fn from(screen: Screen) -> Self {
        Self { screen, found: None, view: String::new() }
    }
}

/// Shows what the address names, now and after each change.
pub(super) fn follow_address(store: Store) {
    let follow = move || spawn_local(visit(store, route::fragment_of(&glue::address()).to_owned()));
    follow();
    window_event_listener(ev::hashchange, move |_| follow());
}

/// Goes to a fragment.
pub async fn go(store: Store, fragment: String) {
    glue::push_fragment(&fragment);
    visit(store, fragment).await;
}

/// Shows a view of the work. From the lessons, that is the work that was left for them.
pub fn show_view(store: Store, view: &'static str) {
    spawn_local(async move {
        if !matches!(store.screen.get_untracked(), Screen::Own | Screen::Linked) {
            let fragment = store.trail.read_value().work.clone();
            go(store, fragment).await;
        }
        store.view.set(view.to_owned());
    });
}

/// Puts a scenario in the place of the user's own work, in a way that can be undone.
pub fn open_as_own(store: Store, message: String, scenario: Scenario) {
    spawn_local(async move {
        if !store.is_embed() && store.screen.get_untracked() != Screen::Own {
            let view = store.view.get_untracked();
            go(store, String::new()).await;
            store.view.set(view);
        }
        store.open(message, scenario);
    });
}

/// Shows a code block's text, which an embed's host has sent.
pub(super) async fn show_block(store: Store, text: String) {
    let link = Link { target: Target::Block(text), view: store.view.get_untracked() };
    show(store, Ok(Route::Link(link))).await;
}

async fn visit(store: Store, fragment: String) {
    show(store, Route::parse(&fragment).map_err(|error| error.to_string())).await;
    if matches!(store.screen.get_untracked(), Screen::Own | Screen::Linked) {
        store.trail.write_value().work = fragment;
    }
}

async fn show(store: Store, route: Result<Route, String>) {
    let visit = store.trail.read_value().visits.wrapping_add(1);
    store.trail.write_value().visits = visit;
    let arrival = async { resolve(store, route?).await }.await.unwrap_or_else(|why| Screen::Broken(why).into());
    if store.trail.read_value().visits == visit {
        // An Undo on offer is about the desk that is being left.
        store.notice.set(None);
        if let Some(found) = arrival.found {
            desks::sit(store, found);
        }
        store.view.set(arrival.view);
        store.screen.set(arrival.screen);
    }
}

async fn resolve(store: Store, route: Route) -> Result<Arrival, String> {
    let at = async |screen, desk, view| Arrival { screen, found: Some(desks::find(store, desk).await), view };
    let Link { target, view } = match route {
        Route::Own if store.is_embed() => return Ok(Screen::Waiting.into()),
        Route::Own => return Ok(at(Screen::Own, Desk::own(), String::new()).await),
        Route::Lessons => return courses::read_all(store).await.map(|()| Screen::Courses(String::new()).into()),
        Route::Link(link) => link,
    };
    let view = match &target {
        Target::Example(id) if view.is_empty() => examples::view_of(id).to_owned(),
        _ => view,
    };
    let scenario = match target {
        Target::Scenario(scenario) => *scenario,
        Target::Block(text) => store.read_block(text).await?,
        Target::Example(id) => examples::named(&id).cloned().ok_or(format!("There is no example named `{id}`."))?,
        Target::Lesson { course, step } => {
            let loaded = find_course(store, course).await?;
            if step.is_empty() {
                return Ok(Screen::Courses(loaded.course.id.clone()).into());
            }
            let index = loaded.course.position(&step).ok_or(format!("This course has no step named `{step}`."))?;
            let step = &loaded.course.steps[index];
            let view = if view.is_empty() { step.view.clone() } else { view };
            return Ok(at(Screen::Step(loaded.clone(), index), Desk::step(&loaded.course, step), view).await);
        }
    };
    Ok(at(Screen::Linked, Desk::link(scenario), view).await)
}

async fn find_course(store: Store, source: CourseSource) -> Result<Arc<Loaded>, String> {
    courses::read_all(store).await?;
    match source {
        CourseSource::Url(url) => courses::fetch(store, url).await,
        CourseSource::Id(id) => store.library.read_untracked().get(&id).ok_or(format!(
            "This browser does not have the course `{id}`. Ask for its file, and open that under Lessons."
        )),
    }
}
