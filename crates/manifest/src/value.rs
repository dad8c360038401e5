//! The JSON data that a manifest stands for. Values are immutable and share structure, so a clone costs nothing.

use std::{cmp::Ordering, ops::Index, rc::Rc};

use crate::{Map, Text, text::same_text};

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

/// The weight and the depth of a collection, with one more member.
fn grown((weight, depth): (u32, u32), member: &Value) -> (u32, u32) {
    match member {
        Value::List(list) => (weight.saturating_add(list.weight), depth.max(list.depth + 1)),
        Value::Map(map) => (weight.saturating_add(map.weight), depth.max(map.depth + 1)),
        scalar => (weight.saturating_add(scalar.weight()), depth),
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
            Self::String(text) => 1 + (text.len() / 16) as u32,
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

    /// Whether the two are known to be equal without a look inside a collection.
    pub fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Map(left), Self::Map(right)) => Rc::ptr_eq(left, right),
            (Self::List(left), Self::List(right)) => Rc::ptr_eq(left, right),
            (Self::String(left), Self::String(right)) => same_text(left, right),
            (Self::Int(left), Self::Int(right)) => left == right,
            (Self::Float(left), Self::Float(right)) => left.to_bits() == right.to_bits(),
            (Self::Bool(left), Self::Bool(right)) => left == right,
            _ => self.is_null() && other.is_null(),
        }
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

    fn rank(&self) -> u8 {
        match self {
            Self::Null => 0,
            Self::Bool(flag) => 1 + u8::from(*flag),
            Self::Int(_) | Self::Float(_) => 3,
            Self::String(_) => 4,
            Self::List(_) => 5,
            Self::Map(_) => 6,
        }
    }
}

impl Index<&str> for Value {
    type Output = Self;

    fn index(&self, key: &str) -> &Self {
        self.get(key).unwrap_or(NULL)
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            _ if self.identity().is_some() && self.identity() == other.identity() => Ordering::Equal,
            (Self::Int(left), Self::Int(right)) => left.cmp(right),
            (Self::String(left), Self::String(right)) => left.cmp(right),
            (Self::List(left), Self::List(right)) => left.iter().cmp(right.iter()),
            (Self::Map(left), Self::Map(right)) => {
                left.keys().cmp(right.keys()).then_with(|| left.values().cmp(right.values()))
            }
            _ => match (self.as_f64(), other.as_f64()) {
                (Some(left), Some(right)) => left.partial_cmp(&right).unwrap_or(right.is_nan().cmp(&left.is_nan())),
                _ => self.rank().cmp(&other.rank()),
            },
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            _ if self.is(other) => true,
            (Self::Map(left), Self::Map(right)) => {
                let mut pairs = left.0.iter().zip(&right.0);
                (left.weight, left.0.len()) == (right.weight, right.0.len())
                    && pairs.all(|(left, right)| same_text(&left.0, &right.0) && left.1 == right.1)
            }
            (Self::List(left), Self::List(right)) => left.weight == right.weight && left.members == right.members,
            _ => self.as_f64().is_some() && self.cmp(other).is_eq(),
        }
    }
}

impl Eq for Value {}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Bool(flag)
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Int(number)
    }
}

impl From<usize> for Value {
    fn from(number: usize) -> Self {
        Self::Int(number as i64)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::String(text.into())
    }
}

impl From<Vec<Self>> for Value {
    fn from(members: Vec<Self>) -> Self {
        let mut size = (1, 1);
        for member in &members {
            size = grown(size, member);
        }
        Self::List(Rc::new(Measured { members, weight: size.0, depth: size.1 }))
    }
}

impl From<Map> for Value {
    fn from(members: Map) -> Self {
        let mut size = (1, 1);
        for (key, member) in &members.0 {
            size = grown(size, member);
            size.0 = size.0.saturating_add((key.len() / 16) as u32);
        }
        Self::Map(Rc::new(Measured { members, weight: size.0, depth: size.1 }))
    }
}

impl FromIterator<Self> for Value {
    fn from_iter<I: IntoIterator<Item = Self>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

impl<K: Into<Text>> FromIterator<(K, Self)> for Value {
    fn from_iter<I: IntoIterator<Item = (K, Self)>>(entries: I) -> Self {
        Map::from_iter(entries).into()
    }
}
