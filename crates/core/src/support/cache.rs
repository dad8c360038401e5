//! A cache that forgets by use, not by size: it keeps what the current call and the one before it used.

use std::{
    cell::{Cell, RefCell},
    hash::{BuildHasher, Hash},
    rc::Rc,
};

use driftlens_manifest::Value;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// A quick stand-in for the hash of a whole input. Equal inputs must have equal fingerprints.
pub(crate) trait Fingerprint: PartialEq {
    fn fingerprint(&self) -> u64;
}

pub(crate) fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

impl Fingerprint for Value {
    fn fingerprint(&self) -> u64 {
        let names = ["name", "generateName", "namespace"].map(|key| self["metadata"][key].text());
        hash((self.weight(), self["kind"].text(), names))
    }
}

impl<T: Fingerprint> Fingerprint for Rc<T> {
    fn fingerprint(&self) -> u64 {
        T::fingerprint(self)
    }
}

/// A shared value that is equal only to itself. Holding it keeps its address from being used again.
pub(crate) struct ByAddress<T>(pub(crate) Rc<T>);

impl<T> PartialEq for ByAddress<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Fingerprint for ByAddress<T> {
    fn fingerprint(&self) -> u64 {
        hash(Rc::as_ptr(&self.0))
    }
}

/// How a cache is told where it is among the calls.
#[derive(Clone, Copy)]
pub(crate) enum CacheEvent {
    NextCall,
    /// Until `EndTrial`, nothing is added: the results for an edit that is only tried out are not worth their memory.
    StartTrial,
    EndTrial,
}

type Entries<K, V> = FxHashMap<u64, Vec<(K, V)>>;

pub(crate) struct Cache<K, V> {
    current: RefCell<Entries<K, V>>,
    previous: RefCell<Entries<K, V>>,
    is_in_trial: Cell<bool>,
    #[cfg(test)]
    pub(crate) misses: Cell<usize>,
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self {
            current: RefCell::default(),
            previous: RefCell::default(),
            is_in_trial: Cell::new(false),
            #[cfg(test)]
            misses: Cell::new(0),
        }
    }
}

impl<K: Fingerprint, V: Clone> Cache<K, V> {
    pub(crate) fn notify(&self, event: CacheEvent) {
        match event {
            CacheEvent::NextCall => drop(self.previous.replace(self.current.take())),
            CacheEvent::StartTrial => self.is_in_trial.set(true),
            CacheEvent::EndTrial => self.is_in_trial.set(false),
        }
    }

    pub(crate) fn get(&self, key: &K) -> Option<V> {
        let found = self.find(key);
        #[cfg(test)]
        self.misses.set(self.misses.get() + usize::from(found.is_none()));
        found
    }

    fn find(&self, key: &K) -> Option<V> {
        let fingerprint = key.fingerprint();
        let mut current = self.current.borrow_mut();
        if let Some((_, value)) = current.get(&fingerprint).into_iter().flatten().find(|(known, _)| known == key) {
            return Some(value.clone());
        }
        let mut previous = self.previous.borrow_mut();
        let entries = previous.get_mut(&fingerprint)?;
        let (known, value) = entries.swap_remove(entries.iter().position(|(known, _)| known == key)?);
        current.entry(fingerprint).or_default().push((known, value.clone()));
        Some(value)
    }

    pub(crate) fn insert(&self, key: K, value: V) {
        if !self.is_in_trial.get() {
            self.current.borrow_mut().entry(key.fingerprint()).or_default().push((key, value));
        }
    }

    /// The value under a key, or the one that `make` gives.
    pub(crate) fn get_or(&self, key: K, make: impl FnOnce(&K) -> V) -> V {
        if let Some(value) = self.get(&key) {
            return value;
        }
        let value = make(&key);
        self.insert(key, value.clone());
        value
    }
}
