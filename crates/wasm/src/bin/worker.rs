//! The classic web worker that runs the engine off the page's thread.

use driftlens_wasm::Worker;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

/// Smaller and quicker than the standard library's.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn main() {
    // A build for download has no messages in its panics.
    if cfg!(debug_assertions) {
        console_error_panic_hook::set_once();
    }
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();

    let sender = scope.clone();
    // A throw reaches the page as the worker's error event, and the page then starts another.
    let mut worker = Worker::start(move |bytes| {
        if let Err(error) = sender.post_message(&Uint8Array::from(bytes)) {
            wasm_bindgen::throw_val(error);
        }
    });

    // Events wait until this function returns, so no request can come between Ready and this handler.
    let handler = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        worker.receive(&Uint8Array::new(&event.data()).to_vec());
    });
    scope.set_onmessage(Some(handler.into_js_value().unchecked_ref()));
}
