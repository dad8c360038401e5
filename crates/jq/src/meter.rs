//! Bounds on one run: its steps, its depth, and the size of its values.
//!
//! jaq hands no context to a value's operators, so the count lives in the thread. Each run starts it afresh. Once a
//! limit is reached it stays reached: `try` can swallow one error, but the next call or comma halts the run.

use std::cell::{Cell, RefCell};

use driftlens_goregex::Searcher;
use driftlens_manifest::{MAX_DEPTH, Value};

use crate::{Failure, Limit};

/// How many terms can be under way at once, within and across calls.
///
/// A level takes up to 1.6 KB of the stack on which V8 runs optimised WebAssembly. Whatever the size of the module's own
/// stack, that one has about 1 MB in Node, and half of that in a worker of Chromium.
pub(crate) const MAX_LEVELS: usize = 240;

/// In units of [`Value::weight`]: twice the largest input that can be read.
const MAX_WEIGHT: u32 = 1 << 24;

/// The longest string that an operator may build.
const MAX_STRING_BYTES: usize = 64 << 20;

/// Work that is too small for a step is counted in ticks.
const TICKS_PER_STEP: u64 = 8;
const BYTES_PER_STEP: usize = 32;
const NODES_PER_STEP: usize = 4;

thread_local! {
    static TICKS: Cell<u64> = const { Cell::new(0) };
    static MAX_TICKS: Cell<u64> = const { Cell::new(0) };
    static LEVELS: Cell<usize> = const { Cell::new(0) };
    static STOPPED: RefCell<Option<Failure>> = const { RefCell::new(None) };
    /// It knows which patterns the run has paid for.
    static SEARCHER: RefCell<Searcher> = RefCell::default();
}

/// The run is over, and the meter holds the reason.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopped;

/// Runs `work` with this many steps, and says how many it took. Reaching a limit overrides its result.
pub(crate) fn measure<T>(steps: u64, work: impl FnOnce() -> Result<T, Failure>) -> (Result<T, Failure>, u64) {
    TICKS.set(0);
    MAX_TICKS.set(steps.saturating_mul(TICKS_PER_STEP));
    LEVELS.set(0);
    STOPPED.set(None);
    SEARCHER.take();
    let result = work();
    let stopped = charge(0).err().and_then(|Stopped| STOPPED.take());
    (stopped.map_or(result, Err), TICKS.get().div_ceil(TICKS_PER_STEP).min(steps))
}

/// Ends the run. The first reason counts.
pub(crate) fn stop(failure: Failure) -> Stopped {
    STOPPED.with_borrow_mut(|stopped| {
        stopped.get_or_insert(failure);
    });
    Stopped
}

/// Counts work where the run cannot be ended. The next charge ends it, if this was too much.
pub(crate) fn tick(ticks: usize) {
    TICKS.set(TICKS.get().saturating_add(ticks as u64));
}

/// Counts the copying of so many bytes where the run cannot be ended.
pub(crate) fn tick_bytes(bytes: usize) {
    tick(bytes / BYTES_PER_STEP);
}

/// Takes steps from the budget.
pub(crate) fn charge(steps: usize) -> Result<(), Stopped> {
    if STOPPED.with_borrow(Option::is_some) {
        return Err(Stopped);
    }
    TICKS.set(TICKS.get().saturating_add((steps as u64).saturating_mul(TICKS_PER_STEP)));
    if TICKS.get() > MAX_TICKS.get() { Err(stop(Failure::Limit(Limit::Steps))) } else { Ok(()) }
}

/// Pays for building a string, unless it is too long.
pub(crate) fn charge_bytes(bytes: usize) -> Result<(), Stopped> {
    if bytes > MAX_STRING_BYTES {
        return Err(stop(Failure::Limit(Limit::ValueSize)));
    }
    charge(bytes / BYTES_PER_STEP)
}

/// Pays for a walk over the whole value.
pub(crate) fn charge_walk(value: &Value) -> Result<(), Stopped> {
    charge_walks(value, 1)
}

/// Pays for so many walks over the whole value.
pub(crate) fn charge_walks(value: &Value, times: usize) -> Result<(), Stopped> {
    charge((1 + value.weight() as usize / NODES_PER_STEP).saturating_mul(times))
}

/// Pays for a copy of a list or a map that shares its members. The keys of a map are compared too.
pub(crate) fn charge_copy(collection: &Value) -> Result<(), Stopped> {
    let key_nodes: usize = collection.entries().iter().map(|(key, _)| 2 + key.len() / 64).sum();
    charge(1 + (collection.items().len() + key_nodes) / NODES_PER_STEP)
}

/// Runs `work` so many levels further down.
pub(crate) fn nested<T>(levels: usize, work: impl FnOnce() -> T) -> Result<T, Stopped> {
    let outer = LEVELS.get();
    if outer + levels > MAX_LEVELS {
        return Err(too_deep());
    }
    tick(levels);
    charge(0)?;
    LEVELS.set(outer + levels);
    let result = work();
    LEVELS.set(outer);
    Ok(result)
}

/// Ends the run for the depth of its recursion.
pub(crate) fn too_deep() -> Stopped {
    stop(Failure::Limit(Limit::Recursion))
}

/// Lets a new value through, unless it is too large or too deep to walk.
pub(crate) fn admit(value: Value) -> Result<Value, Stopped> {
    // Built-ins wrap what they work on in a few lists and maps.
    if value.weight() > MAX_WEIGHT || value.depth() as usize > MAX_DEPTH + 8 {
        return Err(stop(Failure::Limit(Limit::ValueSize)));
    }
    Ok(value)
}

/// Runs a search that pays from the run's budget.
pub(crate) fn search<T>(work: impl FnOnce(&mut Searcher, &mut driftlens_goregex::Pay<'_>) -> T) -> T {
    SEARCHER.with_borrow_mut(|searcher| work(searcher, &mut |steps| charge(steps).is_ok()))
}
