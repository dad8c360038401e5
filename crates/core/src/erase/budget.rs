//! How many steps jq may take.
//!
//! A run's limit depends on its own document alone. A whole stage is bounded too, in a way that depends neither on the
//! order of the resources nor on what is cached: once its long runs add up to [`STEPS_PER_STAGE`], it is done again
//! with the short limit for all. A run within the short limit, as nearly all are, is never affected.

use std::cell::Cell;

use driftlens_manifest::Value;

use crate::support::cache::{Cache, Fingerprint};

/// Each limit is one of these two, plus [`STEPS_PER_NODE`]. gojq does about as many steps as a long run has in the
/// second that Argo CD gives it.
const LONG_RUN_STEPS: u64 = 1_000_000;
pub(super) const SHORT_RUN_STEPS: u64 = 5_000;
const STEPS_PER_NODE: u64 = 60;

/// How far all runs of a stage together may go past the short limit.
const STEPS_PER_STAGE: u64 = 64 * LONG_RUN_STEPS;

/// Results, each with the steps past the short limit that it took.
pub(crate) type ResultCache<K, V> = Cache<K, (V, u64)>;

#[derive(Default)]
pub(crate) struct Budget {
    /// In the stage at hand.
    spent: Cell<u64>,
    /// In all stages since the engine was made.
    total: Cell<u64>,
}

pub(super) fn short_limit(document: &Value) -> u64 {
    SHORT_RUN_STEPS + STEPS_PER_NODE * u64::from(document.weight())
}

impl Budget {
    pub(crate) fn is_exhausted(&self) -> bool {
        self.spent.get() >= STEPS_PER_STAGE
    }

    pub(super) fn limit(&self, document: &Value) -> u64 {
        short_limit(document) + if self.is_exhausted() { 0 } else { LONG_RUN_STEPS - SHORT_RUN_STEPS }
    }

    pub(super) fn spend(&self, steps: u64) {
        self.spent.set(self.spent.get().saturating_add(steps));
        self.total.set(self.total.get().saturating_add(steps));
    }

    /// Gives a test of whether the stages from now on have together spent as much as one may.
    pub(crate) fn watch(&self) -> impl Fn() -> bool {
        let start = self.total.get();
        move || self.total.get() - start >= STEPS_PER_STAGE
    }

    /// Runs a stage, from the start with the short limit if an earlier one came to that.
    pub(crate) fn for_stage<T>(&self, was_exhausted: bool, stage: impl Fn() -> T) -> T {
        let outer = self.spent.replace(if was_exhausted { STEPS_PER_STAGE } else { 0 });
        let mut result = stage();
        if self.is_exhausted() && !was_exhausted {
            result = stage();
        }
        self.spent.set(outer);
        result
    }

    /// The result of work that may run jq. One from the cache counts the steps that it once took.
    pub(crate) fn cached<K: Fingerprint, V: Clone>(
        &self,
        cache: &ResultCache<K, V>,
        input: K,
        work: impl FnOnce(&K) -> V,
    ) -> V {
        if self.is_exhausted() {
            return work(&input);
        }
        if let Some((result, steps)) = cache.get(&input) {
            self.spend(steps);
            return result;
        }
        let before = self.spent.get();
        let result = work(&input);
        if !self.is_exhausted() {
            cache.insert(input, (result.clone(), self.spent.get() - before));
        }
        result
    }
}
