//! What a learner has changed in a text, field by field. Comments and layout do not count.

use std::collections::BTreeSet;

use driftlens_manifest::{Path, Source, Step, Value, read as read_yaml};
use driftlens_model::Input;

/// A field that differs. A value that one side lacks is null there.
pub(super) struct Change {
    pub(super) path: Path,
    pub(super) old: Value,
    pub(super) new: Value,
}

/// The documents of a text, unless it cannot be read.
pub(super) fn documents(text: &str) -> Option<Vec<Value>> {
    let stream = read_yaml(&Source::new(Input::Live, text));
    stream.errors.is_empty().then(|| stream.documents.iter().map(|node| node.value().clone()).collect())
}

/// The manifests of a text, with those of a `List` taken out of it.
pub(super) fn manifests(text: &str) -> Vec<Value> {
    let mut manifests = Vec::new();
    for document in documents(text).unwrap_or_default() {
        match document["items"].as_list() {
            Some(items) => manifests.extend_from_slice(items),
            None => manifests.push(document),
        }
    }
    manifests
}

/// A manifest as a goal names it: `Kind/name`.
pub(super) fn name(manifest: &Value) -> String {
    format!("{}/{}", manifest["kind"].text(), manifest["metadata"]["name"].text())
}

/// The manifest for the same resource among others. The last counts, as in Argo CD. Git may leave out the namespace.
pub(super) fn counterpart<'a>(manifest: &Value, others: &'a [Value]) -> Option<&'a Value> {
    let wanted = name(manifest);
    let namespace = manifest["metadata"]["namespace"].text();
    let mut namesakes = others.iter().rev().filter(|other| name(other) == wanted);
    namesakes.clone().find(|other| other["metadata"]["namespace"].text() == namespace).or(namesakes.next())
}

/// The innermost fields that differ. A list that changes its length is one field.
pub(super) fn between(old: &Value, new: &Value) -> Vec<Change> {
    let mut changes = Vec::new();
    collect(&Path::default(), old, new, &mut changes);
    changes
}

fn collect(path: &Path, old: &Value, new: &Value, changes: &mut Vec<Change>) {
    let is_map_or_absent = |value: &Value| value.as_map().is_some() || value.is_null();
    if old == new {
        return;
    }
    if is_map_or_absent(old) && is_map_or_absent(new) {
        let keys: BTreeSet<&str> = old.entries().iter().chain(new.entries()).map(|(key, _)| &**key).collect();
        for key in keys {
            collect(&path.join(key), &old[key], &new[key], changes);
        }
    } else if !old.items().is_empty() && old.items().len() == new.items().len() {
        for (index, (old, new)) in old.items().iter().zip(new.items()).enumerate() {
            collect(&path.join(Step::Index(index)), old, new, changes);
        }
    } else {
        changes.push(Change { path: path.clone(), old: old.clone(), new: new.clone() });
    }
}

/// Whether a pointer leads to the same node as another, or to one below it.
pub(super) fn is_within(pointer: &str, outer: &str) -> bool {
    pointer.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
