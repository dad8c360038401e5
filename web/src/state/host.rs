//! An embed's side of the messages in [`driftlens_model::embed`].

use std::time::Duration;

use driftlens_model::embed::Message;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;

use super::Store;
use crate::glue;

/// How often an embed looks whether its worker is needed.
const REST_AFTER: Duration = Duration::from_secs(3);

impl Store {
    /// Keeps a worker only while the reader is in this embed, since a page may have a hundred of them.
    pub(super) fn rest_while_unused(self) {
        let rest = move || {
            if document().has_focus() != Ok(true) {
                self.engine.get_value().rest();
            }
        };
        set_interval(rest, REST_AFTER);
    }

    /// Takes scenarios and themes from the host, and tells it the height.
    pub(super) fn connect_to_host(self) {
        let on_message = Closure::<dyn Fn(String)>::new(move |json: String| match serde_json::from_str(&json) {
            Ok(Message::Scenario(text)) => spawn_local(self.show_block(text)),
            Ok(Message::Theme(theme)) => glue::show_theme(theme.name()),
            Ok(Message::Height(_)) | Err(_) => {}
        });
        let on_height = Closure::<dyn Fn(u32)>::new(|height| glue::post_to_host(&glue::json(&Message::Height(height))));
        glue::listen_to_host(on_message.into_js_value(), on_height.into_js_value());
    }
}
