//! The diff of two lists of lines or of words.

use similar::{
    DiffOp,
    algorithms::{Capture, Compact, Replace, patience},
};

/// Names its one algorithm and its one type of item, which keeps the others out of the download.
pub(crate) fn operations(old: &[impl AsRef<str>], new: &[impl AsRef<str>]) -> Vec<DiffOp> {
    let old: Vec<&str> = old.iter().map(AsRef::as_ref).collect();
    let new: Vec<&str> = new.iter().map(AsRef::as_ref).collect();
    let mut capture = Compact::new(Replace::new(Capture::new()), &old, &new);
    let Ok(()) = patience::diff(&mut capture, &old, 0..old.len(), &new, 0..new.len());
    capture.into_inner().into_inner().into_ops()
}
