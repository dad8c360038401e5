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
static NUMBERS: LazyLock<Vec<String>> = LazyLock::new(|| (0..=MAX_LEVELS).map(|number| number.to_string()).collect());

pub(super) fn guard_calls<'a>(definition: &mut Def<&'a str>, defined: &Signatures<'a>) {
    let looping = definition.args.is_empty().then_some(definition.name);
    guard(&mut definition.body, 1, looping, defined);
}

/// `looping` is the function that jaq would run as a loop, if this term were a call of it.
fn guard<'a>(tree: &mut Tree<'a>, level: usize, looping: Option<&str>, defined: &Signatures<'a>) {
    let inner = level + 1 + flat_levels(tree);
    match tree {
        Term::Call(name, arguments) if arguments.is_empty() && Some(*name) == looping => put_before("!turn", tree),
        Term::Call(name, arguments) if defined.contains(&(*name, arguments.len())) => {
            // An argument runs where its parameter is called, and that call is counted too.
            for argument in arguments {
                guard(argument, 1, None, defined);
            }
            *tree = Term::Call("!nested", vec![Term::Num(&NUMBERS[inner.min(MAX_LEVELS)]), mem::take(tree)]);
        }
        Term::Def(definitions, body) => {
            for definition in &mut *definitions {
                guard_calls(definition, defined);
            }
            let is_shadowed = definitions.iter().any(|definition| Some(definition.name) == looping);
            guard(body, level, if is_shadowed { None } else { looping }, defined);
        }
        Term::BinOp(left, BinaryOp::Comma, right) => {
            guard(left, inner, looping, defined);
            guard(right, inner + 1, looping, defined);
            put_before("!step", right);
        }
        Term::BinOp(left, BinaryOp::Pipe(None | Some(Pattern::Var(_))) | BinaryOp::Alt, right) => {
            guard(left, inner, None, defined);
            guard(right, inner, looping, defined);
        }
        Term::IfThenElse(branches, otherwise) => {
            for (condition, then) in branches {
                guard(condition, inner, None, defined);
                guard(then, inner, looping, defined);
            }
            if let Some(otherwise) = otherwise {
                guard(otherwise, inner, looping, defined);
            }
        }
        _ => {
            for child in children(tree) {
                guard(child, inner, None, defined);
            }
        }
    }
}

fn put_before<'a>(native: &'a str, tree: &mut Tree<'a>) {
    *tree = pipe(call(native), mem::take(tree));
}
