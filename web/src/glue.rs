//! The TypeScript in `web/glue`, as Rust sees it.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = driftlensGlue)]
extern "C" {
    pub type Editor;

    #[wasm_bindgen(constructor)]
    pub fn new(
        host: &web_sys::HtmlElement,
        text: &str,
        label: &str,
        hint: &str,
        on_change: JsValue,
        on_point: JsValue,
        on_add_string: JsValue,
        on_choose: JsValue,
    ) -> Editor;
    #[wasm_bindgen(method, js_name = setText)]
    pub fn set_text(this: &Editor, text: &str);
    #[wasm_bindgen(method)]
    pub fn lock(this: &Editor);
    #[wasm_bindgen(method, js_name = setMarks)]
    pub fn set_marks(this: &Editor, json: &str);
    #[wasm_bindgen(method, js_name = setManagers)]
    pub fn set_managers(this: &Editor, json: &str);
    #[wasm_bindgen(method, js_name = setLights)]
    pub fn set_lights(this: &Editor, json: &str, follow: bool);
    #[wasm_bindgen(method, js_name = setUnderlines)]
    pub fn set_underlines(this: &Editor, json: &str);
    #[wasm_bindgen(method)]
    pub fn reveal(this: &Editor, json: &str, select: bool);
    #[wasm_bindgen(method, js_name = scrollTo)]
    pub fn scroll_to(this: &Editor, json: &str);
    #[wasm_bindgen(method, js_name = setVocabulary)]
    pub fn set_vocabulary(this: &Editor, json: &str);
    #[wasm_bindgen(method, js_name = showCursor)]
    pub fn show_cursor(this: &Editor);
    #[wasm_bindgen(method)]
    pub fn destroy(this: &Editor);

    #[wasm_bindgen(catch, js_name = startWorker)]
    pub fn start_worker(on_message: JsValue, on_error: JsValue) -> Result<web_sys::Worker, JsValue>;
    #[wasm_bindgen(js_name = endSplash)]
    pub fn end_splash();
    #[wasm_bindgen(catch, js_name = loadRecord)]
    pub async fn load_record(key: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = saveRecord)]
    pub async fn save_record(key: &str, json: Option<String>) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = updateRecord)]
    pub async fn update_record(key: &str, change: JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = watchOtherTabs)]
    pub fn watch_other_tabs(on_change: JsValue);
    #[wasm_bindgen(js_name = tellOtherTabs)]
    pub fn tell_other_tabs(key: &str);
    #[wasm_bindgen(js_name = newId)]
    pub fn new_id() -> String;
    #[wasm_bindgen(catch, js_name = listScenarios)]
    pub async fn list_scenarios() -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = loadScenario)]
    pub async fn load_scenario(id: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = saveScenario)]
    pub async fn save_scenario(id: &str, title: &str, json: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = isChangedElsewhere)]
    pub async fn is_changed_elsewhere(id: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = renameScenario)]
    pub async fn rename_scenario(id: &str, name: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = deleteScenario)]
    pub async fn delete_scenario(id: &str) -> Result<(), JsValue>;

    #[wasm_bindgen(js_name = closeMenus)]
    pub fn close_menus();
    #[wasm_bindgen(catch, js_name = copyText)]
    pub async fn copy_text(text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = toggleTheme)]
    pub fn toggle_theme();
    #[wasm_bindgen(js_name = showTheme)]
    pub fn show_theme(theme: &str);

    #[wasm_bindgen(catch, js_name = fetchFile)]
    pub async fn fetch_file(address: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = readText)]
    pub async fn read_text(file: &web_sys::Blob) -> Result<JsValue, JsValue>;
    pub type Folder;
    #[wasm_bindgen(js_name = droppedFolder)]
    pub fn dropped_folder(data: &web_sys::DataTransfer) -> Option<Folder>;
    #[wasm_bindgen(js_name = pickedFolder)]
    pub fn picked_folder(files: &web_sys::FileList) -> Folder;
    #[wasm_bindgen(method)]
    pub fn name(this: &Folder) -> String;
    #[wasm_bindgen(method, catch)]
    pub async fn list(this: &Folder, most_files: usize) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    pub async fn read(
        this: &Folder,
        paths: Vec<String>,
        enough_bytes: usize,
        most_bytes: usize,
    ) -> Result<JsValue, JsValue>;
    pub fn download(name: &str, text: &str);
    pub fn address() -> String;
    #[wasm_bindgen(js_name = pushEntry)]
    pub fn push_entry(fragment: &str, scenario_id: Option<String>);
    #[wasm_bindgen(js_name = scenarioOfEntry)]
    pub fn scenario_of_entry() -> Option<String>;
    #[wasm_bindgen(js_name = setScenarioOfEntry)]
    pub fn set_scenario_of_entry(id: &str);

    #[wasm_bindgen(js_name = listenToHost)]
    pub fn listen_to_host(on_message: JsValue, on_height: JsValue);
    #[wasm_bindgen(js_name = postToHost)]
    pub fn post_to_host(json: &str);

    #[wasm_bindgen(js_name = isSingleFile)]
    pub fn is_single_file() -> bool;
    #[wasm_bindgen(js_name = offersOffline)]
    pub fn offers_offline() -> bool;
    #[wasm_bindgen(js_name = bundledCourse)]
    pub fn bundled_course() -> Option<String>;
    #[wasm_bindgen(catch, js_name = downloadOffline)]
    pub async fn download_offline(course: Option<String>) -> Result<(), JsValue>;
}

/// What a JavaScript error says.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct BrowserError(String);

impl From<JsValue> for BrowserError {
    fn from(error: JsValue) -> Self {
        match js_sys::Reflect::get(&error, &"message".into()).ok().and_then(|message| message.as_string()) {
            Some(message) if !message.is_empty() => Self(message),
            _ => Self("the browser refused".to_owned()),
        }
    }
}

/// The address of a page of the manual, such as `findings.html`, if this copy has one. The single file has none.
pub fn manual_page(page: &str) -> Option<String> {
    let meta = leptos::prelude::document().query_selector("meta[name='driftlens-manual']").ok()??;
    Some(meta.get_attribute("content")? + page)
}

/// A value as JSON. The page's own types have only string keys, so writing them cannot fail.
pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
