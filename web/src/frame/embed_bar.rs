//! The line below an embed.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::footer::Progress;
use super::work_actions::UndoAndReset;
use crate::components::{Glyph, Icon, VersionPill};
use crate::state::use_store;

/// The name, Reset, and a link to the full playground.
#[component]
pub fn EmbedBar() -> impl IntoView {
    let store = use_store();
    view! {
        <footer class="embed-bar">
            <h1><span class="logo"><Icon glyph=Glyph::Lens /></span> "Driftlens"</h1>
            <p class="hint">{move || store.work.read().scenario.title.clone()}</p>
            <VersionPill />
            <Progress />
            <Show when=move || store.screen.read().has_work()>
                <div class="actions">
                    <Show when=move || !store.is_read_only()>
                        <UndoAndReset />
                    </Show>
                    <PlaygroundLink />
                </div>
            </Show>
        </footer>
    }
}

/// Opens the work as it is now. It has no address while the engine takes the secret values out of that.
#[component]
fn PlaygroundLink() -> impl IntoView {
    let store = use_store();
    let href = RwSignal::new(None);
    Effect::new(move || {
        href.set(None);
        if store.busy.get() {
            return;
        }
        let about = store.scenario();
        spawn_local(async move {
            let address = store.playground_address().await;
            if about == store.scenario() {
                href.try_set(address);
            }
        });
    });
    view! {
        <a class="button quiet" href=move || href.get() target="_blank" rel="noopener">
            "Open in playground"
            <Icon glyph=Glyph::External />
        </a>
    }
}
