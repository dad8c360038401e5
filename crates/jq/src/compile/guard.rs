//! Makes every loop pass the meter, and every call count its depth.
//!
//! A call of a definition, or of one of its parameters, becomes `!nested(LEVELS; call)`, where the levels are those of
//! the terms that wait for it. Only a function without parameters that calls itself last goes uncounted: jaq runs that
//! as a loop, which is how `repeat`, `until` and `recurse` can go on for long. With parameters it would build a chain
//! of closures, which is evaluated and dropped by recursion.

use std::{mem, sync::LazyLock};

use jaq_core::load::parse::{BinaryOp, Def, Pattern, Term};

use super::rewrite::Signatures;
use crate::{
    meter::MAX_LEVELS,
    syntax::{Tree, call, children, flat_levels, pipe},
};

/// The syntax tree borrows its numbers as text, so each count of levels is written out here, and kept.
static NUMBERS: LazyLock<Vec<String>> =
    LazyLock::new(|| (0..=MAX_LEVELS + 1).map(|number| number.to_string()).collect());

/// Guards the calls in all definitions. The first is the program itself.
pub(super) fn guard_calls<'a>(definitions: &mut [Def<&'a str>], defined: &Signatures<'a>) {
    let mut guard = Guard { defined, deepest: 0 };
    for definition in &mut *definitions {
        guard.definition(definition);
    }
    // The terms below the last call are counted by no call, so room for the deepest of them is kept from the start.
    if let Some(program) = definitions.first_mut() {
        nest(guard.deepest, &mut program.body);
    }
}

struct Guard<'s, 'a> {
    defined: &'s Signatures<'a>,
    /// The level of the deepest term so far, within its definition or argument.
    deepest: usize,
}

impl<'a> Guard<'_, 'a> {
    fn definition(&mut self, definition: &mut Def<&'a str>) {
        let looping = definition.args.is_empty().then_some(definition.name);
        self.term(&mut definition.body, 1, looping);
    }

    /// `looping` is the function that jaq would run as a loop, if this term were a call of it.
    fn term(&mut self, tree: &mut Tree<'a>, level: usize, looping: Option<&str>) {
        let inner = level + 1 + flat_levels(tree);
        self.deepest = self.deepest.max(inner);
        match tree {
            Term::Call(name, arguments) if arguments.is_empty() && Some(*name) == looping => put_before("!turn", tree),
            Term::Call(name, arguments) if self.defined.contains(&(*name, arguments.len())) => {
                // An argument runs where its parameter is called, and that call is counted too.
                for argument in arguments {
                    self.term(argument, 1, None);
                }
                nest(inner, tree);
            }
            Term::Def(definitions, body) => {
                for definition in &mut *definitions {
                    self.definition(definition);
                }
                let is_shadowed = definitions.iter().any(|definition| Some(definition.name) == looping);
                self.term(body, level, if is_shadowed { None } else { looping });
            }
            Term::BinOp(left, BinaryOp::Comma, right) => {
                self.term(left, inner, looping);
                self.term(right, inner + 1, looping);
                put_before("!step", right);
            }
            Term::BinOp(left, BinaryOp::Pipe(None | Some(Pattern::Var(_))) | BinaryOp::Alt, right) => {
                self.term(left, inner, None);
                self.term(right, inner, looping);
            }
            Term::IfThenElse(branches, otherwise) => {
                for (condition, then) in branches {
                    self.term(condition, inner, None);
                    self.term(then, inner, looping);
                }
                if let Some(otherwise) = otherwise {
                    self.term(otherwise, inner, looping);
                }
            }
            _ => {
                for child in children(tree) {
                    self.term(child, inner, None);
                }
            }
        }
    }
}

fn nest(levels: usize, tree: &mut Tree<'_>) {
    *tree = Term::Call("!nested", vec![Term::Num(&NUMBERS[levels.min(MAX_LEVELS + 1)]), mem::take(tree)]);
}

fn put_before<'a>(native: &'a str, tree: &mut Tree<'a>) {
    *tree = pipe(call(native), mem::take(tree));
}
