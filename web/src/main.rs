//! The playground page. It shows what the engine's worker reports, and knows nothing of Argo CD itself.
//!
//! Modules import only from those before them: `glue`, `logic`, `engine`, `state`, `components`, `workbench`,
//! `share`, `views`, `lessons`, `frame`, `app`.

// Without `--cfg erase_components`, a view's type nests as deep as its markup.
#![recursion_limit = "256"]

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
mod workbench;

/// Smaller and quicker than the standard library's.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn main() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(app::App);
}
