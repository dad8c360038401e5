//! The line below an embed.

use super::work_actions::work_actions;
use crate::components::Icon;
use crate::dom::prelude::*;
use crate::glue;
use crate::logic::outgoing;
use crate::state::Store;

/// The name, Reset, and a link that opens the work as it is now in the full playground.
pub fn embed_bar() -> Html {
    let store = Store::get();
    let has_work = Memo::new(move |_| store.screen.read().has_work());
    let href = move || outgoing::link(&store.work.read().scenario, &store.view.read()).url(&glue::address()).ok();
    let actions = move || {
        html! {
            {(!store.is_read_only()).then(work_actions)}
            <a class="button quiet" href=href target="_blank" rel="noopener">
                "Open in playground"
                {Icon::External.view()}
            </a>
        }
    };
    html! {
        <footer class="embed-bar">
            <h1><span class="logo">{Icon::Lens.view()}</span> "Driftlens"</h1>
            <p class="hint">{move || store.work.read().scenario.title.clone()}</p>
            <div class="actions">{move || has_work.get().then(actions)}</div>
        </footer>
    }
}
