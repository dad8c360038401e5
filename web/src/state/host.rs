//! An embed's side of the messages in [`driftlens_model::embed`].

use std::time::Duration;

use driftlens_model::Scenario;
use driftlens_model::embed::{Message, Options};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;

use super::Store;
use crate::glue;
use crate::logic::view_name::ViewName;
use crate::logic::{embed_view, route};

/// How often an embed looks whether its worker is needed.
const REST_AFTER: Duration = Duration::from_secs(3);

impl Store {
    /// What the host has chosen. Outside an embed, these are the defaults.
    pub fn embed_options(self) -> Options {
        self.embed.get_value().unwrap_or_default()
    }

    /// Whether it is an embed that keeps to a small height, since its panels are not chosen.
    pub fn is_compact(self) -> bool {
        self.is_embed() && self.embed_options().panels.is_empty()
    }

    /// The view that a link opens on. `block` is its scenario, if that is a code block for which no view is named.
    pub(super) fn opening_view(self, named: ViewName, block: Option<&Scenario>) -> ViewName {
        embed_view::opening(&self.embed_options(), block.map_or(named, embed_view::of_block))
    }

    /// The view for a code block that the host sends: the one that is open, unless nothing has chosen that.
    pub(super) fn view_of_sent_block(self) -> String {
        let view = self.view.get_untracked();
        let is_named = route::fragment_of(&glue::address()).starts_with("view=");
        if is_named { view.as_str() } else { view.in_link(ViewName::default()) }.to_owned()
    }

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
