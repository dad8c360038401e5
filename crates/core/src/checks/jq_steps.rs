//! Runs the beginnings of an expression, to see how far it gets.

use std::ops::Range;

use driftlens_jq::tokens;
use driftlens_manifest::Value;

use crate::erase::Runner;

/// Each step is a compilation and a run.
const MOST_STEPS: usize = 48;

/// The last beginning of an expression that gives something.
pub(super) struct Reach {
    /// Its length.
    pub(super) end: usize,
    /// What it gives, without nulls.
    pub(super) values: Vec<Value>,
    /// The text that comes next, after which nothing is left.
    pub(super) next: Range<usize>,
}

/// Gives nothing where the whole expression gives something, or is a list of several paths.
pub(super) fn reach(expression: &str, document: &Value, runner: &Runner) -> Option<Reach> {
    let tokens = tokens(expression);
    let is_branching = |token: &Range<usize>| matches!(&expression[token.clone()], "," | "//" | "if" | "as" | "def");
    if tokens.len() > MOST_STEPS || tokens.iter().any(is_branching) {
        return None;
    }
    let mut end = 0;
    let mut values = vec![document.clone()];
    for (at, token) in tokens.iter().enumerate() {
        let goes_on = tokens.get(at + 1).is_some_and(|next| expression[next.clone()].starts_with(['?', '(', '"']));
        let beginning = &expression[..token.end];
        if goes_on || beginning.ends_with(['|', '.']) || runner.compile(beginning).is_err() {
            continue;
        }
        let found =
            Vec::from_iter(runner.values(beginning, document).into_iter().flatten().filter(|value| !value.is_null()));
        if found.is_empty() {
            let next = expression[end..].trim_start_matches([' ', '|', '\n']);
            return Some(Reach { end, values, next: expression.len() - next.len()..token.end });
        }
        end = token.end;
        values = found;
    }
    None
}
