//! The passing message at the bottom of the window.

use std::time::Duration;

use crate::components::{Icon, prose};
use crate::dom::prelude::*;
use crate::state::{Notice, Store};

const SHOWN_FOR: Duration = Duration::from_secs(6);

/// Shows the store's notice. Undo stays in the header after this has gone.
pub fn toast() -> Html {
    let store = Store::get();
    let dismiss = move || store.notice.set(None);
    effect(move || {
        if matches!(*store.notice.read(), Some(Notice::Done(_) | Notice::Replaced(_)))
            && let Ok(timer) = set_timeout_with_handle(dismiss, SHOWN_FOR)
        {
            on_cleanup(move || timer.clear());
        }
    });
    let toast = move |notice: Notice| {
        let (icon, message) = match &notice {
            Notice::Done(message) | Notice::Replaced(message) => (Icon::Check, message),
            Notice::Failed(message) => (Icon::Warning, message),
        };
        let undo = matches!(notice, Notice::Replaced(_))
            .then(|| html! { <button class="button small" on:click=move |_| store.undo()>"Undo"</button> });
        html! {
            <div class="toast">
                {icon.view()}
                <p>{prose(message)}</p>
                {undo}
                <button class="button quiet small square" aria-label="Dismiss" on:click=move |_| dismiss()>
                    {Icon::Close.view()}
                </button>
            </div>
        }
    };
    html! { <div class="toasts" role="status">{move || store.notice.get().map(toast)}</div> }
}
