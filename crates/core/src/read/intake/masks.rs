//! The plus signs that Argo CD prints for a Secret's values.
//!
//! It masks Git's value, the live one and the last-applied one together: equal values get equally many signs. So the
//! two sides of one app can be compared, once each mask is a value. One masked side alone stays Unknown.

use driftlens_manifest::Value;
use driftlens_model::Input;

use super::draft::Draft;

/// Each mask, with a stand-in such as `redacted-1` in base64.
const STAND_INS: [(&str, &str); 3] =
    [("++++++++", "cmVkYWN0ZWQtMQ=="), ("++++++++++++", "cmVkYWN0ZWQtMg=="), ("++++++++++++++++", "cmVkYWN0ZWQtMw==")];

/// What stands before and after a value in YAML, in JSON, and in JSON inside a string.
const SURROUNDINGS: [(&str, &str); 3] = [(": ", "\n"), ("\"", "\""), ("\"", "\\\"")];

/// What [`Hint::because`](super::hint::Hint) has for manifests that were masked without the cluster's.
pub(super) const MASKED_ALONE: &str = "for another revision";

fn has_masked_secret(draft: &Draft) -> bool {
    let is_masked =
        |object: &Value| object["data"].entries().iter().any(|(_, value)| value.text().starts_with(STAND_INS[0].0));
    draft.objects.iter().any(|object| object["kind"].text() == "Secret" && is_masked(object))
}

/// Says whether there were masks on both sides, and so whether any were replaced.
pub(super) fn make_comparable(drafts: &mut [Draft]) -> bool {
    let is_masked = |side: Input| {
        drafts.iter().any(|draft| {
            draft.piece.input == Some(side) && has_masked_secret(draft) && !draft.piece.because.ends_with(MASKED_ALONE)
        })
    };
    if !is_masked(Input::Desired) || !is_masked(Input::Live) {
        return false;
    }
    for draft in drafts.iter_mut().filter(|draft| has_masked_secret(draft)) {
        for (mask, stand_in) in STAND_INS {
            for (before, after) in SURROUNDINGS {
                draft.text =
                    draft.text.replace(&format!("{before}{mask}{after}"), &format!("{before}{stand_in}{after}"));
            }
        }
    }
    true
}
