//! The fields that the API server drops since their feature gate is off, from `data/gates.txt`.
//!
//! A live object with one of a gate's fields shows that the gate is on, and then they all stay.

use std::{collections::BTreeSet, sync::LazyLock};

use driftlens_manifest::{Path, Step, Value};

const TABLE: &str = include_str!("../../data/gates.txt");

static GATES: LazyLock<Vec<Gate>> =
    LazyLock::new(|| TABLE.lines().filter(|line| !line.starts_with('#')).filter_map(Gate::parse).collect());

/// One line of the table.
struct Gate {
    kind: &'static str,
    fields: Vec<&'static str>,
}

impl Gate {
    fn parse(line: &'static str) -> Option<Self> {
        let mut words = line.split_whitespace().skip(1);
        Some(Self { kind: words.next()?, fields: words.collect() })
    }

    /// What the gate takes out of a value while it is off.
    fn dropped_from(&self, value: &Value) -> Vec<Path> {
        let mut dropped = Vec::new();
        for field in &self.fields {
            for mut path in find(value, field.trim_end_matches(['^', '?'])) {
                let holder = value.at(&path[..path.len() - 1]);
                let is_alone = holder.is_some_and(|holder| holder.entries().len() == 1);
                if field.ends_with('^') || (field.ends_with('?') && is_alone) {
                    path.0.pop();
                }
                dropped.push(path);
            }
        }
        dropped
    }
}

/// Where a value has a field such as `ports[].name`.
fn find(value: &Value, dotted: &str) -> Vec<Path> {
    let (first, rest) = dotted.split_once('.').unwrap_or((dotted, ""));
    let key = first.trim_end_matches("[]");
    let Some(member) = value.get(key) else { return Vec::new() };
    let found = if rest.is_empty() {
        vec![Path::default()]
    } else if first == key {
        find(member, rest)
    } else {
        member.members().flat_map(|(index, item)| below(&index, find(item, rest))).collect()
    };
    below(&key.into(), found)
}

fn below(step: &Step, mut paths: Vec<Path>) -> Vec<Path> {
    for path in &mut paths {
        path.0.insert(0, step.clone());
    }
    paths
}

fn without_gated(value: &Value, live: &Value, kind: &str) -> Value {
    let closed = GATES.iter().filter(|gate| gate.kind == kind && gate.dropped_from(live).is_empty());
    let dropped: Vec<_> = closed.flat_map(|gate| gate.dropped_from(value)).collect();
    if dropped.is_empty() { value.clone() } else { value.without_paths(&Path::outermost(dropped)) }
}

/// An object without the gated fields of its kind.
pub(super) fn object(object: &Value, live: &Value) -> Value {
    without_gated(object, live, object["kind"].text())
}

/// A pod's spec without its gated fields. A volume that is dropped takes its mounts with it.
pub(super) fn pod(spec: &Value, live: &Value) -> Value {
    let kept = without_gated(spec, live, "pod");
    if kept["volumes"].items().len() == spec["volumes"].items().len() {
        return kept;
    }
    let [before, after] = [spec, &kept]
        .map(|spec| BTreeSet::from_iter(spec["volumes"].items().iter().map(|volume| volume["name"].text())));
    let is_dropped = |name: &str| before.contains(name) && !after.contains(name);
    let lists = ["containers[].volumeMounts", "initContainers[].volumeMounts", "volumes"];
    let mut dropped = Vec::new();
    for path in lists.into_iter().flat_map(|list| find(&kept, list)) {
        let list = kept.at(&path).unwrap_or(&Value::Null);
        let items = list.members().filter(|(_, item)| is_dropped(item["name"].text()));
        let items: Vec<_> = items.map(|(index, _)| path.join(index)).collect();
        dropped.extend(if items.len() == list.items().len() { vec![path] } else { items });
    }
    kept.without_paths(&Path::outermost(dropped))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::{Catalog, built_in_kinds, named};

    #[test]
    fn every_gate_names_fields_that_exist() {
        for gate in &*GATES {
            let kinds = built_in_kinds().filter(|(_, kind)| *kind == gate.kind);
            let root = kinds.max().map_or(named("core/v1/PodSpec").unwrap(), |(api_version, kind)| {
                let object = Value::from_iter([("apiVersion", api_version.into()), ("kind", kind.into())]);
                Catalog::default().kind(&object, &Value::Null).root.clone()
            });
            for field in &gate.fields {
                field.trim_end_matches(['^', '?']).split('.').fold(root.clone(), |outer, step| {
                    let key = step.trim_end_matches("[]");
                    assert!(outer.field(key).is_some(), "{} {field}", gate.kind);
                    if key == step { outer.member(key) } else { outer.member(key).item() }
                });
            }
        }
    }
}
