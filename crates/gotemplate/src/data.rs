//! How Go sees the data that a template runs on.

use std::collections::HashMap;

use driftlens_manifest::Value;

/// The option `missingkey`: what a field gives that its map does not have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MissingKey {
    /// No value, which prints as `<no value>`.
    #[default]
    Invalid,
    /// The zero value of the map's members.
    Zero,
    /// An error.
    Error,
}

/// The value as Go decodes it from JSON, with every number a float.
pub fn with_floats(value: &Value) -> Value {
    match value {
        Value::Int(number) => Value::Float(*number as f64),
        Value::List(items) => items.iter().map(with_floats).collect(),
        Value::Map(_) => value.entries().iter().map(|(key, member)| (key.clone(), with_floats(member))).collect(),
        other => other.clone(),
    }
}

/// Whether `if` takes the value as true.
pub fn is_true(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(flag) => *flag,
        Value::Int(_) | Value::Float(_) => value.as_f64() != Some(0.0),
        Value::String(text) => !text.is_empty(),
        Value::List(items) => !items.is_empty(),
        Value::Map(map) => !map.is_empty(),
    }
}

/// The maps that Go holds as `map[string]string`, where all others are `map[string]any`.
///
/// A map is known by its address, so an equal copy is not one of them.
#[derive(Debug, Default)]
pub struct StringMaps(HashMap<usize, Value>);

impl StringMaps {
    /// Adds a map, and keeps it alive so that no other gets its address.
    pub fn add(&mut self, map: &Value) {
        if let Some(address) = map.identity() {
            self.0.insert(address, map.clone());
        }
    }

    /// Whether this very map was added.
    pub fn has(&self, map: &Value) -> bool {
        map.identity().is_some_and(|address| self.0.contains_key(&address))
    }
}
