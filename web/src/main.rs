//! The playground page. It shows what the engine's worker reports, and knows nothing of Argo CD itself.

mod app;
mod components;
mod engine;
mod glue;
mod logic;
mod state;
mod views;

use leptos::prelude::*;

use crate::app::App;

fn main() {
    console_error_panic_hook::set_once();
    wasm_bindgen_futures::spawn_local(async {
        let saved = state::saving::restore().await;
        if let Some(splash) = document().get_element_by_id("splash") {
            splash.remove();
        }
        mount_to_body(move || view! { <App saved /> });
    });
}
