//! An object beside the one that it replaces.

use driftlens_manifest::{Step, Value};

#[derive(Clone, Copy)]
pub(super) struct Update<'a> {
    pub(super) object: &'a Value,
    /// What the request held.
    pub(super) sent: &'a Value,
    /// With its defaults. Null for a new object.
    pub(super) live: &'a Value,
    /// Live as it was given.
    pub(super) pasted: &'a Value,
}

impl Update<'_> {
    /// Whether live is as the API server printed it. Whoever trims a manifest takes the uid out first.
    pub(super) fn is_live_whole(self) -> bool {
        self.pasted["metadata"].get("uid").is_some()
    }

    /// Whether a field surely changes. Where a trimmed paste lacks it, it may have had the new value all along.
    pub(super) fn changes(self, path: &[Step]) -> bool {
        let [new, live, pasted] =
            [self.object, self.live, self.pasted].map(|side| side.at(path).unwrap_or(&Value::Null));
        new != live && new != pasted && (!pasted.is_null() || self.is_live_whole())
    }
}
