//! Settles desired or live for the manifests that do not say, by what the other pieces hold.

use driftlens_manifest::Value;
use driftlens_model::Input;
use rustc_hash::{FxHashMap, FxHashSet};

use super::draft::{Draft, Open};
use crate::support::identity::Identity;

pub(super) const CANNOT_TELL: &str = "nothing tells desired from live";

fn resources_in(drafts: &[Draft], side: Input) -> FxHashSet<Identity> {
    drafts.iter().filter(|draft| draft.piece.input == Some(side)).flat_map(Draft::resources).collect()
}

pub(super) fn settle(drafts: &mut [Draft]) {
    let live = resources_in(drafts, Input::Live);
    let desired = resources_in(drafts, Input::Desired);
    let mut first_copies = FxHashMap::default();
    for index in 0..drafts.len() {
        let draft = &mut drafts[index];
        if draft.open == Open::Nothing || draft.piece.input.is_some() {
            continue;
        }
        let first_copy = draft.resources().find_map(|resource| first_copies.get(&resource).copied());
        if draft.resources().any(|resource| live.contains(&resource)) {
            draft.put(Input::Desired, "it has none of the fields that the cluster sets, and another copy is live");
        } else if draft.resources().any(|resource| desired.contains(&resource)) {
            draft.put(Input::Live, "another copy is desired");
        } else if let Some(first) = first_copy {
            guess_pair(drafts, first, index);
        } else {
            first_copies.extend(drafts[index].resources().map(|resource| (resource, index)));
        }
    }
    for draft in drafts.iter_mut().filter(|draft| draft.open == Open::Side && draft.piece.input.is_none()) {
        if draft.is_piece {
            draft.put(Input::Live, "rules can be tried on it there, and a piece cannot be synced");
        } else {
            draft.put(Input::Desired, "it has none of the fields that the cluster sets");
        }
    }
    let desired = resources_in(drafts, Input::Desired);
    for draft in drafts.iter_mut().filter(|draft| draft.open == Open::Definition) {
        if !draft.resources().any(|resource| desired.contains(&resource)) {
            draft.put(Input::Crds, "it defines a kind, and there is no other copy to compare it with");
        }
    }
}

/// The cluster adds to what it is given, so the larger of two copies is the likelier to be live.
fn guess_pair(drafts: &mut [Draft], first: usize, second: usize) {
    let size = |index: usize| drafts[index].objects.iter().map(Value::weight).map(u64::from).sum::<u64>();
    let is_first_live = match drafts[first].piece.input {
        Some(side) => side == Input::Live,
        None => size(first) > size(second),
    };
    let reason = if size(first) == size(second) { "the later copy" } else { "the larger copy" };
    let (live, desired) = if is_first_live { (first, second) } else { (second, first) };
    for (index, side) in [(live, Input::Live), (desired, Input::Desired)] {
        drafts[index].put(side, format!("{CANNOT_TELL}, so {reason} is taken for live"));
        drafts[index].piece.is_guess = true;
    }
}
