//! Equality and order. Shared parts are equal at a glance, so comparing costs only as much as two values differ.

use std::{cmp::Ordering, rc::Rc};

use super::{Map, Value, same_text};

impl Value {
    /// Whether the two are known to be equal without a look inside a collection.
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Map(left), Self::Map(right)) => Rc::ptr_eq(left, right),
            (Self::List(left), Self::List(right)) => Rc::ptr_eq(left, right),
            (Self::String(left), Self::String(right)) => same_text(left, right),
            (Self::Int(left), Self::Int(right)) => left == right,
            (Self::Float(left), Self::Float(right)) => left.to_bits() == right.to_bits(),
            (Self::Bool(left), Self::Bool(right)) => left == right,
            (Self::Null, Self::Null) => true,
            _ => false,
        }
    }

    /// The place of its kind in jq's order.
    fn rank(&self) -> u8 {
        match self {
            Self::Null => 0,
            Self::Bool(false) => 1,
            Self::Bool(true) => 2,
            Self::Int(_) | Self::Float(_) => 3,
            Self::String(_) => 4,
            Self::List(_) => 5,
            Self::Map(_) => 6,
        }
    }
}

/// As in jq, NaN is less than every number.
fn compare_numbers(left: f64, right: f64) -> Ordering {
    left.partial_cmp(&right).unwrap_or(right.is_nan().cmp(&left.is_nan()))
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.identity().is_some() && self.identity() == other.identity() {
            return Ordering::Equal;
        }
        match (self, other) {
            (Self::Int(left), Self::Int(right)) => left.cmp(right),
            (Self::Int(left), Self::Float(right)) => compare_numbers(*left as f64, *right),
            (Self::Float(left), Self::Int(right)) => compare_numbers(*left, *right as f64),
            (Self::Float(left), Self::Float(right)) => compare_numbers(*left, *right),
            (Self::String(left), Self::String(right)) => left.cmp(right),
            (Self::List(left), Self::List(right)) => left.iter().cmp(right.iter()),
            (Self::Map(left), Self::Map(right)) => {
                left.keys().cmp(right.keys()).then_with(|| left.values().cmp(right.values()))
            }
            _ => self.rank().cmp(&other.rank()),
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

fn same_entries(left: &Map, right: &Map) -> bool {
    left.0.len() == right.0.len()
        && left.keys().zip(right.keys()).all(|(left, right)| same_text(left, right))
        && left.values().eq(right.values())
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        if self.is(other) {
            return true;
        }
        match (self, other) {
            (Self::Map(left), Self::Map(right)) => left.weight == right.weight && same_entries(left, right),
            (Self::List(left), Self::List(right)) => left.weight == right.weight && left.members == right.members,
            (Self::Int(_) | Self::Float(_), _) => self.cmp(other).is_eq(),
            _ => false,
        }
    }
}

impl Eq for Value {}
