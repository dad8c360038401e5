//! Strings worth looking for, for a table that was given none.

use driftlens_manifest::{Node, Path};

use crate::{
    erase::{ErasedApp, ErasedSide},
    support::words::unquoted,
};

const MOST_COLUMNS: usize = 6;
const LONGEST_STRING: usize = 72;
const SEARCHED_RESOURCES: usize = 8;
const SEARCHED_NODES: usize = 5_000;

/// The fields that say most about a resource, each with how many of them to take.
const TELLING_KEYS: [(&str, usize); 6] =
    [("replicas", 1), ("image", 3), ("weight", 1), ("host", 1), ("channel", 1), ("managementState", 2)];

fn as_string(node: &Node) -> Option<String> {
    if !node.value().is_scalar() || node.value().is_null() {
        return None;
    }
    let value = unquoted(node.value());
    let string = if node.key().is_empty() { value } else { format!("{}: {value}", node.key()) };
    let is_fit = (1..=LONGEST_STRING).contains(&string.len()) && !string.contains('\n') && string.trim() == string;
    is_fit.then_some(string)
}

/// Adds new strings from these nodes until there are `wanted`, or the table is full.
fn fill(strings: &mut Vec<String>, nodes: impl IntoIterator<Item = Node>, wanted: usize) {
    let mut candidates = nodes.into_iter().filter_map(|node| as_string(&node));
    while strings.len() < wanted.min(MOST_COLUMNS)
        && let Some(string) = candidates.next()
    {
        if !strings.contains(&string) {
            strings.push(string);
        }
    }
}

fn body(side: &ErasedSide<'_>) -> impl Iterator<Item = Node> + use<> {
    let is_body = |part: &Node| !matches!(part.key(), "apiVersion" | "kind" | "metadata" | "status");
    side.manifest.node.members().into_iter().filter(is_body).flat_map(|part| part.descendants()).take(SEARCHED_NODES)
}

fn is_telling(node: &Node) -> bool {
    TELLING_KEYS.iter().any(|(key, _)| *key == node.key())
}

/// Telling fields first, then something that each rule erases, then whatever the resource has.
pub(super) fn strings(erased: &ErasedApp) -> Vec<String> {
    let all = Vec::from_iter(erased.searched().take(SEARCHED_RESOURCES));
    // A Secret's values are left out, since a table gets copied and shared.
    let public = || all.iter().filter(|side| !side.resource.identity.is_secret());
    let mut strings = Vec::new();
    let telling = Vec::from_iter(public().flat_map(body).filter(is_telling));
    for (key, most) in TELLING_KEYS {
        let wanted = strings.len() + most;
        fill(&mut strings, telling.iter().filter(|node| node.key() == key).cloned(), wanted);
    }
    for side in public() {
        let written = side.erasure.effects.iter().filter(|(id, _)| !erased.app.settings.rule(**id).is_built_in());
        for path in written.filter_map(|(_, effect)| effect.erases.first()) {
            let inside = Vec::from_iter(side.manifest.nodes_at(path).iter().flat_map(Node::descendants).take(100));
            if *path != Path::of(&["metadata", "managedFields"]) && !inside.iter().any(is_telling) {
                let wanted = strings.len() + 1;
                fill(&mut strings, inside, wanted);
            }
        }
    }
    fill(&mut strings, public().flat_map(body), 3);
    let names =
        all.iter().filter_map(|side| side.manifest.node.find(&["metadata", "name"]).or(side.manifest.node.get("kind")));
    fill(&mut strings, names, 1);
    strings
}
