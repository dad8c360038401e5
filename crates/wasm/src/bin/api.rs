//! The engine as JavaScript functions, for the npm package. `web/package` loads it.

use driftlens_core::scenario_file::{self, ScenarioError};
use driftlens_model::Scenario;
use driftlens_model::intake::{Correction, Paste};
use wasm_bindgen::prelude::*;

/// The report on a scenario, which is an object or the text of a scenario file.
#[wasm_bindgen]
pub fn evaluate(scenario: JsValue) -> Result<JsValue, JsValue> {
    let scenario = read(scenario).map_err(|why| js_sys::TypeError::new(&format!("Cannot read the scenario: {why}")))?;
    let json = serde_json::to_string(&driftlens_core::evaluate(&scenario)).map_err(JsError::from)?;
    // Manifests can hold integers past 2^53 and keys named `__proto__`. Only `JSON.parse` treats both as JSON does.
    js_sys::JSON::parse(&json)
}

/// Sorts pasted texts into the inputs of a scenario.
#[wasm_bindgen]
pub fn sort(pastes: JsValue, corrections: JsValue) -> Result<JsValue, JsValue> {
    let refusal = |what: &str| js_sys::TypeError::new(&format!("Cannot sort: {what}"));
    let pastes: Vec<Paste> = serde_wasm_bindgen::from_value(pastes)
        .map_err(|_| refusal("the pastes must be a list of objects with a `name` and a `text`"))?;
    let corrections: Option<Vec<Correction>> = serde_wasm_bindgen::from_value(corrections)
        .map_err(|_| refusal("the corrections must be a list of objects with a `piece` and an `input`"))?;
    let sorted = driftlens_core::intake::sort(&pastes, &corrections.unwrap_or_default());
    js_sys::JSON::parse(&serde_json::to_string(&sorted).map_err(JsError::from)?)
}

/// An object goes through the reader of files too, so that both are held to the same rules.
fn read(scenario: JsValue) -> Result<Scenario, ScenarioError> {
    if let Some(text) = scenario.as_string() {
        return scenario_file::read(&text);
    }
    match serde_wasm_bindgen::from_value(scenario) {
        Ok(object @ serde_json::Value::Object(_)) => {
            // An object has no lines.
            scenario_file::read(&object.to_string()).map_err(|error| ScenarioError { line: None, ..error })
        }
        _ => Err(ScenarioError {
            line: None,
            message: "it must be an object of plain data, or the text of a scenario file".into(),
        }),
    }
}

fn main() {
    console_error_panic_hook::set_once();
}
