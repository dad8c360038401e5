//! The JSON data that a manifest stands for. Values are immutable and share structure, so a clone costs nothing.

mod change;
mod compare;
mod convert;
mod map;
mod path;
mod text;

use std::{ops::Index, rc::Rc};

pub(crate) use self::text::intern;
pub use self::{
    map::Map,
    path::{Path, Step},
    text::{Text, same_text},
};

/// How many collections may be nested in a text that is read.
pub const MAX_DEPTH: usize = 256;

/// A string weighs as much as one more node for each so many bytes.
const BYTES_PER_WEIGHT: usize = 16;

/// A JSON value. Values sort as in jq: null, false, true, numbers, strings, lists, maps.
#[derive(Clone, Debug, Default)]
pub enum Value {
    /// `null`, which is also what a lookup of something absent gives.
    #[default]
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any other number.
    Float(f64),
    /// A string.
    String(Text),
    /// A list.
    List(Rc<Measured<Vec<Value>>>),
    /// A map.
    Map(Rc<Measured<Map>>),
}

/// A collection that knows how large it would be with all shared parts written out.
#[derive(Debug)]
pub struct Measured<T> {
    members: T,
    weight: u32,
    depth: u32,
}

impl<T> std::ops::Deref for Measured<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.members
    }
}

impl Measured<Vec<Value>> {
    fn list(members: Vec<Value>) -> Self {
        let mut weight = 1_u32;
        let mut deepest = 0;
        for item in &members {
            weight = weight.saturating_add(item.weight());
            deepest = deepest.max(item.depth());
        }
        Self { members, weight, depth: deepest + 1 }
    }
}

impl Measured<Map> {
    fn map(members: Map) -> Self {
        let mut weight = 1_u32;
        let mut deepest = 0;
        for (key, value) in &members.0 {
            weight = weight.saturating_add(value.weight()).saturating_add((key.len() / BYTES_PER_WEIGHT) as u32);
            deepest = deepest.max(value.depth());
        }
        Self { members, weight, depth: deepest + 1 }
    }
}

const NULL: &Value = &Value::Null;

impl Value {
    /// A number. One with no fraction is whole, as it is after a trip through JSON.
    pub fn number(number: f64) -> Self {
        let exact = number.fract() == 0.0 && number.abs() < 2f64.powi(63);
        if exact { Self::Int(number as i64) } else { Self::Float(number) }
    }

    /// A map with no entries.
    pub fn empty_map() -> Self {
        Map::default().into()
    }

    /// The number of nodes, with a string counting once for every 16 bytes. It bounds the cost of a walk.
    pub fn weight(&self) -> u32 {
        match self {
            Self::String(text) => 1 + (text.len() / BYTES_PER_WEIGHT) as u32,
            Self::List(list) => list.weight,
            Self::Map(map) => map.weight,
            _ => 1,
        }
    }

    /// How many collections are nested here.
    pub fn depth(&self) -> u32 {
        match self {
            Self::List(list) => list.depth,
            Self::Map(map) => map.depth,
            _ => 0,
        }
    }

    /// The address of a collection, which two values share only if they are the very same one.
    pub fn identity(&self) -> Option<usize> {
        match self {
            Self::List(list) => Some(Rc::as_ptr(list) as usize),
            Self::Map(map) => Some(Rc::as_ptr(map) as usize),
            _ => None,
        }
    }

    /// Whether this is `null`.
    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// Whether this is neither a list nor a map.
    pub fn is_scalar(&self) -> bool {
        !matches!(self, Self::List(_) | Self::Map(_))
    }

    /// Whether this is a list or a map with something in it.
    pub fn has_members(&self) -> bool {
        !self.items().is_empty() || !self.entries().is_empty()
    }

    /// The string, if this is one.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    /// The string, or an empty one if this is something else.
    pub fn text(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    /// The boolean, if this is one.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(flag) = self { Some(*flag) } else { None }
    }

    /// The whole number, if this is one.
    pub fn as_i64(&self) -> Option<i64> {
        if let Self::Int(number) = self { Some(*number) } else { None }
    }

    /// The number, if this is one.
    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Int(number) => Some(*number as f64),
            Self::Float(number) => Some(*number),
            _ => None,
        }
    }

    /// The items, if this is a list.
    pub fn as_list(&self) -> Option<&[Self]> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    /// The items, or none if this is not a list.
    pub fn items(&self) -> &[Self] {
        self.as_list().unwrap_or_default()
    }

    /// The map, if this is one.
    pub fn as_map(&self) -> Option<&Map> {
        if let Self::Map(map) = self { Some(map) } else { None }
    }

    /// The entries in the order of their keys, or none if this is not a map.
    pub fn entries(&self) -> &[(Text, Self)] {
        self.as_map().map_or(&[], |map| &map.0)
    }

    /// A copy of the map to change, or an empty one if this is not a map.
    pub fn to_map(&self) -> Map {
        // The room is for the entry that most callers add.
        let mut entries = Vec::with_capacity(self.entries().len() + 1);
        entries.extend_from_slice(self.entries());
        Map(entries)
    }

    /// The value under a key. Unlike indexing, this tells `null` from absent.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.as_map()?.get(key)
    }

    /// What kind of value this is, with its article, for a message.
    pub fn description(&self) -> &'static str {
        match self {
            Self::Null => "empty",
            Self::Bool(_) => "a boolean",
            Self::Int(_) | Self::Float(_) => "a number",
            Self::String(_) => "a string",
            Self::List(_) => "a list",
            Self::Map(_) => "a map",
        }
    }
}

impl Index<&str> for Value {
    type Output = Self;

    fn index(&self, key: &str) -> &Self {
        self.get(key).unwrap_or(NULL)
    }
}
