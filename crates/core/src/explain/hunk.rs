//! Turns the lines of one hunk into two documents, with [`HIDDEN`] for each key above them that the hunk does not show.
//!
//! Argo CD and kubectl print YAML alike: keys sorted, two spaces to a level, and a list level with its key. So a line's
//! indentation says how many keys stand above it.

use std::collections::BTreeMap;

use driftlens_kube::LAST_APPLIED;
use driftlens_manifest::{MAX_DEPTH, Step, Value, parse_value};

use crate::{
    read::printed::{
        diff_text::{Hunk, Sign},
        lines::{Line, joined},
    },
    support::placement::HIDDEN,
};

/// What a hunk shows of the two objects.
pub(super) struct Excerpts {
    pub(super) live: Value,
    pub(super) desired: Value,
}

/// Whether a line is a last-applied copy, or part of managedFields.
pub(super) fn is_bookkeeping(line: &Line) -> bool {
    let content = line.text.trim_start();
    ["{\"apiVersion\":", "f:", "k:{", "v:\"", ".: {}"].iter().any(|start| content.starts_with(start))
}

/// Nothing, where the changed lines are part of a long string, or no YAML.
pub(super) fn excerpts(hunk: &Hunk) -> Option<Excerpts> {
    let mut lines =
        Vec::from_iter(hunk.lines.iter().filter(|(sign, line)| *sign == Sign::Same || !is_bookkeeping(line)));
    let first_member = lines.iter().position(|(_, line)| starts_member(line))?;
    if lines.drain(..first_member).any(|(sign, _)| *sign != Sign::Same) {
        return None;
    }
    let side =
        |other: Sign| Vec::from_iter(lines.iter().filter(|(sign, _)| *sign != other).map(|(_, line)| line.clone()));
    let live = side(Sign::Desired);
    let desired = side(Sign::Live);
    let deeper = [&live, &desired].into_iter().max_by_key(|lines| lines.first().map(hidden_levels))?;
    let above = hidden_lines(deeper, &[&live, &desired])?;
    let parse = |lines: &[Line]| {
        let document = parse_value(&(above.clone() + &joined(lines))).ok()?;
        Some(document.without(&["metadata", "annotations", LAST_APPLIED]))
    };
    let live = parse(&live)?;
    let desired = parse(&desired)?;
    Some(Excerpts { live: aligned(&live, &desired), desired: aligned(&desired, &live) })
}

fn has_dash(line: &Line) -> bool {
    line.text.trim_start().starts_with("- ")
}

fn starts_member(line: &Line) -> bool {
    let first_word = line.text.split_whitespace().next().unwrap_or_default();
    has_dash(line) || (first_word.ends_with(':') && !first_word.starts_with('{'))
}

fn hidden_levels(first: &Line) -> usize {
    first.indentation() / 2 + usize::from(has_dash(first))
}

/// The lines that must stand above `lines`. A dash further down shows that a hidden key holds a list.
fn hidden_lines(lines: &[Line], sides: &[&[Line]]) -> Option<String> {
    let first = lines.first()?;
    if hidden_levels(first) > MAX_DEPTH / 4 {
        return None;
    }
    let mut text = String::new();
    for column in (0..hidden_levels(first)).map(|level| level * 2) {
        let margin = " ".repeat(column);
        text += &format!("{margin}{HIDDEN}:\n");
        let has_item = |side: &&[Line]| {
            side.iter()
                .find(|line| line.indentation() <= column)
                .is_some_and(|line| line.indentation() == column && has_dash(line))
        };
        if first.indentation() > column && sides.iter().any(has_item) {
            text += &format!("{margin}-\n");
        }
    }
    Some(text)
}

/// A side with no lines below a hidden key has null there. It gets an empty map or list, as the other side has.
fn aligned(own: &Value, other: &Value) -> Value {
    match (own, other) {
        (Value::Null | Value::Map(_), Value::Map(_)) => {
            let own = if own.is_null() { Value::empty_map() } else { own.clone() };
            match other.get(HIDDEN) {
                Some(below) => own.with(&[HIDDEN], aligned(&own[HIDDEN], below)),
                None => own,
            }
        }
        (Value::Null, Value::List(_)) => Value::from(Vec::new()),
        (Value::List(items), Value::List(others)) if !items.is_empty() && !others.is_empty() => {
            own.with_at(&[Step::Index(0)], aligned(&items[0], &others[0]))
        }
        _ => own.clone(),
    }
}

impl Excerpts {
    /// One document with all that either side shows, for the schema to place.
    pub(super) fn merged(&self) -> Value {
        merge(&self.live, &self.desired)
    }

    /// Without the list items that both sides have. An item that the hunk cuts off has no key, and would have the
    /// others matched by their position.
    pub(super) fn without_shared_items(&self) -> Self {
        Self { live: own_part(&self.live, &self.desired), desired: own_part(&self.desired, &self.live) }
    }
}

pub(super) fn merge(left: &Value, right: &Value) -> Value {
    match (left, right) {
        (Value::Map(_), Value::Map(_)) => {
            let mut members = BTreeMap::from_iter(left.entries().iter().cloned());
            members.extend(right.entries().iter().map(|(key, member)| (key.clone(), merge(&left[&**key], member))));
            Value::from_iter(members)
        }
        (Value::List(_), Value::List(_)) => match (left.items(), right.items()) {
            ([first, lefts @ ..], [other, rights @ ..]) => {
                [merge(first, other)].into_iter().chain(lefts.iter().chain(rights).cloned()).collect()
            }
            (lefts, rights) => lefts.iter().chain(rights).cloned().collect(),
        },
        (Value::Null, _) => right.clone(),
        _ => left.clone(),
    }
}

fn own_part(own: &Value, other: &Value) -> Value {
    match (own, other) {
        (Value::Map(_), Value::Map(_)) => {
            own.entries().iter().map(|(key, member)| (key.clone(), own_part(member, &other[&**key]))).collect()
        }
        (Value::List(_), Value::List(_)) => match (&unshared(own, other)[..], &unshared(other, own)[..]) {
            // They differ in their order at most.
            ([], []) => own.clone(),
            ([only], [counterpart]) => Value::from(vec![own_part(only, counterpart)]),
            (items, _) => items.iter().cloned().collect(),
        },
        _ => own.clone(),
    }
}

fn unshared(own: &Value, other: &Value) -> Vec<Value> {
    let mut others = BTreeMap::<&Value, usize>::new();
    for item in other.items() {
        *others.entry(item).or_default() += 1;
    }
    let mut items = Vec::new();
    for item in own.items() {
        match others.get_mut(item) {
            Some(count) if *count > 0 => *count -= 1,
            _ => items.push(item.clone()),
        }
    }
    items
}
