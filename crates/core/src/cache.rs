//! A cache that forgets by use, not by size.

use rustc_hash::FxHashMap;
use std::hash::Hash;

/// Keeps what the current call and the one before it used.
pub(crate) struct Cache<K, V> {
    current: FxHashMap<K, V>,
    previous: FxHashMap<K, V>,
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self { current: FxHashMap::default(), previous: FxHashMap::default() }
    }
}

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    /// Starts the next call.
    pub(crate) fn turn(&mut self) {
        self.previous = std::mem::take(&mut self.current);
    }

    /// The value under a key, unless there is none that `is_valid`: then the one that `make` gives.
    pub(crate) fn valid_or(&mut self, key: K, is_valid: impl Fn(&V) -> bool, make: impl FnOnce() -> V) -> V {
        if let Some(value) = self.current.get(&key).filter(|value| is_valid(value)) {
            return value.clone();
        }
        let value = self.previous.remove(&key).filter(is_valid).unwrap_or_else(make);
        self.current.insert(key, value.clone());
        value
    }

    /// The value under a key, or the one that `make` gives.
    pub(crate) fn get_or(&mut self, key: K, make: impl FnOnce() -> V) -> V {
        self.valid_or(key, |_| true, make)
    }
}
