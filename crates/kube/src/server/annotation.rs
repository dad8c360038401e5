//! The annotation in which client-side apply keeps a copy of what it applied.

use std::cell::RefCell;

use driftlens_manifest::{Path, Value, parse_json, to_json, try_parse_json};

use crate::{
    LAST_APPLIED,
    error::{FieldError, Problem},
};

const KEYS: [&str; 3] = ["metadata", "annotations", LAST_APPLIED];

/// An annotation's text with what it holds.
#[derive(Default)]
struct Parsed {
    text: Value,
    object: Option<Value>,
}

thread_local! {
    /// The comparisons and the sync of one resource come one after the other, and each asks for its copy.
    static LAST_PARSED: RefCell<Parsed> = RefCell::default();
}

fn annotation(object: &Value) -> &Value {
    &object["metadata"]["annotations"][LAST_APPLIED]
}

/// What client-side apply applied last, if the object says.
pub fn last_applied(live: &Value) -> Option<Value> {
    let text = annotation(live);
    let json = text.as_str()?;
    LAST_PARSED.with_borrow_mut(|last| {
        if !last.text.is(text) {
            let object = parse_json(json).filter(|applied| applied.as_map().is_some());
            *last = Parsed { text: text.clone(), object };
        }
        last.object.clone()
    })
}

/// Fails where [`last_applied`] gives nothing only because the copy is nested too deep to be read.
pub fn check_last_applied(live: &Value) -> Result<(), FieldError> {
    // Any other error is one of syntax.
    let is_too_deep = |text| try_parse_json(text).is_err_and(|error| error.is_data());
    if last_applied(live).is_none() && annotation(live).as_str().is_some_and(is_too_deep) {
        return Err(FieldError { path: Path::of(&KEYS), problem: Problem::TooDeep });
    }
    Ok(())
}

/// The object with a copy of itself in the last-applied annotation, as kubectl writes it.
pub fn with_last_applied(object: &Value) -> Value {
    let annotations = object["metadata"]["annotations"].without(&[LAST_APPLIED]).to_map();
    let copy = object.with(&["metadata", "annotations"], annotations);
    copy.with(&KEYS, to_json(&copy) + "\n")
}
