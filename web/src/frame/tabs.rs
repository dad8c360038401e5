//! The tabs: one for each view, and one for the lessons.

use leptos::prelude::*;

use crate::components::{Glyph, Icon};
use crate::glue;
use crate::logic::route::LESSONS;
use crate::logic::view_name::ViewName;
use crate::state::{Screen, use_store};

const VIEWS_MENU: &str = "views-menu";

/// The tabs, and the button that opens them as a menu on a narrow screen.
#[component]
pub fn Tabs() -> impl IntoView {
    let store = use_store();
    let is_lesson = move || store.screen.read().is_lesson();
    let current = move || match *store.screen.read() {
        Screen::Courses(_) | Screen::Step(..) => "Lessons",
        Screen::Audit => "Audit",
        _ => store.view.get().label(),
    };
    let tab = move |view: ViewName| {
        let is_current = move || *store.screen.read() == Screen::Scenario && store.view.get() == view;
        view! {
            <button aria-current=move || is_current().then_some("page") on:click=move |_| store.show_view(view)>
                {view.label()}
            </button>
        }
    };
    view! {
        <button class="views-button" popovertarget=VIEWS_MENU>
            <span class="spoken">"View: "</span>
            <span class="current-view">{current}</span>
            <Icon glyph=Glyph::Chevron />
        </button>
        <nav class="tabs" id=VIEWS_MENU popover="auto" aria-label="Views" on:click=|_| glue::close_menus()>
            {ViewName::ALL.into_iter().map(tab).collect_view()}
            <a href=format!("#{LESSONS}") aria-current=move || is_lesson().then_some("page")>"Lessons"</a>
        </nav>
    }
}
