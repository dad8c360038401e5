//! What the tests share: a document, and ways to run `del(expression)` on it.

use driftlens_manifest::{Value, parse_json};

use crate::{Effect, Failure, Program};

const STEPS: u64 = 50_000;

fn document() -> Value {
    parse_json(r#"{"a": 1, "s": "abc", "l": [1, 2, 3], "m": {"x": 1, "y": null}}"#).unwrap()
}

fn compile(expression: &str) -> Result<Program, Failure> {
    Program::compile(&format!("del({expression})"))
}

fn run(expression: &str) -> Result<Effect, Failure> {
    compile(expression)?.run(&document(), STEPS).result
}

#[track_caller]
fn erases(expression: &str, pointers: &str) {
    let Ok(Effect::Remove(paths)) = run(expression) else { panic!("{expression}: {:?}", run(expression)) };
    assert_eq!(Vec::from_iter(paths.iter().map(ToString::to_string)).join(" "), pointers, "{expression}");
}

#[track_caller]
fn gives(expression: &str, json: &str) {
    let values = compile(expression).unwrap().values(&document(), STEPS);
    assert_eq!(values.map(Value::from), parse_json(json), "{expression}");
}

macro_rules! assert_all {
    ($failure:pat, $expressions:expr) => {
        for expression in $expressions {
            assert!(matches!(run(expression), Err($failure)), "{expression}: {:?}", run(expression));
        }
    };
}

mod bounds;
mod meaning;
