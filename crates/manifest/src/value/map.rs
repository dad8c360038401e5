//! The entries of a map.

use super::{Text, Value, intern, same_text};

/// Up to here, looking at each key's length is quicker than a binary search, which compares their bytes.
const MOST_SCANNED: usize = 32;

/// Entries in the order of their keys, which is how Go writes a map and how gojq walks one.
#[derive(Clone, Debug, Default)]
pub struct Map(pub(crate) Vec<(Text, Value)>);

impl Map {
    /// The entries must be in the order of their keys, with no key twice.
    pub(crate) fn from_sorted(entries: Vec<(Text, Value)>) -> Self {
        Self(entries)
    }

    /// Of two entries with one key, the later wins.
    pub(crate) fn sorted(mut entries: Vec<(Text, Value)>) -> Self {
        if !entries.is_sorted_by(|left, right| left.0 < right.0) {
            entries.reverse();
            entries.sort_by(|left, right| left.0.cmp(&right.0));
            entries.dedup_by(|later, first| later.0 == first.0);
        }
        Self(entries)
    }

    fn search(&self, key: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(own, _)| (**own).cmp(key))
    }

    /// How many keys come before this one, if it is there.
    pub fn position(&self, key: &str) -> Option<usize> {
        if self.0.len() > MOST_SCANNED {
            return self.search(key).ok();
        }
        self.0.iter().position(|(own, _)| same_text(own, key))
    }

    /// The value under a key.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.position(key).map(|at| &self.0[at].1)
    }

    /// Sets a key. This moves the entries after it, so a large map is better collected from an iterator.
    pub fn insert(&mut self, key: impl AsRef<str>, value: Value) {
        match self.search(key.as_ref()) {
            Ok(at) => self.0[at].1 = value,
            Err(at) => self.0.insert(at, (intern(key.as_ref()), value)),
        }
    }

    /// Takes a key out.
    pub fn remove(&mut self, key: &str) -> Option<Value> {
        self.position(key).map(|at| self.0.remove(at).1)
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The keys, in order.
    pub fn keys(&self) -> impl Iterator<Item = &Text> {
        self.0.iter().map(|(key, _)| key)
    }

    /// The values, in the order of their keys.
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.0.iter().map(|(_, value)| value)
    }
}

/// Of two entries with one key, the later wins.
impl<K: Into<Text>> FromIterator<(K, Value)> for Map {
    fn from_iter<I: IntoIterator<Item = (K, Value)>>(entries: I) -> Self {
        Self::sorted(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }
}
