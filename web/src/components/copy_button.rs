//! A button that copies, and says so itself. A toast would be hidden behind a dialog.

use std::time::Duration;

use leptos::task::spawn_local;

use super::Icon;
use crate::dom::prelude::*;
use crate::state::{Store, clipboard};

const SAID_FOR: Duration = Duration::from_secs(3);

/// Copies what `text` gives at the time of the click. `what` follows the word "Copy" for a screen reader.
pub fn copy_button(what: &str, class: &'static str, text: impl Fn() -> String + 'static) -> Html {
    button(format!("Copy {what}"), class, Box::new(text))
}

fn button(label: String, class: &'static str, text: Box<dyn Fn() -> String>) -> Html {
    let (store, copied) = (Store::get(), RwSignal::new(false));
    let say = move |said| {
        copied.try_set(said);
    };
    let copy = move |_| {
        let text = text();
        spawn_local(async move {
            say(clipboard::put(store, text).await);
            set_timeout(move || say(false), SAID_FOR);
        });
    };
    html! {
        <button class=format!("button copy {class}") aria-label=label on:click=copy>
            {move || if copied.get() { Icon::Check.view() } else { Icon::Copy.view() }}
            <span aria-live="polite">{move || if copied.get() { "Copied" } else { "Copy" }}</span>
        </button>
    }
}
