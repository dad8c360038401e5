//! Spreads work over threads, with results that do not depend on how many there are.

use std::{
    panic::resume_unwind,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

use driftlens_core::STACK_BYTES;

/// Batches are small enough that no thread is left with much at the end.
const BATCHES_PER_THREAD: usize = 32;
const LARGEST_BATCH: usize = 64;

/// The result for each batch of neighbouring items, in their order. Each thread has a state of its own.
pub(crate) fn in_batches<'a, T: Sync, S, R: Send>(
    items: &'a [T],
    threads: usize,
    new_state: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, &'a [T]) -> R + Sync,
) -> Vec<R> {
    let size = (items.len() / (threads.max(1) * BATCHES_PER_THREAD)).clamp(1, LARGEST_BATCH);
    let batches = Vec::from_iter(items.chunks(size));
    let next = AtomicUsize::new(0);
    let take_batches = || {
        let mut state = new_state();
        let mut results = Vec::new();
        loop {
            let at = next.fetch_add(1, Ordering::Relaxed);
            let Some(batch) = batches.get(at) else { return results };
            results.push((at, work(&mut state, batch)));
        }
    };
    let mut results = Vec::new();
    if threads > 1 {
        thread::scope(|scope| {
            let start = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, take_batches).ok();
            for worker in Vec::from_iter((0..threads.min(batches.len())).filter_map(start)) {
                results.extend(worker.join().unwrap_or_else(|panic| resume_unwind(panic)));
            }
        });
    }
    // This is all of them where no thread was asked for, or none would start.
    results.extend(take_batches());
    results.sort_by_key(|(at, _)| *at);
    results.into_iter().map(|(_, result)| result).collect()
}
