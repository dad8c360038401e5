//! What to know about the sorted pieces as a whole: what is missing, and what Argo CD changed before it printed them.

use driftlens_manifest::Value;
use driftlens_model::Input;
use rustc_hash::FxHashMap;

use super::{draft::Draft, sides::CANNOT_TELL};
use crate::support::identity::Identity;

pub(super) fn about(drafts: &[Draft], has_masks: bool) -> Vec<String> {
    let of = |input: Input| drafts.iter().filter(move |draft| draft.piece.input == Some(input));
    let has = |input: Input| of(input).next().is_some();
    let objects = |input: Input| of(input).flat_map(|draft| &draft.objects);
    let is_compared = has(Input::Desired) && has(Input::Live);
    let mut notes = Vec::new();
    if drafts.iter().any(|draft| draft.piece.because.starts_with(CANNOT_TELL)) {
        notes.push(
            "Desired cannot be told from live: neither copy has a field that only the cluster sets, such as `uid`. \
             Check the guess, since the cause and the cure depend on it.",
        );
    }
    if has_repeats(objects(Input::Live)) {
        notes.push("Live has a resource twice. If one copy is Git's, move it to desired.");
    }
    if has(Input::Desired) && !has(Input::Live) {
        notes.push("Nothing was taken for live, so the manifests were not compared with the cluster.");
    } else if has(Input::Live) && !has(Input::Desired) {
        notes.push("Nothing was taken for desired, so the manifests were not compared with Git.");
    }
    if is_compared && !has(Input::Rules) {
        notes.push("There is no Application, so its rules and sync options are not known. Argo CD may hide more.");
    }
    if is_compared && drafts.iter().any(|draft| draft.is_piece && draft.piece.input.is_some()) {
        notes.push(
            "A piece of a manifest is compared as if it were all. What it leaves out can look like a difference.",
        );
    }
    if has_masks {
        notes.push(
            "Argo CD has masked the Secrets' values, and gives equal values equal masks. Stand-ins for the masks are \
             compared, which holds if both sides were printed together.",
        );
    }
    notes.into_iter().map(str::to_owned).collect()
}

/// Two copies that each have a `uid` are both the cluster's.
fn has_repeats<'a>(objects: impl Iterator<Item = &'a Value>) -> bool {
    let mut seen = FxHashMap::default();
    objects.filter(|object| !object["metadata"]["name"].text().is_empty()).any(|object| {
        let has_uid = object["metadata"].get("uid").is_some();
        seen.insert(Identity::of(object), has_uid).is_some_and(|other_has_uid| !(has_uid && other_has_uid))
    })
}
