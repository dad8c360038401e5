//! Finds the fields of an Application or an ApplicationSet that the API server refuses for their type.

use driftlens_manifest::Node;

use super::{Application, reader::Reader};
use crate::read::{
    Problem,
    outline::{APPLICATION, APPLICATION_SET, misfits},
};

/// Below these keys, a wrong type leaves the verdict as it is.
const BESIDE_THE_VERDICT: [&str; 8] =
    ["retry", "info", "revisionHistoryLimit", "source", "sources", "sourceHydrator", "labels", "finalizers"];

fn is_below(node: &Node, keys: &[&str]) -> bool {
    std::iter::successors(Some(node.clone()), Node::parent).any(|holder| keys.contains(&holder.key()))
}

/// Rules, durations, and options that are written as a map have findings of their own, with better advice.
fn is_checked_elsewhere(node: &Node) -> bool {
    let is_option = node.parent().is_some_and(|list| list.key() == "syncOptions");
    is_below(node, &["ignoreDifferences", "duration", "maxDuration"]) || (is_option && node.value().as_map().is_some())
}

pub(super) fn check_application(application: &Application, reader: &mut Reader) {
    for (key, part) in [("metadata", &application.metadata), ("spec", &application.spec)] {
        let Some(part) = part.as_ref().filter(|part| part.value().as_map().is_some()) else { continue };
        for (node, expected) in APPLICATION.with(|outline| misfits(part, &outline[key])) {
            if !is_checked_elsewhere(&node) {
                reader.is_incomplete |= !is_below(&node, &BESIDE_THE_VERDICT);
                reader.problems.push(Problem::WrongType { node, expected });
            }
        }
    }
}

/// Its templates are checked when Applications are made from them.
pub(super) fn check_set(spec: &Node, reader: &mut Reader) {
    for (node, expected) in APPLICATION_SET.with(|outline| misfits(spec, outline)) {
        reader.refuse(Problem::WrongType { node, expected });
    }
}
