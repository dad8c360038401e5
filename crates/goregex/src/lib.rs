//! Regular expressions as Go's `regexp` reads them, run by the regex crate, with the work paid for in advance.
//!
//! The two agree on what a match is, and differ in syntax: in Go `\d`, `\w`, `\s` and `\b` are ASCII, a stray `{` is
//! literal, and classes do not nest. So a pattern is translated first. That also measures it, and a search pays for its
//! worst case: the size of the pattern times the length of the text.
//!
//! ```
//! use driftlens_goregex::Searcher;
//!
//! let mut searcher = Searcher::default();
//! let pay = &mut |_steps| true;
//! assert_eq!(searcher.is_match(r"^\pL+$", "Zürich", pay), Ok(true));
//! assert_eq!(searcher.is_match(r"^\w+$", "Zürich", pay), Ok(false));
//! ```

mod class;
mod compiled;
mod cost;
mod error;
mod escape;
mod matches;
#[cfg(test)]
mod tests;
mod translate;

use std::{collections::HashMap, rc::Rc};

use self::translate::Pattern;
pub use self::{
    error::Error,
    matches::{Match, Matches},
};

/// A program tests the same few patterns against many strings.
const KEPT_PATTERNS: usize = 64;

/// Takes steps from the caller's budget, and tells whether it had them. A step is about a quarter of a microsecond.
pub type Pay<'a> = dyn FnMut(usize) -> bool + 'a;

/// Runs searches, and pays for compiling each pattern once.
///
/// What it pays depends only on the searches that it has run itself, never on those of another `Searcher`.
#[derive(Default)]
pub struct Searcher {
    kept: HashMap<String, Rc<Prepared>>,
}

struct Prepared {
    pattern: Pattern,
    regex: Result<Rc<regex::Regex>, Error>,
}

impl Searcher {
    /// Whether the pattern matches anywhere in the text.
    pub fn is_match(&mut self, pattern: &str, text: &str, pay: &mut Pay<'_>) -> Result<bool, Error> {
        let prepared = self.prepare(pattern, pay)?;
        spend(pay, prepared.pattern.cost.search_steps(text.len(), 0))?;
        Ok(prepared.regex.clone()?.is_match(text))
    }

    /// The first `most` matches that do not overlap, with their groups.
    pub fn find(&mut self, pattern: &str, text: &str, most: usize, pay: &mut Pay<'_>) -> Result<Matches, Error> {
        let prepared = self.prepare(pattern, pay)?;
        let Pattern { cost, group_names, .. } = &prepared.pattern;
        spend(pay, cost.search_steps(text.len(), group_names.len()))?;
        let regex = prepared.regex.clone()?;
        let mut found = Vec::new();
        for groups in regex.captures_iter(text).take(most) {
            let whole = groups.get_match().range();
            // To settle on this match, the search may have read on, and the next one reads that again.
            spend(pay, cost.search_steps(cost.look_ahead(text.len() - whole.end), group_names.len()))?;
            let groups = (1..=group_names.len()).map(|number| groups.get(number).map(|group| group.range())).collect();
            found.push(Match { whole, groups });
        }
        Ok(Matches { group_names: group_names.clone(), found })
    }

    fn prepare(&mut self, source: &str, pay: &mut Pay<'_>) -> Result<Rc<Prepared>, Error> {
        spend(pay, 1 + source.len() / 64)?;
        if let Some(prepared) = self.kept.get(source) {
            return Ok(prepared.clone());
        }
        spend(pay, cost::translation_steps(source))?;
        let pattern = Pattern::translate(source)?;
        spend(pay, pattern.cost.compile_steps())?;
        let prepared = Rc::new(Prepared { regex: compiled::compile(&pattern), pattern });
        if self.kept.len() == KEPT_PATTERNS {
            self.kept.clear();
        }
        self.kept.insert(source.into(), prepared.clone());
        Ok(prepared)
    }
}

fn spend(pay: &mut Pay<'_>, steps: usize) -> Result<(), Error> {
    if pay(steps) { Ok(()) } else { Err(Error::OutOfSteps) }
}
