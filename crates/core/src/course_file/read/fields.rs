//! Reads one field of a course file, or says on which line it is wrong.

use driftlens_manifest::Node;
use driftlens_model::{Input, course::Block};
use serde::de::DeserializeOwned;

use crate::{
    course_file::markdown,
    read::scenario_file::{ScenarioError, error},
    support::words::{code, nearest},
};

pub(super) type Result<T> = std::result::Result<T, ScenarioError>;

pub(super) fn known_keys(node: &Node, what: &str, keys: &[&str]) -> Result<()> {
    if node.value().as_map().is_none() {
        return Err(error(node, format!("{what} must be a map, with keys from: {}", keys.join(", "))));
    }
    let Some(unknown) = node.members().into_iter().find(|member| !keys.contains(&member.key())) else { return Ok(()) };
    let advice = suggestion(unknown.key(), keys.iter().copied());
    let advice = if advice.is_empty() { format!("; its keys are {}", keys.join(", ")) } else { advice };
    Err(error(&unknown, format!("{what} has no key {}{advice}", code(unknown.key()))))
}

pub(super) fn suggestion<'a>(word: &str, candidates: impl Iterator<Item = &'a str>) -> String {
    nearest(word, candidates).map(|near| format!("; did you mean `{near}`?")).unwrap_or_default()
}

pub(super) fn optional(node: &Node, key: &str) -> Option<Node> {
    node.get(key).filter(|member| !member.value().is_null())
}

pub(super) fn required(node: &Node, what: &str, key: &str) -> Result<Node> {
    optional(node, key).ok_or_else(|| error(node, format!("{what} needs `{key}`")))
}

pub(super) fn items(node: &Node) -> Result<Vec<Node>> {
    let not_a_list = || error(node, format!("`{}` must be a list", node.key()));
    node.value().as_list().map(|_| node.members()).ok_or_else(not_a_list)
}

pub(super) fn line(node: &Node) -> Result<String> {
    let text = node.value().as_str().map(str::trim).filter(|text| !text.is_empty());
    text.map(Into::into).ok_or_else(|| error(node, format!("`{}` must be text; put it in quotes", node.key())))
}

pub(super) fn id(parent: &Node, what: &str) -> Result<String> {
    let node = required(parent, what, "id")?;
    let id = line(&node)?;
    let fits = id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
    if fits { Ok(id) } else { Err(error(&node, "an id goes into links: use lower-case letters, digits and hyphens")) }
}

pub(super) fn input(name: &Node) -> Result<Input> {
    let input = Input::ALL.into_iter().find(|input| input.key() == name.value().text());
    input.ok_or_else(|| error(name, format!("the inputs are {}", Input::ALL.map(Input::key).join(", "))))
}

pub(super) fn prose(node: Option<Node>) -> Result<Vec<Block>> {
    let Some(node) = node else { return Ok(Vec::new()) };
    let text = node.value().as_str().ok_or_else(|| error(&node, "this must be text: write `|` and indent it below"))?;
    markdown::parse(text).map_err(|problem| ScenarioError {
        line: Some(node.content().place(problem.at..problem.at).line),
        message: problem.message.into(),
    })
}

/// The items of the list under a key, each read in one way. A missing list is empty.
pub(super) fn list_of<T>(parent: &Node, key: &str, read_item: impl FnMut(&Node) -> Result<T>) -> Result<Vec<T>> {
    match optional(parent, key) {
        Some(list) => items(&list)?.iter().map(read_item).collect(),
        None => Ok(Vec::new()),
    }
}

/// Refuses a list under a key that is longer than this.
pub(super) fn at_most(parent: &Node, key: &str, limit: usize) -> Result<()> {
    match parent.get(key) {
        Some(list) if list.value().items().len() > limit => {
            Err(error(&list, format!("`{key}` can have {limit} items")))
        }
        _ => Ok(()),
    }
}

pub(super) fn flag(parent: &Node, key: &str) -> Result<Option<bool>> {
    let Some(node) = optional(parent, key) else { return Ok(None) };
    node.value().as_bool().map(Some).ok_or_else(|| error(&node, format!("`{key}` must be `true` or `false`")))
}

/// One of an enum's names, as a report writes it. The error lists them.
pub(super) fn name<T: DeserializeOwned>(node: &Node) -> Result<T> {
    let written = serde_json::Value::from(line(node)?);
    serde_json::from_value(written).map_err(|problem| error(node, problem.to_string().replace("variant", "name")))
}
