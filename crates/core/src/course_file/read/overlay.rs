//! Scenarios that are written as changes to another: keys in the place of its own, and edits to its texts.

use driftlens_manifest::Node;
use driftlens_model::{Input, Scenario, course::Replacement};

use super::fields::{Result, at_most, input, known_keys, list_of, optional, required};
use crate::{
    read::scenario_file::{self, error},
    support::words::code,
};

const EDIT_KEYS: [&str; 3] = ["in", "replace", "with"];
const MAX_EDITS: usize = 50;

/// What each start of a course builds on.
pub(super) fn defaults(course: &Node) -> Result<Scenario> {
    overlay(&Scenario::default(), optional(course, "defaults"), &[])
}

/// `base`, with the node's keys in place of its own and then the node's edits. It may have `other_keys` too.
pub(super) fn overlay(base: &Scenario, node: Option<Node>, other_keys: &[&str]) -> Result<Scenario> {
    let Some(node) = node else { return Ok(base.clone()) };
    let what = if other_keys.is_empty() { code(node.key()) } else { "an answer".into() };
    known_keys(&node, &what, &[&scenario_file::KEYS[..], &["edit"], other_keys].concat())?;
    let mut scenario = with_keys(base, &node)?;
    at_most(&node, "edit", MAX_EDITS)?;
    list_of(&node, "edit", |edit| make_edit(&mut scenario, edit))?;
    Ok(scenario)
}

fn with_keys(base: &Scenario, node: &Node) -> Result<Scenario> {
    let as_json = |scenario: &Scenario| serde_json::to_value(scenario).unwrap_or_default();
    let mut merged = as_json(base);
    let own = as_json(&scenario_file::from_node(node)?);
    if let Some(merged) = merged.as_object_mut() {
        for key in scenario_file::KEYS.into_iter().filter(|key| node.get(key).is_some()) {
            match own.get(key) {
                Some(value) => merged.insert(key.into(), value.clone()),
                None => merged.remove(key),
            };
        }
    }
    serde_json::from_str(&merged.to_string()).map_err(|problem| error(node, problem.to_string()))
}

/// A text that is there twice is refused, since the edit might meet the wrong one.
fn make_edit(scenario: &mut Scenario, node: &Node) -> Result<()> {
    let Replacement { input, old, new } = replacement(node)?;
    let old = old.unwrap_or_default();
    let text = scenario.text_mut(input);
    let fault = match text.matches(&old).count() {
        1 => {
            *text = text.replacen(&old, &new, 1);
            return Ok(());
        }
        0 => "does not have",
        _ => "has more than one",
    };
    Err(error(node, format!("`{}` {fault} {}", input.key(), code(&old))))
}

/// One item of `edit`.
pub(super) fn replacement(node: &Node) -> Result<Replacement> {
    known_keys(node, "an edit", &EDIT_KEYS)?;
    let text = |key| {
        let member = required(node, "an edit", key)?;
        let text = member.value().as_str().map(str::to_owned);
        text.ok_or_else(|| error(&member, format!("`{key}` must be text; put it in quotes")))
    };
    let input = optional(node, "in").as_ref().map_or(Ok(Input::Rules), input)?;
    Ok(Replacement { input, old: Some(text("replace")?), new: text("with")? })
}
