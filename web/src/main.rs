//! The playground page. It shows what the engine's worker reports, and knows nothing of Argo CD itself.

mod app;
mod components;
mod dom;
mod engine;
mod frame;
mod glue;
mod lessons;
mod logic;
mod share;
mod state;
mod views;

/// Smaller and quicker than the standard library's.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn main() {
    // A build for download has no messages in its panics.
    if cfg!(debug_assertions) {
        console_error_panic_hook::set_once();
    }
    dom::mount(app::app);
}
