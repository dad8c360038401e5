//! The cases on which the engine is known to differ from Argo CD. Each must still disagree.

/// The suite and the name of each.
const OPEN: &[(&str, &str)] = &[];

/// The names of a suite's open cases.
pub fn cases(suite: &str) -> Vec<&'static str> {
    OPEN.iter().filter(|(of, _)| *of == suite).map(|(_, name)| *name).collect()
}
