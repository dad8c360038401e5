//! The answer of Argo CD's `/api/v1/applications/NAME/managed-resources`.
//!
//! `targetState` and `liveState` are the two sides before any rule has run. `normalizedLiveState` and
//! `predictedLiveState` have been through the rules, so they serve only as Argo CD's own diff.

use driftlens_kube::LAST_APPLIED;
use driftlens_manifest::{Value, parse_json, to_yaml};
use driftlens_model::Input;
use similar::ChangeTag;

use super::draft::Draft;
use crate::{
    read::printed::lines::Line,
    support::{identity::Identity, text_diff, words::count},
};

/// Finding the diff of longer objects can take their length squared.
const MOST_DIFFED_LINES: usize = 3_000;

const STATES: [&str; 4] = ["targetState", "liveState", "normalizedLiveState", "predictedLiveState"];

/// The pieces of a document, if it is that answer, its list of items, or one of them.
pub(super) fn drafts(document: &Value, lines: &[Line]) -> Option<Vec<Draft>> {
    let items = document["items"].as_list().or(document.as_list()).unwrap_or(std::slice::from_ref(document));
    let has = |key: &str| items.iter().any(|item| item.get(key).is_some());
    if !STATES.into_iter().any(has) {
        return None;
    }
    let is_cut = |item: &Value| {
        STATES.iter().any(|key| !item[*key].text().is_empty() && parse_json(item[*key].text()).is_none())
    };
    if items.iter().any(is_cut) {
        let draft = Draft::new(lines, "Argo CD's `managed-resources`");
        return Some(vec![draft.to(None, "a state in it is not whole JSON, so it was cut short or edited")]);
    }
    let mut drafts = Vec::new();
    for (key, side) in
        [("targetState", Input::Desired), ("liveState", Input::Live)].into_iter().filter(|(key, _)| has(key))
    {
        let objects = Vec::from_iter(items.iter().filter_map(|item| state(item, key)));
        let what = format!("{} of Argo CD's `managed-resources`", count(objects.len(), "resource"));
        drafts.push(Draft::new(lines, what).with_objects(objects).to(side, format!("they are its `{key}`")));
    }
    let diff: String = items.iter().filter(|item| item["hook"].as_bool() != Some(true)).filter_map(diff).collect();
    if !diff.is_empty() || drafts.is_empty() {
        let draft = Draft::new(lines, "Argo CD's own diff").with_text(diff);
        drafts.push(draft.to(Input::Output, "`normalizedLiveState` and `predictedLiveState` make it"));
    }
    Some(drafts)
}

/// The API has JSON in a string, and people who ran it through jq have the object.
fn state(item: &Value, key: &str) -> Option<Value> {
    let state = item[key].as_str().map_or_else(|| Some(item[key].clone()), parse_json)?;
    state.has_members().then_some(state)
}

/// What `argocd app diff` would print, with all lines as context.
fn diff(item: &Value) -> Option<String> {
    let text = |key: &str| {
        let object = state(item, key)?.without(&["metadata", "managedFields"]);
        Some(to_yaml(&object.without(&["metadata", "annotations", LAST_APPLIED])))
    };
    let live = text("normalizedLiveState")?;
    let predicted = text("predictedLiveState")?;
    if live == predicted {
        return None;
    }
    let Identity { group, kind, namespace, name } = Identity::of(&state(item, "normalizedLiveState")?);
    let mut diff = format!("===== {group}/{kind} {namespace}/{name} ======\n");
    let old = Vec::from_iter(live.lines());
    let new = Vec::from_iter(predicted.lines());
    if old.len().max(new.len()) > MOST_DIFFED_LINES {
        return Some(diff);
    }
    diff += &format!("@@ -1,{} +1,{} @@\n", old.len(), new.len());
    for operation in text_diff::operations(&old, &new) {
        for change in operation.iter_changes(&old, &new) {
            let sign = match change.tag() {
                ChangeTag::Equal => " ",
                ChangeTag::Delete => "-",
                ChangeTag::Insert => "+",
            };
            diff.extend([sign, change.value(), "\n"]);
        }
    }
    Some(diff)
}
