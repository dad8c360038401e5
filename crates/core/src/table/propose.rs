//! Strings worth looking for, for a table that was given none.

use driftlens_manifest::{Node, Path, Value};

use crate::{analysis::Analysis, subject::Copy};

const MOST_COLUMNS: usize = 6;
const LONGEST_STRING: usize = 72;
const SEARCHED_RESOURCES: usize = 8;

/// The fields that say most about a resource, each with how many of them to take.
const TELLING_KEYS: [(&str, usize); 6] =
    [("replicas", 1), ("image", 3), ("weight", 1), ("host", 1), ("channel", 1), ("managementState", 2)];

fn as_string(node: &Node) -> Option<String> {
    let value = match node.value() {
        Value::String(text) => text.to_string(),
        other => Some(other).filter(|value| value.is_scalar() && !value.is_null())?.to_string(),
    };
    let string = if node.key().is_empty() { value } else { format!("{}: {value}", node.key()) };
    (string.len() <= LONGEST_STRING && !string.contains('\n') && string.trim() == string && !string.is_empty())
        .then_some(string)
}

/// The fields of a resource's body. A Secret's values are left out, since a table gets copied and shared.
fn body(copy: &Copy) -> impl Iterator<Item = Node> + use<> {
    let is_secret = copy.manifest.identity.is("", "Secret");
    let is_body = move |part: &Node| !is_secret && !matches!(part.key(), "apiVersion" | "kind" | "metadata" | "status");
    copy.manifest.node.members().into_iter().filter(is_body).flat_map(|part| part.descendants()).take(5_000)
}

/// Telling fields first, then something that each rule erases, then whatever the resource has.
pub(super) fn strings(analysis: &Analysis) -> Vec<String> {
    let copies: Vec<_> = analysis.searched().map(|(_, copy)| copy).take(SEARCHED_RESOURCES).collect();
    let mut strings: Vec<String> = Vec::new();
    let mut add = |mut nodes: &mut dyn Iterator<Item = Node>, most: usize, total: usize| {
        let limit = (strings.len() + most).min(total);
        while let Some(string) =
            (strings.len() < limit).then(|| Iterator::find_map(&mut nodes, |node| as_string(&node))).flatten()
        {
            if !strings.contains(&string) {
                strings.push(string);
            }
        }
    };
    let is_telling = |node: &Node| TELLING_KEYS.iter().any(|(key, _)| *key == node.key());
    let telling: Vec<_> = copies.iter().flat_map(|copy| body(copy)).filter(is_telling).collect();
    for (key, most) in TELLING_KEYS {
        add(&mut telling.iter().filter(|node| node.key() == key).cloned(), most, MOST_COLUMNS);
    }
    for copy in copies.iter().filter(|copy| !copy.manifest.identity.is("", "Secret")) {
        let written = copy.effects.iter().filter(|(id, _)| !analysis.settings.rule(**id).is_built_in());
        for path in written
            .filter_map(|(_, effect)| effect.erases.first())
            .filter(|path| **path != Path::of(&["metadata", "managedFields"]))
        {
            let inside: Vec<_> = copy.manifest.nodes_at(path).iter().flat_map(Node::descendants).take(100).collect();
            add(&mut inside.iter().cloned(), usize::from(!inside.iter().any(is_telling)), MOST_COLUMNS);
        }
    }
    add(&mut copies.iter().flat_map(|copy| body(copy)), 3, 3);
    add(
        &mut copies
            .iter()
            .filter_map(|copy| copy.manifest.node.find(&["metadata", "name"]).or(copy.manifest.node.get("kind"))),
        1,
        1,
    );
    strings
}
