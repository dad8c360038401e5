//! The playground page. It shows what the engine's worker reports, and knows nothing of Argo CD itself.

mod app;
mod components;
mod engine;
mod frame;
mod glue;
mod lessons;
mod logic;
mod share;
mod state;
mod views;

use leptos::prelude::*;

fn main() {
    console_error_panic_hook::set_once();
    if let Some(splash) = document().get_element_by_id("splash") {
        splash.remove();
    }
    mount_to_body(app::App);
}
