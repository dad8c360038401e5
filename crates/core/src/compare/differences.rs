//! The places where two objects differ, with list items matched by their key.

use driftlens_kube::LAST_APPLIED;
use driftlens_manifest::{Path, Step, Value};

use crate::route::{Hop, ItemKey, Route};

/// Lists up to this length are matched by key, which costs their length squared.
const LONGEST_KEYED_LIST: usize = 128;

pub(crate) const MOST_DIFFERENCES: usize = 500;

/// What changes with every write, and is never shown.
pub(crate) const BOOKKEEPING: [&[&str]; 4] = [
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

impl Change {
    /// Whether one of the two lies at or inside the other.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        let is_within = |inner: &Self, outer: &Self| !outer.is_order && inner.route.0.starts_with(&outer.route.0);
        self.is_at(other) || is_within(self, other) || is_within(other, self)
    }

    pub(crate) fn is_at(&self, other: &Self) -> bool {
        self.route == other.route && self.is_order == other.is_order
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
    let mut changes = Vec::new();
    if old != new {
        compare(Some(&shown(old)), Some(&shown(new)), &mut Vec::new(), &mut changes);
    }
    changes
}

fn hops(items: &[Value]) -> Option<Vec<Hop>> {
    let hop = |index| ItemKey::of(items, index).filter(|key| !key.is_own_value()).map(Hop::Item);
    (items.len() <= LONGEST_KEYED_LIST).then(|| (0..items.len()).map(hop).collect()).flatten()
}

fn compare(old: Option<&Value>, new: Option<&Value>, route: &mut Vec<Hop>, changes: &mut Vec<Change>) {
    if old == new || changes.len() >= MOST_DIFFERENCES {
        return;
    }
    let whole = |route: &[Hop], is_order| Change {
        route: Route(route.to_vec()),
        old: old.cloned(),
        new: new.cloned(),
        is_order,
    };
    let by_position = |items: &[Value]| (0..items.len()).map(|index| Hop::Step(Step::Index(index))).collect::<Vec<_>>();
    let pairs: Vec<(Hop, Option<&Value>, Option<&Value>)> = match (old, new) {
        (Some(old @ Value::Map(_)), Some(new @ Value::Map(_))) => {
            let only_new = new.entries().iter().filter(|(key, _)| old.get(key).is_none());
            let mut keys: Vec<_> = old.entries().iter().filter(|(key, member)| new.get(key) != Some(member)).collect();
            keys.extend(only_new);
            keys.sort_by(|left, right| left.0.cmp(&right.0));
            keys.into_iter().map(|(key, _)| (Hop::Step(Step::Key(key.clone())), old.get(key), new.get(key))).collect()
        }
        (Some(Value::List(old)), Some(Value::List(new))) if !old.iter().chain(new.iter()).any(Value::is_scalar) => {
            let keyed = hops(old).zip(hops(new));
            // One item whose key was edited reads better as that edit than as one item gone and another come.
            let is_rename = |(old, new): &(Vec<Hop>, Vec<Hop>)| old.len() == 1 && new.len() == 1 && old != new;
            let Some((old_hops, new_hops)) = keyed.filter(|keyed| !is_rename(keyed)) else {
                let longer = by_position(if old.len() > new.len() { old } else { new });
                return descend(
                    longer.into_iter().enumerate().map(|(at, hop)| (hop, old.get(at), new.get(at))).collect(),
                    route,
                    changes,
                );
            };
            if !old_hops
                .iter()
                .filter(|hop| new_hops.contains(hop))
                .eq(new_hops.iter().filter(|hop| old_hops.contains(hop)))
            {
                changes.push(whole(route, true));
            }
            let find = |hops: &[Hop], hop: &Hop| hops.iter().position(|other| other == hop);
            let all = old_hops.iter().chain(new_hops.iter().filter(|hop| !old_hops.contains(hop)));
            all.map(|hop| {
                (hop.clone(), find(&old_hops, hop).map(|at| &old[at]), find(&new_hops, hop).map(|at| &new[at]))
            })
            .collect()
        }
        _ => return changes.push(whole(route, false)),
    };
    descend(pairs, route, changes);
}

fn descend(pairs: Vec<(Hop, Option<&Value>, Option<&Value>)>, route: &mut Vec<Hop>, changes: &mut Vec<Change>) {
    for (hop, old, new) in pairs {
        route.push(hop);
        compare(old, new, route, changes);
        route.pop();
    }
}

impl Route {
    /// The steps that it can take in a document, and whether those are all of it.
    pub(crate) fn walk(&self, document: &Value) -> (Path, bool) {
        let (mut path, mut value) = (Path::default(), document);
        for hop in &self.0 {
            let step = match hop {
                Hop::Step(step) => Some(step.clone()),
                Hop::Item(key) => value.items().iter().position(|item| key.picks(item)).map(Step::Index),
                _ => None,
            };
            let Some((member, step)) = step.and_then(|step| Some((value.step(&step)?, step))) else {
                return (path, false);
            };
            path.0.push(step);
            value = member;
        }
        (path, true)
    }

    /// The node at its end, if the document has one.
    pub(crate) fn find<'a>(&self, document: &'a Value) -> Option<&'a Value> {
        let (path, is_whole) = self.walk(document);
        document.at(&path).filter(|_| is_whole)
    }

    /// For people, such as `spec.containers[app].image`.
    pub(crate) fn label(&self) -> String {
        let piece = |hop: &Hop| match hop {
            Hop::Step(Step::Key(key)) if key.contains(['.', '[', ' ']) || key.is_empty() => format!("[\"{key}\"]"),
            Hop::Step(Step::Key(key)) => format!(".{key}"),
            Hop::Step(Step::Index(index)) => format!("[{index}]"),
            Hop::Item(key) => format!("[{}]", key.label()),
            _ => "[]".into(),
        };
        self.0.iter().map(piece).collect::<String>().trim_start_matches('.').into()
    }
}
