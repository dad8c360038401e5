//! Which entries of a Secret are its data. The rest of it is kept, whatever slips it has.

use super::{
    objects::Object,
    signs::{is_data_key, is_secret_kind, is_secret_type},
};
use crate::{
    outline::{EntryId, Outline},
    text::is_near,
};

/// The keys of a Secret that hold nothing secret, in lower case.
const OPEN_KEYS: [&str; 5] = ["apiversion", "kind", "metadata", "type", "immutable"];

/// The keys of `metadata`, in lower case.
const METADATA_KEYS: [&str; 15] = [
    "name",
    "namespace",
    "labels",
    "annotations",
    "generatename",
    "uid",
    "resourceversion",
    "generation",
    "creationtimestamp",
    "deletiontimestamp",
    "deletiongraceperiodseconds",
    "finalizers",
    "ownerreferences",
    "managedfields",
    "selflink",
];

/// A value of a Secret, or a collection of them.
#[derive(Clone, Copy)]
pub(super) struct Data {
    pub(super) id: EntryId,
    pub(super) is_base64: bool,
}

impl Object<'_, '_> {
    /// The entries that hold this Secret's values.
    pub(super) fn data(&self) -> Vec<Data> {
        let mut data = Vec::new();
        // The section that the last member was in, if it was one of data.
        let mut section = None;
        for &id in &self.members {
            let label = self.label(id);
            let is_open = OPEN_KEYS.iter().any(|key| is_near(&label, key) || label.starts_with(key));
            let holds_entries = self.outline.has_children(id) && !self.outline.entries[id].key.is_empty();
            if is_open {
                section = None;
            } else if is_data_key(&label) || (holds_entries && !is_metadata_key(&label)) {
                section = Some(is_near(&label, "data"));
            }
            match section {
                Some(is_base64) => data.push(Data { id, is_base64 }),
                None => data.extend(self.displaced_data(id)),
            }
        }
        data
    }

    /// The data sections that a slip has moved below a member such as `metadata`.
    fn displaced_data(&self, member: EntryId) -> impl Iterator<Item = Data> {
        let is_kind = |id: EntryId| self.outline.key(id) == "kind" && !is_secret_kind(&self.outline.word(id));
        let is_other_resource = self.outline.children(member).any(is_kind);
        let inside = if is_other_resource { 0..0 } else { self.outline.subtree(member) };
        inside.filter_map(|id| {
            let key = self.outline.key(id);
            // managedFields has keys such as `f:data`.
            let is_data = is_data_key(&self.label(id)) && !key.starts_with("f:");
            (is_data && self.outline.has_children(id)).then(|| Data { id, is_base64: is_near(&key, "data") })
        })
    }
}

/// A key of `metadata`, or of a label or an annotation.
fn is_metadata_key(key: &str) -> bool {
    key.contains('.') || METADATA_KEYS.iter().any(|known| is_near(key, known))
}

/// Whether an entry among a Secret's data is one of its other fields, which a slip has moved there.
pub(super) fn is_displaced_field(outline: &Outline<'_>, id: EntryId) -> bool {
    match &*outline.key(id) {
        "apiVersion" => outline.word(id) == "v1",
        "kind" => outline.word(id) == "Secret",
        "type" => is_secret_type(&outline.word(id)),
        "metadata" => outline.children(id).any(|child| outline.key(child) == "name"),
        _ => false,
    }
}
