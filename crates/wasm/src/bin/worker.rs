//! The classic web worker that runs the engine off the page's thread.

use driftlens_wasm::Worker;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

fn main() {
    console_error_panic_hook::set_once();
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();

    let sender = scope.clone();
    // A throw reaches the page as the worker's error event, and the page then starts another.
    let mut worker = Worker::start(move |json| {
        if let Err(error) = sender.post_message(&JsValue::from_str(json)) {
            wasm_bindgen::throw_val(error);
        }
    });

    // Events wait until this function returns, so no request can come between Ready and this handler.
    let handler = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        worker.receive(&event.data().as_string().unwrap_or_default());
    });
    scope.set_onmessage(Some(handler.into_js_value().unchecked_ref()));
}
