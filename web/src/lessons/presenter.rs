//! The presenter's bar, and its keys.

use std::sync::Arc;

use leptos::ev::{self, KeyboardEvent};
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use crate::logic::library::LoadedCourse;
use crate::state::{Store, use_store};

#[derive(Clone, Copy)]
enum Command {
    Previous,
    Next,
    Results,
    Solution,
    Leave,
}

impl Command {
    /// Each with its label and its key, in the order of the bar.
    const BUTTONS: [(Self, &'static str, &'static str); 5] = [
        (Self::Previous, "Previous", "←"),
        (Self::Next, "Next", "→"),
        (Self::Results, "Results", "R"),
        (Self::Solution, "Solution", "S"),
        (Self::Leave, "Leave", "Esc"),
    ];

    /// A clicker sends the page keys. What is typed into a field belongs to that.
    fn of_key(event: &KeyboardEvent) -> Option<Self> {
        let target = event.target()?.dyn_into::<web_sys::Element>().ok()?;
        let is_typing = matches!(target.closest(".editor, input, select, textarea, dialog"), Ok(Some(_)));
        if is_typing || event.default_prevented() || event.ctrl_key() || event.meta_key() || event.alt_key() {
            return None;
        }
        match event.key().as_str() {
            "ArrowLeft" | "PageUp" => Some(Self::Previous),
            "ArrowRight" | "PageDown" => Some(Self::Next),
            "r" | "R" => Some(Self::Results),
            "s" | "S" => Some(Self::Solution),
            "Escape" => Some(Self::Leave),
            _ => None,
        }
    }

    fn run(self, store: Store, loaded: &LoadedCourse, index: usize) {
        match self {
            Self::Previous if index > 0 => store.open_step(loaded, index - 1),
            Self::Previous => {}
            Self::Next => store.open_step(loaded, index + 1),
            Self::Results => store.reveal_results(store.is_concealing()),
            Self::Solution => store.show_solution(&loaded.course, &loaded.course.steps[index]),
            Self::Leave => store.stop_presenting(loaded, index),
        }
    }
}

/// A button for each key.
#[component]
pub fn PresenterBar(loaded: StoredValue<Arc<LoadedCourse>>, index: usize) -> impl IntoView {
    let store = use_store();
    let keys = window_event_listener(ev::keydown, move |event| {
        if let Some(command) = Command::of_key(&event) {
            event.prevent_default();
            command.run(store, &loaded.get_value(), index);
        }
    });
    on_cleanup(move || keys.remove());
    let button = move |(command, label, key): (Command, &'static str, &'static str)| {
        view! {
            <button class="button quiet small" on:click=move |_| command.run(store, &loaded.get_value(), index)>
                <kbd>{key}</kbd>
                {label}
            </button>
        }
    };
    view! { <nav class="presenter-bar" aria-label="Presenter">{Command::BUTTONS.into_iter().map(button).collect_view()}</nav> }
}
