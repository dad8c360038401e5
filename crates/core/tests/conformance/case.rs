//! Reads the cases.

use std::fs;
use std::path::Path;

use driftlens_model::Input;
use serde_json::{Map, Value, json};

/// One line of a suite.
pub struct Case {
    /// Unique within the suite.
    pub name: String,
    /// A scenario whose inputs may still be references.
    pub scenario: Map<String, Value>,
    /// What the report must say.
    pub expect: Map<String, Value>,
}

impl Case {
    /// The cases of `suites/SUITE.jsonl`.
    pub fn read_suite(suite: &str) -> Vec<Self> {
        let parse = |line| Self::from_json(&serde_json::from_str(line).expect("a case is JSON"));
        read(&format!("suites/{suite}.jsonl")).lines().map(parse).collect()
    }

    /// The case that a line holds.
    pub fn from_json(case: &Value) -> Self {
        let object = |key| case[key].as_object().expect("a case has `scenario` and `expect`").clone();
        let name = case["name"].as_str().expect("a case has a name").to_owned();
        Self { name, scenario: object("scenario"), expect: object("expect") }
    }

    /// An input is its text, a file, or a text in which FILL stands for a long run.
    pub fn text(&self, input: Input) -> Option<String> {
        let source = self.scenario.get(input.key())?;
        if let Some(file) = source["file"].as_str() {
            return Some(read(file));
        }
        if let (Some(text), Some(fill), Some(count)) =
            (source["text"].as_str(), source["fill"].as_str(), source["count"].as_u64())
        {
            return Some(text.replace("FILL", &fill.repeat(count as usize)));
        }
        Some(source.as_str().expect("an input is text, a file or a run").to_owned())
    }

    /// The scenario as `driftlens eval` would be given it.
    pub fn scenario_file(&self) -> String {
        let mut scenario = self.scenario.clone();
        scenario.entry("version").or_insert(json!(1));
        scenario
            .extend(Input::ALL.into_iter().filter_map(|input| Some((input.key().into(), self.text(input)?.into()))));
        Value::Object(scenario).to_string()
    }
}

fn read(relative: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/conformance").join(relative);
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()))
}
