//! The difference between two sequences of strings.
//!
//! The strings are numbered first, so that the download holds the algorithm's code for one type alone.

use rustc_hash::FxHashMap;
use similar::{
    DiffOp,
    algorithms::{Capture, Compact, Replace, patience},
};

/// What turns the old into the new, by patience diff.
pub(crate) fn diff(old: &[String], new: &[String]) -> Vec<DiffOp> {
    let mut numbers = FxHashMap::default();
    let mut sides = [Vec::new(), Vec::new()];
    for (side, items) in sides.iter_mut().zip([old, new]) {
        for item in items {
            let next = numbers.len();
            side.push(*numbers.entry(item.as_str()).or_insert(next));
        }
    }
    let (old, new) = (&sides[0][..], &sides[1][..]);
    let mut hook = Compact::new(Replace::new(Capture::new()), old, new);
    let Ok(()) = patience::diff(&mut hook, old, 0..old.len(), new, 0..new.len());
    hook.into_inner().into_inner().into_ops()
}
