//! Tells what one document of YAML or JSON is, as far as it and its hint show.

use driftlens_kube::{LAST_APPLIED, schema::defined_kind};
use driftlens_manifest::{Node, Source, Value, to_yaml};
use driftlens_model::{Input, RuleType};

use super::{
    draft::{Draft, EMPTY_LIST, Open},
    hint::Hint,
    managed_resources,
};
use crate::{
    read::{
        InputText,
        printed::{
            known_errors::looks_like_error,
            lines::{Line, joined},
            status::Status,
        },
        settings::settings_name,
    },
    support::{identity::Identity, words::count},
};

/// The keys of `metadata` that only the API server sets.
const SERVER_KEYS: [&str; 5] = ["uid", "resourceVersion", "managedFields", "creationTimestamp", "generation"];

/// What an empty document is called.
pub(super) const NULL: &str = "`null`";

pub(super) fn drafts(lines: &[Line], hint: Option<&Hint>) -> Vec<Draft> {
    let text = InputText::read(Source::new(Input::Live, joined(lines)));
    if text.is_unreadable {
        return vec![unreadable(lines, hint)];
    }
    if let [document] = &text.documents[..]
        && let Some(drafts) = managed_resources::drafts(document.value(), lines)
    {
        return drafts;
    }
    let objects = text.objects();
    if objects.is_empty() {
        return vec![nothing(lines, !text.documents.is_empty(), hint)];
    }
    let sort = |object: &Node, lines: &[Line]| object_draft(object, lines, hint);
    let mut drafts = match &objects[..] {
        [only] => vec![sort(only, lines)],
        _ => of_list(&objects, lines, Vec::from_iter(objects.iter().map(|object| sort(object, &[])))),
    };
    let mut status = Status::default();
    for object in objects.iter().filter(|object| may_be_application(object.value())) {
        status.add_document(object, 0);
    }
    if !status.is_empty() && !hint.is_some_and(|hint| hint.is_firm) {
        drafts.retain(|draft| draft.piece.input == Some(Input::Rules));
        drafts.push(Draft::new(lines, "an app's status").to(Input::Output, "it has an error, or what is OutOfSync"));
    }
    drafts
}

fn may_be_application(value: &Value) -> bool {
    matches!(value["kind"].text(), "" | "Application") || value.get("apiVersion").is_none()
}

/// A List stays as it is if its items belong together, and is taken apart otherwise.
fn of_list(objects: &[Node], lines: &[Line], items: Vec<Draft>) -> Vec<Draft> {
    let whole = Draft::new(lines, count(items.len(), "resource"));
    let first = &items[0];
    if items.iter().all(|item| item.piece.input == first.piece.input && item.open == first.open) {
        let objects = items.iter().flat_map(|item| item.objects.clone()).collect();
        return vec![Draft { objects, open: first.open.clone(), ..whole.to(first.piece.input, &first.piece.because) }];
    }
    let rewritten = |(mut item, object): (Draft, &Node)| {
        item.piece.line = whole.piece.line + object.place().line - 1;
        item.piece.end_line = whole.piece.line + object.place().end_line - 1;
        item.with_text(to_yaml(object.value()))
    };
    items.into_iter().zip(objects).map(rewritten).collect()
}

fn object_draft(node: &Node, lines: &[Line], hint: Option<&Hint>) -> Draft {
    let value = node.value();
    let has_type = value.get("apiVersion").is_some() && value.get("kind").is_some();
    let is_firm = has_type && hint.is_some_and(|hint| hint.is_firm);
    if !is_firm && let Some(name) = settings_name(node) {
        let name = if is_whole_application(value) { "an Application" } else { name };
        return Draft::new(lines, name).to(Input::Rules, "it configures Argo CD");
    }
    if value.is_scalar() {
        return text(lines);
    }
    if value["kind"].text() == "Status" {
        return Draft::new(lines, "an error").to(Input::Output, "the API server refused a request");
    }
    let draft = Draft { objects: vec![value.clone()], ..Draft::new(lines, Identity::of(value).to_string()) };
    let mut draft = with_side(draft, value, hint);
    let is_named = ["name", "generateName"].iter().any(|key| value["metadata"].get(key).is_some());
    let is_in_typed_list = node.parent().is_some() && is_named;
    let is_whole = (has_type && is_named) || is_in_typed_list;
    if !is_whole {
        draft.open = Open::Fragment(value.clone());
    } else if defined_kind(value).is_some() && !is_firm && draft.piece.input != Some(Input::Desired) {
        draft.open = Open::Definition;
    }
    draft
}

/// `argocd app get -o yaml` leaves out `apiVersion` and `kind`.
fn is_whole_application(value: &Value) -> bool {
    value["metadata"].get("name").is_some() && value["spec"].get("destination").is_some()
}

fn with_side(draft: Draft, value: &Value, hint: Option<&Hint>) -> Draft {
    if let Some(hint) = hint.filter(|hint| hint.is_firm) {
        return draft.by_hint(hint);
    }
    let metadata = &value["metadata"];
    if let Some(key) = SERVER_KEYS.iter().find(|key| !metadata[**key].is_null()) {
        return draft.to(Input::Live, format!("it has `{key}`, which the cluster sets"));
    }
    if metadata["annotations"].get(LAST_APPLIED).is_some() {
        return draft.to(Input::Live, "it has a last-applied copy, which an apply writes");
    }
    if draft.text.starts_with("# Source: ") {
        return draft.to(Input::Desired, "Helm rendered it");
    }
    let comment = draft.text.lines().next().filter(|line| line.starts_with('#') && line.split(' ').count() <= 6);
    match comment.and_then(Hint::of_caption).as_ref().or(hint) {
        Some(hint) => draft.by_hint(hint),
        None => Draft { open: Open::Side, ..draft },
    }
}

/// Comments, an empty List, or the `null` that `argocd app manifests` prints for what a side lacks.
fn nothing(lines: &[Line], is_list: bool, hint: Option<&Hint>) -> Draft {
    if is_list {
        let side = hint.map_or(Input::Live, |hint| hint.side);
        return Draft::new(lines, "an empty List").to(side, "it says that there is no such resource");
    }
    if !lines.iter().any(|line| line.text.trim_end() == "null") {
        return Draft::new(lines, "a comment").to(None, "there is nothing else in the document");
    }
    let draft = Draft::new(lines, NULL).with_text(EMPTY_LIST.into());
    draft.to(hint.map(|hint| hint.side), "it stands for a resource that only the other side has")
}

fn text(lines: &[Line]) -> Draft {
    if looks_like_error(&joined(lines)) {
        Draft::new(lines, "an error").to(Input::Output, "it reads like one")
    } else {
        prose(lines)
    }
}

pub(super) fn prose(lines: &[Line]) -> Draft {
    if lines[0].text.starts_with("Name:  ") {
        return Draft::new(lines, "the output of `kubectl describe`")
            .to(None, "it is no manifest: use `kubectl get -o yaml`");
    }
    if let [only] = lines
        && only.text.trim_end().ends_with(':')
        && Hint::of_caption(&only.text).is_some()
    {
        return Draft::new(lines, "a caption").to(None, "it only names the side that follows");
    }
    Draft::new(lines, "other text").to(None, "it is no rule, manifest, diff or error")
}

pub(super) fn mentions_rules(text: &str) -> bool {
    RuleType::ALL.iter().any(|rule_type| text.contains(rule_type.list_name())) || text.contains("ignoreDifferences")
}

/// It goes where it was probably meant for, and the engine says what is wrong with it.
fn unreadable(lines: &[Line], hint: Option<&Hint>) -> Draft {
    let mut draft = Draft::new(lines, "YAML or JSON that cannot be read");
    draft.piece.is_guess = true;
    let has = |sign: &str| draft.text.contains(sign);
    if mentions_rules(&draft.text) || has("kind: Application") {
        draft.to(Input::Rules, "it mentions rules or an Application")
    } else if has("resourceVersion") || has("uid:") || has("liveState") {
        draft.to(Input::Live, "it has fields that the cluster sets")
    } else if has("apiVersion") || has("kind:") || has("spec:") {
        draft.to(hint.map_or(Input::Desired, |hint| hint.side), "it looks like a manifest")
    } else {
        text(lines)
    }
}
