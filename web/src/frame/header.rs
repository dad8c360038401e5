//! The bar at the top.

use super::tabs::tabs;
use super::work_actions::work_actions;
use crate::components::Icon;
use crate::dom::prelude::*;
use crate::glue;
use crate::share::share_buttons;
use crate::state::Store;

/// The name, the tabs, and the actions on the work as a whole.
pub fn header() -> Html {
    let store = Store::get();
    let has_work = Memo::new(move |_| store.screen.read().has_work());
    html! {
        <header class="top">
            <div class="brand">
                <h1><span class="logo">{Icon::Lens.view()}</span> "Driftlens"</h1>
                <p>"See what Argo CD’s ignore rules hide"</p>
            </div>
            {tabs()}
            <div class="actions work-actions">{move || has_work.get().then(work_actions)}</div>
            <div class="actions">
                {move || has_work.get().then(share_buttons)}
                <button
                    class="button quiet square"
                    aria-label="Switch between light and dark"
                    title="Light or dark"
                    on:click=|_| glue::toggle_theme()
                >
                    {Icon::Theme.view()}
                </button>
            </div>
        </header>
    }
}
