//! Runs the beginnings of an expression, to see how far it gets.

use std::ops::Range;

use driftlens_manifest::Value;

use crate::{erase::Runner, jq::syntax};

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
pub(super) fn reach(expression: &str, document: &Value, runner: &mut Runner) -> Option<Reach> {
    let tokens = syntax::tokens(expression);
    if tokens.len() > MOST_STEPS
        || tokens.iter().any(|token| matches!(&expression[token.clone()], "," | "//" | "if" | "as" | "def"))
    {
        return None;
    }
    let (mut end, mut values) = (0, vec![document.clone()]);
    for (at, token) in tokens.iter().enumerate() {
        let goes_on = tokens.get(at + 1).is_some_and(|next| expression[next.clone()].starts_with(['?', '(', '"']));
        let beginning = &expression[..token.end];
        if goes_on || beginning.ends_with(['|', '.']) || runner.compile(&beginning.into()).is_err() {
            continue;
        }
        let found: Vec<_> =
            runner.values(beginning, document).into_iter().flatten().filter(|value| !value.is_null()).collect();
        if found.is_empty() {
            let next = expression[end..].trim_start_matches([' ', '|', '\n']);
            return Some(Reach { end, values, next: expression.len() - next.len()..token.end });
        }
        (end, values) = (token.end, found);
    }
    None
}
