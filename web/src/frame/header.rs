//! The bar at the top.

use leptos::prelude::*;

use super::tabs::Tabs;
use super::work_actions::WorkActions;
use crate::components::Icon;
use crate::glue;
use crate::share::ShareButtons;
use crate::state::Store;

/// The name, the tabs, and the actions on the work as a whole.
#[component]
pub fn Header() -> impl IntoView {
    let store = Store::get();
    let has_work = Memo::new(move |_| store.screen.read().has_work());
    view! {
        <header class="top">
            <div class="brand">
                <h1><span class="logo">{Icon::Lens.view()}</span> "Driftlens"</h1>
                <p>"See what Argo CD’s ignore rules hide"</p>
            </div>
            <Tabs />
            <div class="actions work-actions">{move || has_work.get().then(WorkActions)}</div>
            <div class="actions">
                {move || has_work.get().then(ShareButtons)}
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
