//! The steps that are left for the object at hand. The library's functions cannot borrow, so this is the thread's.

use std::cell::{Cell, RefCell};

use driftlens_goregex::{Error, Searcher};

use crate::validation::custom::outcome::Obstacle;

/// For one object's schema and rules together.
const STEPS: usize = 1_000_000;

/// For its regular expressions, whose steps are smaller and are paid for the worst case.
const SEARCH_STEPS: usize = 4_000_000;

thread_local! {
    static LEFT: Cell<usize> = const { Cell::new(0) };
    static LEFT_FOR_SEARCHES: Cell<usize> = const { Cell::new(0) };
    static SEARCHER: RefCell<Searcher> = RefCell::default();
}

pub(in crate::validation) fn refill_budget() {
    LEFT.set(STEPS);
    LEFT_FOR_SEARCHES.set(SEARCH_STEPS);
    SEARCHER.take();
}

fn take(left: &Cell<usize>, steps: usize) -> bool {
    let had_them = left.get() > steps;
    left.set(left.get().saturating_sub(steps));
    had_them
}

/// Takes steps, and tells whether there were so many.
pub(in crate::validation) fn pay(steps: usize) -> bool {
    LEFT.with(|left| take(left, steps))
}

/// Whether one of Go's regular expressions matches anywhere in a text.
pub(in crate::validation) fn is_match(pattern: &str, text: &str) -> Result<bool, Obstacle> {
    let pay = &mut |steps| LEFT_FOR_SEARCHES.with(|left| take(left, steps));
    SEARCHER.with_borrow_mut(|searcher| searcher.is_match(pattern, text, pay)).map_err(obstacle)
}

/// Its first matches.
pub(super) fn find<'a>(pattern: &str, text: &'a str, most: usize) -> Result<Vec<&'a str>, Obstacle> {
    let pay = &mut |steps| LEFT_FOR_SEARCHES.with(|left| take(left, steps));
    let matches = SEARCHER.with_borrow_mut(|searcher| searcher.find(pattern, text, most, pay)).map_err(obstacle)?;
    Ok(matches.found.into_iter().map(|found| &text[found.whole]).collect())
}

fn obstacle(error: Error) -> Obstacle {
    match error {
        Error::OutOfSteps => Obstacle::OutOfSteps,
        Error::Invalid | Error::Unsupported => Obstacle::Unreadable,
    }
}
