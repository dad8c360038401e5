//! Scenario files: YAML or JSON.
//!
//! They are read with the manifest reader, which gives the place of every line inside their block scalars.

use std::{ops::Range, rc::Rc};

use driftlens_manifest::{Node, Source, Style, Value, read as read_yaml, to_yaml};
use driftlens_model::{Input, Place, SCENARIO_VERSION, Scenario};
use serde::de::DeserializeOwned;

use super::{Problem, yaml_error::YamlError};
use crate::support::words::code;

/// The keys of a scenario, in the order in which they are written.
pub(crate) const KEYS: [&str; 13] = [
    "version",
    "title",
    "argocdVersion",
    "rules",
    "live",
    "desired",
    "crds",
    "output",
    "strings",
    "expect",
    "syncWaves",
    "repository",
    "application",
];

/// Why a text is not a scenario.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct ScenarioError {
    /// The line of the file, where one is at fault.
    pub line: Option<u32>,
    /// What is wrong.
    pub message: String,
}

pub(crate) fn error(node: &Node, message: impl Into<String>) -> ScenarioError {
    ScenarioError { line: Some(node.key_place().line), message: message.into() }
}

/// The one document of a file.
pub(crate) fn document(text: &str) -> Result<Node, ScenarioError> {
    let source = Source::new(Input::Rules, text);
    let stream = read_yaml(&driftlens_manifest::paste::clean(&source).source);
    if let Some(broken) = stream.errors.first() {
        return Err(ScenarioError { line: Some(broken.place().line), message: YamlError::new(broken).message });
    }
    match &stream.documents[..] {
        [] => Err(ScenarioError { line: None, message: "the file is empty".into() }),
        [only] => Ok(only.clone()),
        [_, second, ..] => {
            Err(error(second, "a second document starts here; a `---` inside an input must be indented with it"))
        }
    }
}

/// The same, unless it has a key twice. What the first said, an expectation perhaps, would be lost in silence.
pub(crate) fn checked_document(text: &str) -> Result<Node, ScenarioError> {
    let root = document(text)?;
    let stream = driftlens_manifest::Stream { documents: vec![root.clone()], errors: Vec::new() };
    if let Some(Problem::DuplicateKey { source, key }) = Problem::in_stream(&stream).first() {
        let message = format!("the key {} comes again further down in the same map", code(&source.text()[key.clone()]));
        return Err(ScenarioError { line: Some(source.place(key.clone()).line), message });
    }
    Ok(root)
}

/// Whether a line starts with this. It tells a manifest from other files without parsing it.
pub(crate) fn has_key(text: &str, key: &str) -> bool {
    text.lines().any(|line| line.trim_start_matches('\u{feff}').starts_with(key))
}

/// Whether a text is meant as a scenario, and not as a manifest or as rules. It may still be a broken one.
pub fn is_scenario(text: &str) -> bool {
    if has_key(text, "kind:") {
        return false;
    }
    match document(text) {
        Ok(root) => {
            // Helm values have an `output` too.
            let mut inputs = Input::ALL.iter().filter(|input| **input != Input::Output);
            let has_input = inputs.any(|input| root.value()[input.key()].as_str().is_some());
            let has_only_own_keys = root.value().entries().iter().all(|(key, _)| KEYS.contains(&&**key));
            root.get("kind").is_none() && (has_input || (root.get("version").is_some() && has_only_own_keys))
        }
        Err(_) => has_key(text, "version:"),
    }
}

/// Reads a scenario file. A newer version is refused by name.
pub fn read(text: &str) -> Result<Scenario, ScenarioError> {
    let root = checked_document(text)?;
    check_version(&root, "scenario", SCENARIO_VERSION)?;
    from_node(&root)
}

pub(crate) fn check_version(root: &Node, format: &str, newest: u32) -> Result<(), ScenarioError> {
    let Some(version) = root.get("version") else {
        return Err(error(root, format!("this is not a {format} file: it has no `version: {newest}`")));
    };
    match version.value().as_i64() {
        Some(number) if (1..=i64::from(newest)).contains(&number) => Ok(()),
        Some(number) if number > 0 => Err(error(
            &version,
            format!(
                "this {format} is of version {number}, and this release reads up to version {newest}; update Driftlens"
            ),
        )),
        _ => Err(error(&version, format!("`version` must be the number {newest}"))),
    }
}

/// The scenario that a map holds, whatever version it states.
pub(crate) fn from_node(root: &Node) -> Result<Scenario, ScenarioError> {
    let mut scenario = Scenario::default();
    for member in root.members().iter().filter(|member| !member.value().is_null()) {
        match (member.key(), Input::ALL.into_iter().find(|input| input.key() == member.key())) {
            (key, Some(input)) => {
                let not_text = || error(member, format!("`{key}` must be text: write `{key}: |` and indent it below"));
                *scenario.text_mut(input) = member.value().as_str().ok_or_else(not_text)?.into();
            }
            ("version", _) => {}
            ("title", _) => scenario.title = as_written(member).text().into(),
            ("strings", _) if member.value().as_list().is_none() => {
                return Err(error(member, "`strings` must be a list"));
            }
            ("strings", _) => {
                for item in member.members() {
                    let text = if item.value().is_scalar() { Some(item.clone()) } else { item.get("text") };
                    let text =
                        text.ok_or_else(|| error(&item, "a string needs `text`, in quotes if it has a colon"))?;
                    scenario.strings.push(typed(&item, &item.value().with(&["text"], as_written(&text)))?);
                }
            }
            ("expect", _) => scenario.expect = typed(member, member.value())?,
            ("syncWaves", _) => scenario.sync_waves = Some(member.value().into()),
            ("repository", _) => scenario.repository = Some(repository(member)?),
            // YAML would make 3.1 of an unquoted 3.10.
            ("argocdVersion", _) if member.value().is_scalar() => {
                scenario.argocd_version = as_written(member).text().into()
            }
            ("argocdVersion", _) => return Err(error(member, "`argocdVersion` must be a version, such as \"2.14\"")),
            ("application", _) => scenario.application = as_written(member).text().into(),
            (key, _) => {
                scenario.unknown.insert(key.into(), member.value().into());
            }
        }
    }
    Ok(scenario)
}

fn repository(node: &Node) -> Result<serde_json::Value, ScenarioError> {
    match node.value().as_map() {
        Some(_) => Ok(node.value().into()),
        None => {
            Err(error(node, "the repository must be a map, with keys such as `directories`, `files` and `clusters`"))
        }
    }
}

/// Reads a scenario's `repository` from a text of its own. One that holds no document gives nothing.
pub fn read_repository(text: &str) -> Result<Option<serde_json::Value>, ScenarioError> {
    match document(text) {
        Err(ScenarioError { line: None, .. }) => Ok(None),
        root => repository(&root?).map(Some),
    }
}

/// A scenario's `repository` as a text of its own.
pub fn write_repository(scenario: &Scenario) -> String {
    scenario.repository.as_ref().map(|repository| to_yaml(&repository.into())).unwrap_or_default()
}

/// A string to look for is what was typed, also where YAML would make a number or a boolean of it.
fn as_written(node: &Node) -> Value {
    match node.value() {
        Value::String(_) => node.value().clone(),
        _ if node.style() == Style::Plain => node.source().text()[node.value_span()].into(),
        other => other.clone(),
    }
}

fn typed<T: DeserializeOwned>(node: &Node, value: &Value) -> Result<T, ScenarioError> {
    serde_json::from_value(value.into()).map_err(|problem| error(node, problem.to_string()))
}

/// The scenario as a YAML file, with its inputs as block scalars wherever that keeps them exactly.
pub fn write(scenario: &Scenario) -> String {
    let whole = Value::from(&serde_json::to_value(scenario).unwrap_or_default());
    let mut entries = whole.entries().to_vec();
    entries.sort_by_key(|(key, _)| KEYS.iter().position(|known| *known == &**key).unwrap_or(KEYS.len()));
    let write_entry = |(key, value): (Rc<str>, Value)| {
        let as_block = if value.text().contains('\n') { block(&key, value.text()) } else { None };
        as_block.unwrap_or_else(|| to_yaml(&Value::from_iter([(key, value)])))
    };
    entries.into_iter().map(write_entry).collect()
}

fn block(key: &str, text: &str) -> Option<String> {
    let indentation = if text.starts_with([' ', '\t', '\n']) { "2" } else { "" };
    let chomping = if text.ends_with("\n\n") {
        "+"
    } else if text.ends_with('\n') {
        ""
    } else {
        "-"
    };
    let lines =
        text.split_terminator('\n').map(|line| if line.is_empty() { "\n".into() } else { format!("  {line}\n") });
    let block = format!("{key}: |{indentation}{chomping}\n{}", lines.collect::<String>());
    driftlens_manifest::parse_value(&block)
        .is_ok_and(|read_back| read_back[key].as_str() == Some(text))
        .then_some(block)
}

/// Finds the places of a report in the scenario file that its inputs came from.
pub struct Locator {
    inputs: [Option<Rc<Source>>; Input::ALL.len()],
}

impl Locator {
    /// For the text of a scenario file.
    pub fn new(text: &str) -> Self {
        let root = document(text).ok();
        Self { inputs: Input::ALL.map(|input| Some(root.as_ref()?.get(input.key())?.content())) }
    }

    /// The bytes of the file that a place stands for.
    pub fn locate(&self, place: Place) -> Option<Range<usize>> {
        let input = self.inputs[place.input as usize].as_ref()?;
        Some(input.pasted_span(input.span_at(place)))
    }
}
