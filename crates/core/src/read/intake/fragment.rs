//! Makes a whole manifest of a piece that lacks its kind, its name or the keys above it.

use driftlens_kube::schema::{Catalog, Type};
use driftlens_manifest::{Source, Value, read};
use driftlens_model::{Input, RuleType};
use driftlens_secrets::Secrets;

use super::draft::{Draft, Open};
use crate::support::{
    common_kinds::{self, COMMON_KINDS},
    identity::Identity,
    placement::{HIDDEN, Placement, placements},
    words::code,
};

/// How many keys can be missing above a piece. A container's `limits` in a CronJob has seven.
const MOST_HIDDEN_KEYS: usize = 7;

/// Each costs a search through the schemas. Further ones are left out, and say so.
const MOST_FRAGMENTS: usize = 50;

/// The name of a resource whose own is not shown.
const NO_NAME: &str = "unnamed";

const TOP_KEYS: [&str; 5] = ["apiVersion", "kind", "metadata", "spec", "status"];

/// Completes each piece of a manifest, or leaves it out. Its side stays open if it was.
pub(super) fn complete_all(drafts: &mut [Draft]) {
    let is_fragment = |draft: &Draft| matches!(draft.open, Open::Fragment(_));
    if !drafts.iter().any(is_fragment) {
        return;
    }
    let mut catalog = Catalog::default();
    drafts.iter().flat_map(|draft| &draft.objects).for_each(|object| catalog.add(object));
    let rules = drafts.iter().filter(|draft| draft.piece.input == Some(Input::Rules));
    let selected = Vec::from_iter(rules.flat_map(|draft| selected_kinds(&draft.text)).take(MOST_FRAGMENTS));
    for (number, draft) in drafts.iter_mut().filter(|draft| is_fragment(draft)).enumerate() {
        let Open::Fragment(piece) = std::mem::take(&mut draft.open) else { continue };
        draft.objects.clear();
        draft.piece.what = "other YAML".into();
        if number >= MOST_FRAGMENTS {
            draft.put(None, format!("only {MOST_FRAGMENTS} documents without `kind` or a name are looked into"));
        } else if let Some((object, how)) = complete(&piece, &draft.text, &selected, &catalog) {
            let kind = object["kind"].text().to_owned();
            *draft = draft.clone().with_objects(vec![object]);
            draft.piece.what = format!("a piece of a manifest, taken for {how} {kind}");
            draft.piece.is_guess = piece.get("kind").is_none();
            draft.is_piece = true;
            if draft.piece.input.is_none() {
                draft.open = Open::Side;
            }
        } else {
            draft.put(None, "it has no `kind`, and fits none of the common kinds: paste it from its first line");
        }
    }
}

/// The kinds that some rules are for, each with the name and the namespace that they ask for.
fn selected_kinds(rules: &str) -> Vec<Identity> {
    let mut kinds = Vec::new();
    for node in read(&Source::new(Input::Rules, rules)).documents.iter().flat_map(|document| document.descendants()) {
        let [group, kind, namespace, name] =
            ["group", "kind", "namespace", "name"].map(|key| node.value()[key].text().to_owned());
        if RuleType::ALL.iter().any(|rule_type| node.value().get(rule_type.list_name()).is_some()) {
            kinds.push(Identity { group, kind, namespace, name });
        } else if let Some(key) = node.key().strip_prefix("resource.customizations.ignoreDifferences.") {
            let (group, kind) = key.split_once('_').unwrap_or(("", key));
            kinds.push(Identity { group: group.into(), kind: kind.into(), ..Identity::default() });
        }
    }
    kinds.retain(|selected| selected.kind.starts_with(char::is_uppercase) && !selected.kind.contains('*'));
    kinds
}

/// The whole manifest, and the words that say which part of it the piece is.
fn complete(piece: &Value, text: &str, selected: &[Identity], catalog: &Catalog) -> Option<(Value, String)> {
    let of_kind = |kind: &str| Identity { kind: kind.into(), ..Identity::default() };
    let mut candidates = selected.to_vec();
    if let Some(kind) = piece["kind"].as_str() {
        candidates.retain(|candidate| candidate.kind == kind);
        let header = header(candidates.first().unwrap_or(&of_kind(kind)), piece)?;
        return Some((with_header(piece, &header), "part of a".into()));
    }
    // Taken for a ConfigMap, a Secret's values would no longer be withheld.
    if !Secrets::in_texts([text]).is_empty() {
        candidates.push(of_kind("Secret"));
    }
    // Nearly any keys fit somewhere in a definition's schema.
    let common = COMMON_KINDS.into_iter().filter(|(_, kind)| *kind != "CustomResourceDefinition");
    candidates.extend(common.map(|(_, kind)| of_kind(kind)));
    candidates.iter().find_map(|candidate| {
        let header = header(candidate, piece)?;
        let placement = match catalog.find(&header) {
            Some(kind) => best_placement(&kind.root, piece)?,
            None => return without_schema(piece).map(|(object, how)| (with_header(&object, &header), how)),
        };
        let mut object = piece.clone();
        for key in placement.keys.iter().rev() {
            let member = if key.hides_list { Value::from(vec![object]) } else { object };
            object = Value::from_iter([(key.name.clone(), member)]);
        }
        let path = Vec::from_iter(placement.keys.iter().map(|key| &*key.name)).join(".");
        let how = if path.is_empty() { "part of a".into() } else { format!("{} of a", code(path)) };
        Some((with_header(&object, &header), how))
    })
}

/// A rule may have the wrong group, so a built-in kind gets its own.
fn header(identity: &Identity, piece: &Value) -> Option<Value> {
    let api_version = match (piece["apiVersion"].as_str(), common_kinds::find(&identity.kind)) {
        (Some(own), _) | (None, Some((own, _))) => own.to_owned(),
        (None, None) if identity.group.is_empty() => return None,
        (None, None) => format!("{}/v1", identity.group),
    };
    let name = if identity.name.is_empty() { NO_NAME } else { &identity.name };
    let header = Value::empty_map()
        .with(&["apiVersion"], api_version)
        .with(&["kind"], &*identity.kind)
        .with(&["metadata", "name"], name);
    Some(if identity.namespace.is_empty() {
        header
    } else {
        header.with(&["metadata", "namespace"], &*identity.namespace)
    })
}

fn with_header(object: &Value, header: &Value) -> Value {
    let mut whole = object.with(&["apiVersion"], header["apiVersion"].clone()).with(&["kind"], header["kind"].clone());
    for (key, value) in header["metadata"].entries() {
        if whole["metadata"].get(key).is_none() {
            whole = whole.with(&["metadata", key], value.clone());
        }
    }
    whole
}

/// The one nearest the top. Any text fits among labels, so those do not count.
fn best_placement(root: &Type, piece: &Value) -> Option<Placement> {
    let mut document = piece.clone();
    for _ in 0..=MOST_HIDDEN_KEYS {
        if document.as_map().is_some() {
            let mut found = placements(root, &document, false).into_iter();
            if let Some(placement) =
                found.find(|placement| !placement.is_open && !placement.takes_any_key && !placement.is_untyped)
            {
                return Some(placement);
            }
        }
        document = Value::from_iter([(HIDDEN, document)]);
    }
    None
}

fn without_schema(piece: &Value) -> Option<(Value, String)> {
    piece.as_map()?;
    if piece.entries().iter().any(|(key, _)| TOP_KEYS.contains(&&**key)) {
        Some((piece.clone(), "part of a".into()))
    } else {
        Some((Value::from_iter([("spec", piece.clone())]), "`spec` of a".into()))
    }
}
