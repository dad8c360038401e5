//! What the page says about the user's last step.

use std::time::Duration;

use leptos::prelude::*;

use crate::components::{Dialog, Glyph, Icon, Paragraph, Prose, TextToCopy};
use crate::logic::route::LESSONS;
use crate::state::{Notice, use_store};

const TOAST_SHOWN_FOR: Duration = Duration::from_secs(6);

/// Shows the store's notice. Undo stays in the header after this has gone.
#[component]
pub fn Toast() -> impl IntoView {
    let store = use_store();
    Effect::new(move || {
        if matches!(*store.notice.read(), Some(Notice::Done(_) | Notice::Undoable(_)))
            && let Ok(timer) = set_timeout_with_handle(move || store.dismiss_notice(), TOAST_SHOWN_FOR)
        {
            on_cleanup(move || timer.clear());
        }
    });
    let toast = move |notice: Notice| {
        let can_undo = matches!(notice, Notice::Undoable(_));
        let glyph = if matches!(notice, Notice::Failed(_)) { Glyph::Warning } else { Glyph::Check };
        let (Notice::Done(text) | Notice::Undoable(text) | Notice::Failed(text)) = notice;
        view! {
            <div class="toast">
                <Icon glyph />
                <Paragraph text />
                <button class="button small" hidden=!can_undo on:click=move |_| store.undo()>"Undo"</button>
                <button class="button quiet small square" aria-label="Dismiss" on:click=move |_| store.dismiss_notice()>
                    <Icon glyph=Glyph::Close />
                </button>
            </div>
        }
    };
    view! { <div class="toasts" role="status">{move || store.notice.get().map(toast)}</div> }
}

/// The text that could not be put on the clipboard, selected.
#[component]
pub fn CopyByHand() -> impl IntoView {
    let store = use_store();
    view! {
        <ShowLet some=move || store.uncopied.get() let:text>
            <Dialog title="Copy this text" on_close=move |()| store.dismiss_uncopied()>
                <p class="hint">"This browser keeps pages from the clipboard. Press Ctrl+C, or ⌘C on a Mac."</p>
                <TextToCopy label="Text to copy" rows=8 text />
            </Dialog>
        </ShowLet>
    }
}

/// Why an address cannot be opened, and no scenario that could pass for the one that was meant.
#[component]
pub fn BrokenLink(why: String) -> impl IntoView {
    let is_embed = use_store().is_embed();
    view! {
        <section class="card broken">
            <Icon glyph=Glyph::Warning />
            <h2>{if is_embed { "This example cannot be shown" } else { "Cannot open this link" }}</h2>
            <p role="alert"><Prose text=why /></p>
            <Show when=move || !is_embed>
                <p class="hint">"Your own saved work is untouched."</p>
                <div class="button-row">
                    <a class="button primary" href="#">"Go to the playground"</a>
                    <a class="button" href=format!("#{LESSONS}")>"Go to the lessons"</a>
                </div>
            </Show>
        </section>
    }
}
