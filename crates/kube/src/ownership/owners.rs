//! Who owns a given field. This needs no schema.

use std::collections::BTreeMap;

use driftlens_manifest::{Node, Step, Value};

use super::unique;
use crate::field_set::{ITSELF, PathElement, managed_fields, matching};

/// An index of one object's `managedFields`, for many questions. An answer costs no more than its own length.
pub struct Owners<'a> {
    object: &'a Value,
    root: OwnedNode,
}

/// A node of the fields of all entries together. Entries are known by their positions in `managedFields`.
#[derive(Default)]
struct OwnedNode {
    /// The entries that own it, or something in it.
    entries: Vec<usize>,
    /// Those that list nothing in it, and so own all of it.
    whole: Vec<usize>,
    children: BTreeMap<PathElement, OwnedNode>,
}

fn lists_nothing(fields: &Value) -> bool {
    fields.entries().iter().all(|(key, _)| &**key == ITSELF)
}

impl OwnedNode {
    fn add(&mut self, entry: usize, fields: &Value) {
        self.entries.push(entry);
        if lists_nothing(fields) {
            self.whole.push(entry);
        }
        for (key, below) in fields.entries() {
            if let Some(element) = PathElement::read(key) {
                self.children.entry(element).or_default().add(entry, below);
            }
        }
    }
}

/// What lies below the step from a collection to one of its members.
fn below<'n>(nodes: &[&'n OwnedNode], step: &Step, member: &Value) -> Vec<&'n OwnedNode> {
    nodes.iter().flat_map(|node| matching(&node.children, step, member)).collect()
}

impl<'a> Owners<'a> {
    /// Reads an object's `managedFields`.
    pub fn new(object: &'a Value) -> Self {
        let mut root = OwnedNode::default();
        for (position, entry) in managed_fields(object).iter().enumerate() {
            if !lists_nothing(&entry["fieldsV1"]) {
                root.add(position, &entry["fieldsV1"]);
            }
        }
        Self { object, root }
    }

    /// The managers that own a node of the object, something in it, or all of a node above it.
    pub fn of(&self, path: &[Step]) -> Vec<&'a str> {
        let mut entries = Vec::new();
        let mut nodes = vec![&self.root];
        let mut value = self.object;
        for step in path {
            entries.extend(nodes.iter().flat_map(|node| &node.whole));
            value = value.step(step).unwrap_or(&Value::Null);
            nodes = below(&nodes, step, value);
        }
        entries.extend(nodes.iter().flat_map(|node| &node.entries));
        self.managers(entries)
    }

    /// Each owned field of the object's document with its managers, in the order of the text. A field that is owned
    /// whole is listed once, and stands for all below it.
    pub fn fields(&self, root: &Node) -> Vec<(Node, Vec<&'a str>)> {
        let mut found = Vec::new();
        self.find_fields(root, &[&self.root], &mut found);
        found
    }

    fn find_fields(&self, collection: &Node, nodes: &[&OwnedNode], found: &mut Vec<(Node, Vec<&'a str>)>) {
        for member in collection.members() {
            let Some(step) = member.step() else { continue };
            let nodes = below(nodes, &step, member.value());
            if nodes.iter().any(|node| !node.children.is_empty()) {
                self.find_fields(&member, &nodes, found);
            } else if !nodes.is_empty() {
                found.push((member, self.managers(nodes.iter().flat_map(|node| &node.entries).copied().collect())));
            }
        }
    }

    /// In the order of `managedFields`, each once.
    fn managers(&self, mut entries: Vec<usize>) -> Vec<&'a str> {
        let all = managed_fields(self.object);
        entries.sort_unstable();
        unique(entries.into_iter().map(|entry| all[entry]["manager"].text()))
    }
}

/// [`Owners::of`] without the index.
pub(super) fn search<'a>(object: &'a Value, path: &[Step]) -> Vec<&'a str> {
    let is_owner = |entry: &&Value| !lists_nothing(&entry["fieldsV1"]) && covers(&entry["fieldsV1"], object, path);
    unique(managed_fields(object).iter().filter(is_owner).map(|entry| entry["manager"].text()))
}

fn covers(fields: &Value, value: &Value, path: &[Step]) -> bool {
    let Some((step, deeper)) = path.split_first() else { return true };
    let member = value.step(step).unwrap_or(&Value::Null);
    let names_member = |key: &str| PathElement::read(key).is_some_and(|element| element.names(member));
    let below = match step {
        Step::Key(name) => fields.get(&format!("f:{name}")),
        Step::Index(_) => fields.entries().iter().find(|(key, _)| names_member(key)).map(|(_, below)| below),
    };
    match below {
        Some(below) => covers(below, member, deeper),
        None => lists_nothing(fields),
    }
}
