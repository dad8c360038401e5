//! Bounds on one run of an expression: steps, stack, and the size of its values.
//!
//! jaq hands no context to a value's operators, so the count lives in the thread. Once a limit is reached it stays
//! reached: `try` can swallow one error, but the next function call or comma halts the run.

use std::cell::{Cell, RefCell};

use driftlens_manifest::{MAX_DEPTH, Value};

use super::{Failure, Limit};

/// A browser ends the worker when its own stack is full, and that fills faster than the one measured here.
const MAX_STACK_BYTES: usize = if cfg!(target_arch = "wasm32") { 192 << 10 } else { 1 << 20 };

/// In units of [`Value::weight`]: twice the largest input that can be pasted.
const MAX_WEIGHT: u32 = 1 << 24;

thread_local! {
    static STEPS_LEFT: Cell<u64> = const { Cell::new(0) };
    static STACK_BASE: Cell<usize> = const { Cell::new(0) };
    static STOPPED: RefCell<Option<Failure>> = const { RefCell::new(None) };
}

/// Runs `work` with this many steps, and says how many it took. Reaching a limit overrides its result.
pub(super) fn measure<T>(steps: u64, work: impl FnOnce() -> Result<T, Failure>) -> (Result<T, Failure>, u64) {
    STEPS_LEFT.set(steps);
    STACK_BASE.set(stack_position());
    STOPPED.set(None);
    let result = work();
    (STOPPED.take().map_or(result, Err), steps - STEPS_LEFT.get())
}

#[inline(never)]
fn stack_position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(std::hint::black_box(&marker)) as usize
}

/// Ends the run, and gives the error that an operator returns on its way out.
pub(super) fn stop(failure: Failure) -> String {
    STOPPED.with_borrow_mut(|stopped| _ = stopped.get_or_insert(failure));
    "stopped".into()
}

/// Takes steps from the budget.
pub(super) fn charge(steps: usize) -> Result<(), String> {
    if STOPPED.with_borrow(Option::is_some) {
        return Err("stopped".into());
    }
    let left = STEPS_LEFT.get().checked_sub(steps as u64);
    STEPS_LEFT.set(left.unwrap_or(0));
    left.map(drop).ok_or_else(|| stop(Failure::Limit(Limit::Steps)))
}

/// Takes the steps that a walk over the value costs.
pub(super) fn charge_walk(value: &Value) -> Result<(), String> {
    charge(1 + value.weight() as usize / 4)
}

/// Takes one step, and checks the stack.
pub(super) fn enter() -> Result<(), String> {
    if STACK_BASE.get().abs_diff(stack_position()) > MAX_STACK_BYTES {
        return Err(too_deep());
    }
    charge(1)
}

/// Ends the run for the depth of its recursion.
pub(super) fn too_deep() -> String {
    stop(Failure::Limit(Limit::Recursion))
}

/// Lets a new value through, unless it is too large or too deep to walk.
pub(super) fn admit(value: Value) -> Result<Value, String> {
    if value.weight() > MAX_WEIGHT || value.depth() as usize > MAX_DEPTH + 8 {
        return Err(stop(Failure::Limit(Limit::ValueSize)));
    }
    Ok(value)
}
