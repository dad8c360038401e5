//! The tabs: one for each view, and one for the lessons.

use crate::dom::prelude::*;
use crate::logic::route::LESSONS;
use crate::state::Store;
use crate::state::navigation::{self, Screen};
use crate::views::View;

/// The tabs.
pub fn tabs() -> Html {
    let store = Store::get();
    let tab = move |view: View| {
        let is_work = move || matches!(*store.screen.read(), Screen::Own | Screen::Linked);
        let current = move || (is_work() && View::named(&store.view.read()) == view).then_some("page");
        let open = move |_| navigation::show_view(store, view.link_name());
        html! { <button aria-current=current on:click=open>{view.label()}</button> }
    };
    html! {
        <nav class="tabs" aria-label="Views">
            {View::ALL.iter().copied().map(tab).collect::<Html>()}
            <a href=format!("#{LESSONS}") aria-current=move || store.screen.read().is_lesson().then_some("page")>
                "Lessons"
            </a>
        </nav>
    }
}
