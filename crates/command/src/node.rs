//! The functions of `web/package/command/system.ts`. Each throws what Node throws.

use std::io::{self, ErrorKind};

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = driftlensSystem)]
extern "C" {
    pub fn variable(name: &str) -> Option<String>;
    #[wasm_bindgen(js_name = isTerminal)]
    pub fn is_terminal(descriptor: u32) -> bool;
    pub fn crashed(place: &str);
    fn describe(error: &JsValue) -> String;

    #[wasm_bindgen(catch)]
    pub fn open(path: &str) -> Result<u32, JsValue>;
    #[wasm_bindgen(catch, js_name = readSome)]
    pub fn read_some(descriptor: u32, buffer: &mut [u8]) -> Result<usize, JsValue>;
    #[wasm_bindgen(catch)]
    pub fn close(descriptor: u32) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    pub fn write(descriptor: u32, bytes: &[u8]) -> Result<(), JsValue>;

    #[wasm_bindgen(catch)]
    pub fn resolve(path: &str) -> Result<String, JsValue>;
    /// As JSON.
    #[wasm_bindgen(catch)]
    pub fn kind(path: &str) -> Result<String, JsValue>;
    /// As JSON.
    #[wasm_bindgen(catch)]
    pub fn list(folder: &str) -> Result<String, JsValue>;
    #[wasm_bindgen(catch)]
    pub fn read(file: &str, max_bytes: usize) -> Result<Vec<u8>, JsValue>;
    #[wasm_bindgen(catch)]
    pub fn replace(file: &str, bytes: &[u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    pub fn append(file: &str, bytes: &[u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = makeTemporaryFolder)]
    pub fn make_temporary_folder() -> Result<String, JsValue>;
    #[wasm_bindgen(catch, js_name = removeFolder)]
    pub fn remove_folder(folder: &str) -> Result<(), JsValue>;
    /// The program is JSON.
    #[wasm_bindgen(catch, js_name = runProgram)]
    pub fn run_program(program: &str, seconds: u32, max_bytes: usize) -> Result<Ended, JsValue>;
}

#[wasm_bindgen]
extern "C" {
    /// How a program ended.
    pub type Ended;
    #[wasm_bindgen(method, getter)]
    pub fn succeeded(this: &Ended) -> bool;
    #[wasm_bindgen(method, getter)]
    pub fn stdout(this: &Ended) -> Vec<u8>;
    #[wasm_bindgen(method, getter)]
    pub fn stderr(this: &Ended) -> String;
}

/// With the kinds that the commands tell apart.
pub fn io_error(thrown: JsValue) -> io::Error {
    let code = js_sys::Reflect::get(&thrown, &"code".into()).ok().and_then(|code| code.as_string());
    let kind = match code.as_deref() {
        Some("ENOENT") => ErrorKind::NotFound,
        Some("EPIPE") => ErrorKind::BrokenPipe,
        Some("EFBIG") => ErrorKind::FileTooLarge,
        _ => ErrorKind::Other,
    };
    io::Error::new(kind, describe(&thrown))
}
