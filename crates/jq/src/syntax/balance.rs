//! Makes a syntax tree shallow, and refuses one that stays deep.
//!
//! A list of 200 paths is parsed as 200 commas, each within the last, and a string with 200 escapes runs as 200
//! additions. Where the grouping makes no difference, they are regrouped in halves.

use std::mem;

use jaq_core::{
    load::{
        lex::StrPart,
        parse::{BinaryOp, Term},
    },
    ops::Math,
};

use super::tree::{MAX_NESTING, Tree, binary, call, children, flat_levels, pipe, too_deep};
use crate::Failure;

/// A string with more parts than this is split.
const MAX_PARTS: usize = 4;

/// A step of a path, or an `elif`, takes far less stack than a bracket.
const FLAT_LEVELS_PER_LEVEL: usize = 4;

pub(super) fn balance(tree: &mut Tree<'_>) -> Result<(), Failure> {
    balance_at(tree, 0)
}

fn balance_at(tree: &mut Tree<'_>, depth: usize) -> Result<(), Failure> {
    *tree = halved(mem::take(tree));
    let depth = depth + flat_levels(tree) / FLAT_LEVELS_PER_LEVEL;
    if depth > MAX_NESTING {
        return Err(too_deep());
    }
    children(tree).into_iter().try_for_each(|child| balance_at(child, depth + 1))
}

/// The same term, with a long row of parts as two halves.
fn halved(tree: Tree<'_>) -> Tree<'_> {
    match tree {
        Term::BinOp(left, operator, right) if is_same_chain(&operator, &operator) => {
            let mut first = chain_operands(*left, *right, &operator);
            let second = first.split_off(first.len() / 2);
            binary(chained(first, &operator), operator.clone(), chained(second, &operator))
        }
        // `@base64 "a\(b)"` is `"a\(b | @base64)"`.
        Term::Str(Some(format), parts) => {
            let formatted = |part| match part {
                StrPart::Term(inner) => StrPart::Term(pipe(inner, call(format))),
                literal => literal,
            };
            halved(Term::Str(None, parts.into_iter().map(formatted).collect()))
        }
        // gojq adds the parts of a string, so it goes through their outputs as it does for `+`.
        Term::Str(None, mut first) if first.len() > MAX_PARTS || interpolations(&first) > 1 => {
            let second = first.split_off(first.len() / 2);
            binary(Term::Str(None, first), BinaryOp::Math(Math::Add), Term::Str(None, second))
        }
        other => other,
    }
}

fn interpolations(parts: &[StrPart<&str, Tree<'_>>]) -> usize {
    parts.iter().filter(|part| matches!(part, StrPart::Term(_))).count()
}

/// Whether both are one operator, for which `(a op b) op c` is `a op (b op c)`.
fn is_same_chain(first: &BinaryOp<&str>, second: &BinaryOp<&str>) -> bool {
    matches!(
        (first, second),
        (BinaryOp::Pipe(None), BinaryOp::Pipe(None))
            | (BinaryOp::Comma, BinaryOp::Comma)
            | (BinaryOp::Alt, BinaryOp::Alt)
            | (BinaryOp::Or, BinaryOp::Or)
            | (BinaryOp::And, BinaryOp::And)
    )
}

fn chain_operands<'a>(left: Tree<'a>, right: Tree<'a>, operator: &BinaryOp<&str>) -> Vec<Tree<'a>> {
    let mut operands = Vec::new();
    let mut pending = vec![right, left];
    while let Some(tree) = pending.pop() {
        match tree {
            Term::BinOp(left, inner, right) if is_same_chain(&inner, operator) => pending.extend([*right, *left]),
            operand => operands.push(operand),
        }
    }
    operands
}

fn chained<'a>(operands: Vec<Tree<'a>>, operator: &BinaryOp<&'a str>) -> Tree<'a> {
    operands.into_iter().reduce(|left, right| binary(left, operator.clone(), right)).unwrap_or_default()
}
