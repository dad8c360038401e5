//! The places where two objects differ, with list items matched by their key.

use driftlens_kube::LAST_APPLIED;
use driftlens_manifest::{Step, Value};

use crate::support::route::{Hop, ItemKey, Route};

/// Lists up to this length are matched by key, which costs their length squared. Longer ones go by position.
const LONGEST_KEYED_LIST: usize = 128;

/// How many differences of one resource a report lists. The checks see all.
pub(crate) const LISTED_DIFFERENCES: usize = 500;

/// What changes with every write, and is never shown.
const BOOKKEEPING: [&[&str]; 4] = [
    &["metadata", "managedFields"],
    &["metadata", "resourceVersion"],
    &["metadata", "generation"],
    &["metadata", "annotations", LAST_APPLIED],
];

/// One place where two objects differ.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Change {
    pub(crate) route: Route,
    pub(crate) old: Option<Value>,
    pub(crate) new: Option<Value>,
    /// Whether it is a list whose shared items are in another order.
    pub(crate) is_order: bool,
}

/// Finds the changes that lie at, around or inside another. A change of order has nothing inside it.
pub(crate) struct ChangeIndex {
    /// Each change's hops, whether it is one of order, and its number. Sorted.
    entries: Vec<(Vec<Hop>, bool, usize)>,
}

impl ChangeIndex {
    pub(crate) fn new<'a>(numbered: impl Iterator<Item = (usize, &'a Change)>) -> Self {
        let mut entries =
            Vec::from_iter(numbered.map(|(number, change)| (change.route.0.clone(), change.is_order, number)));
        entries.sort();
        Self { entries }
    }

    fn from(&self, hops: &[Hop]) -> impl Iterator<Item = &(Vec<Hop>, bool, usize)> {
        self.entries[self.entries.partition_point(|(other, ..)| other[..] < *hops)..].iter()
    }

    pub(crate) fn first_overlapping(&self, change: &Change) -> Option<usize> {
        let hops = &change.route.0[..];
        let at = |depth: usize| self.from(&hops[..depth]).take_while(move |(other, ..)| other[..] == hops[..depth]);
        let around = (0..hops.len()).flat_map(at).filter(|(_, is_order, _)| !is_order);
        let inside = self
            .from(hops)
            .take_while(|(other, ..)| if change.is_order { other == hops } else { other.starts_with(hops) });
        around.chain(inside).map(|(.., number)| *number).min()
    }

    pub(crate) fn overlaps(&self, change: &Change) -> bool {
        self.first_overlapping(change).is_some()
    }
}

/// The object without its bookkeeping, and without the annotations if that was all they held.
pub(crate) fn shown(object: &Value) -> Value {
    let trimmed = BOOKKEEPING.iter().fold(object.clone(), |object, keys| object.without(keys));
    let had_copy = object["metadata"]["annotations"].get(LAST_APPLIED).is_some();
    if had_copy && trimmed["metadata"]["annotations"].entries().is_empty() {
        trimmed.without(&["metadata", "annotations"])
    } else {
        trimmed
    }
}

pub(crate) fn between(old: &Value, new: &Value) -> Vec<Change> {
    let mut walk = Walk::default();
    if old != new {
        walk.compare(Some(&shown(old)), Some(&shown(new)));
    }
    walk.changes
}

/// The key of each item, if all have one.
fn keys(list: &Value) -> Option<Vec<ItemKey>> {
    if list.items().len() > LONGEST_KEYED_LIST { None } else { ItemKey::all(list).iter().cloned().collect() }
}

#[derive(Default)]
struct Walk {
    route: Vec<Hop>,
    changes: Vec<Change>,
}

impl Walk {
    fn add(&mut self, old: Option<&Value>, new: Option<&Value>, is_order: bool) {
        self.changes.push(Change { route: Route(self.route.clone()), old: old.cloned(), new: new.cloned(), is_order });
    }

    fn compare(&mut self, old: Option<&Value>, new: Option<&Value>) {
        let holds_objects = |list: &Value| list.as_list().is_some_and(|items| !items.iter().any(Value::is_scalar));
        match (old, new) {
            (Some(old @ Value::Map(_)), Some(new @ Value::Map(_))) => self.compare_maps(old, new),
            (Some(old), Some(new)) if holds_objects(old) && holds_objects(new) => self.compare_lists(old, new),
            _ => self.add(old, new, false),
        }
    }

    fn descend(&mut self, hop: impl FnOnce() -> Hop, old: Option<&Value>, new: Option<&Value>) {
        if old != new {
            self.route.push(hop());
            self.compare(old, new);
            self.route.pop();
        }
    }

    fn compare_maps(&mut self, old: &Value, new: &Value) {
        let mut keys = Vec::from_iter(old.entries().iter().chain(new.entries()).map(|(key, _)| key));
        keys.sort();
        keys.dedup();
        for key in keys {
            self.descend(|| Hop::Step(Step::Key(key.clone())), old.get(key), new.get(key));
        }
    }

    fn compare_lists(&mut self, old: &Value, new: &Value) {
        // One item whose key was edited reads better as that edit than as one item gone and another come.
        let is_rename = |(old, new): &(Vec<ItemKey>, Vec<ItemKey>)| old.len() == 1 && new.len() == 1 && old != new;
        let Some((old_keys, new_keys)) = keys(old).zip(keys(new)).filter(|keys| !is_rename(keys)) else {
            for index in 0..old.items().len().max(new.items().len()) {
                self.descend(|| Hop::Step(Step::Index(index)), old.items().get(index), new.items().get(index));
            }
            return;
        };
        let shared_in_old = old_keys.iter().filter(|key| new_keys.contains(key));
        if !shared_in_old.eq(new_keys.iter().filter(|key| old_keys.contains(key))) {
            self.add(Some(old), Some(new), true);
        }
        for key in old_keys.iter().chain(new_keys.iter().filter(|key| !old_keys.contains(key))) {
            let position = |keys: &[ItemKey]| keys.iter().position(|other| other == key);
            let old_item = position(&old_keys).map(|at| &old.items()[at]);
            let new_item = position(&new_keys).map(|at| &new.items()[at]);
            self.descend(|| Hop::Item(key.clone()), old_item, new_item);
        }
    }
}
