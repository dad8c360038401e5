//! The data of argocd-cm or argocd-cmd-params-cm, put together from several documents.

use std::collections::BTreeMap;

use driftlens_manifest::{Node, Value, parse_value};

use super::reader::text_of;
use crate::read::Problem;

/// Each key, with the node that holds its value.
pub(super) type KeyValues = BTreeMap<String, Node>;

pub(super) fn of_map(map: Option<Node>) -> KeyValues {
    let members = map.iter().flat_map(Node::members).filter(|member| !member.key().is_empty());
    members.map(|member| (member.key().to_owned(), member)).collect()
}

/// Whether a key of argocd-cm is of those that bear on a comparison.
pub(super) fn is_setting(key: &str) -> bool {
    key.starts_with("resource.") || key.starts_with("application.") || key == "installationID"
}

/// The same for argocd-cmd-params-cm.
pub(super) fn is_parameter(key: &str) -> bool {
    key.starts_with("controller.")
}

/// What a value says, whatever its comments, layout and quotes.
fn meaning(node: &Node) -> Value {
    text_of(node.value()).and_then(|text| parse_value(&text).ok()).unwrap_or_else(|| node.value().clone())
}

/// All documents' keys. Nothing tells in which order they are applied, so one that they set differently is left out.
pub(super) fn merge(documents: Vec<KeyValues>, problems: &mut Vec<Problem>) -> KeyValues {
    let mut merged = KeyValues::new();
    let mut disputed = Vec::new();
    for (key, second) in documents.into_iter().flatten() {
        if let Some(first) = merged.insert(key.clone(), second.clone())
            && (is_setting(&key) || is_parameter(&key))
            && meaning(&first) != meaning(&second)
        {
            disputed.push(key.clone());
            problems.push(Problem::ConflictingSetting { key, second });
        }
    }
    for key in disputed {
        merged.remove(&key);
    }
    merged
}
