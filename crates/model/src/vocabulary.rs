//! What the pasted resources offer to the editor's completion: their kinds, names, managers and fields.
//!
//! `web/glue/editor/completion/vocabulary.ts` reads it as JSON.

use serde::{Deserialize, Serialize};

/// The words that a rule for the pasted resources can use. It holds no value of a Secret.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vocabulary {
    /// Each kind once, in the order of the paste.
    pub kinds: Vec<PastedKind>,
    /// Whether a limit left fields out. The innermost go first.
    pub incomplete: bool,
}

/// All pasted resources of one kind, taken together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastedKind {
    /// The API group, which is empty for the core group.
    pub group: String,
    /// The kind.
    pub kind: String,
    /// The resources' names.
    pub names: Vec<String>,
    /// Their namespaces.
    pub namespaces: Vec<String>,
    /// The managers in their managedFields.
    pub managers: Vec<String>,
    /// Every field that one of them has. A field comes after the one that holds it.
    pub fields: Vec<Field>,
}

/// An entry of a map or an item of a list, without its value.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Field {
    /// The index in [`PastedKind::fields`] of the field that holds this one, or none at the top of the resource.
    pub parent: Option<usize>,
    /// The way from there to this one.
    pub step: FieldStep,
}

/// The way from a map or a list to one of its members.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum FieldStep {
    /// A key of a map.
    Key(String),
    /// An item of a list.
    Item {
        /// Its position, from 0.
        index: usize,
        /// Its `name`, by which jq can select it.
        name: Option<String>,
    },
}
