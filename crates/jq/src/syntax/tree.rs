//! jaq's syntax tree: building it, going through it, and how deep it may be.

use jaq_core::{
    load::{
        lex::StrPart,
        parse::{BinaryOp, Pattern, Term},
    },
    path::Part,
};

use crate::Failure;

/// How deep brackets, keywords and operators can lie within one another.
pub(super) const MAX_NESTING: usize = 64;

pub(crate) type Tree<'a> = Term<&'a str>;

pub(super) fn too_deep() -> Failure {
    Failure::Unsupported(format!("it nests deeper than the limit of {MAX_NESTING} levels"))
}

pub(crate) fn call(name: &str) -> Tree<'_> {
    Term::Call(name, Vec::new())
}

pub(crate) fn binary<'a>(left: Tree<'a>, operator: BinaryOp<&'a str>, right: Tree<'a>) -> Tree<'a> {
    Term::BinOp(left.into(), operator, right.into())
}

pub(crate) fn pipe<'a>(left: Tree<'a>, right: Tree<'a>) -> Tree<'a> {
    binary(left, BinaryOp::Pipe(None), right)
}

/// How many parts of a term stand side by side in the tree, though jaq runs each within the one before.
pub(crate) fn flat_levels(tree: &Tree<'_>) -> usize {
    match tree {
        Term::Path(_, path) => path.0.len(),
        Term::IfThenElse(branches, _) => branches.len() - 1,
        Term::Str(_, parts) => parts.len(),
        Term::Obj(entries) => entries.len(),
        Term::Call(_, arguments) => arguments.len(),
        Term::Def(definitions, _) => definitions.iter().map(|definition| 4 * definition.args.len()).max().unwrap_or(0),
        Term::BinOp(_, BinaryOp::Pipe(Some(pattern)), _) | Term::Fold(_, _, pattern, _) => pattern_size(pattern),
        _ => 0,
    }
}

fn pattern_size(pattern: &Pattern<&str>) -> usize {
    match pattern {
        Pattern::Var(_) => 0,
        Pattern::Arr(items) => items.iter().map(|item| 1 + pattern_size(item)).sum(),
        Pattern::Obj(entries) => entries.iter().map(|(_, member)| 1 + pattern_size(member)).sum(),
    }
}

/// The terms directly within a term.
pub(crate) fn children<'t, 'a>(tree: &'t mut Tree<'a>) -> Vec<&'t mut Tree<'a>> {
    match tree {
        Term::Id | Term::Recurse | Term::Num(_) | Term::Var(_) | Term::Break(_) | Term::Arr(None) => Vec::new(),
        Term::Arr(Some(inner)) | Term::Neg(inner) | Term::Label(_, inner) | Term::TryCatch(inner, None) => vec![inner],
        Term::BinOp(source, BinaryOp::Pipe(Some(pattern)), body) => {
            [&mut **source, &mut **body].into_iter().chain(pattern_keys(pattern)).collect()
        }
        Term::BinOp(left, _, right) | Term::TryCatch(left, Some(right)) => vec![left, right],
        Term::Call(_, arguments) => arguments.iter_mut().collect(),
        Term::Str(_, parts) => parts.iter_mut().filter_map(interpolated).collect(),
        Term::Obj(entries) => entries.iter_mut().flat_map(|(key, member)| [key].into_iter().chain(member)).collect(),
        Term::Fold(_, source, pattern, arguments) => {
            [&mut **source].into_iter().chain(pattern_keys(pattern)).chain(arguments).collect()
        }
        Term::IfThenElse(branches, otherwise) => {
            let branches = branches.iter_mut().flat_map(|(condition, then)| [condition, then]);
            branches.chain(otherwise.as_deref_mut()).collect()
        }
        Term::Def(definitions, body) => {
            definitions.iter_mut().map(|definition| &mut definition.body).chain([&mut **body]).collect()
        }
        Term::Path(base, path) => {
            [&mut **base].into_iter().chain(path.0.iter_mut().flat_map(|(part, _)| indices(part))).collect()
        }
    }
}

fn interpolated<'t, 'a>(part: &'t mut StrPart<&'a str, Tree<'a>>) -> Option<&'t mut Tree<'a>> {
    if let StrPart::Term(tree) = part { Some(tree) } else { None }
}

fn indices<'t, 'a>(part: &'t mut Part<Tree<'a>>) -> Vec<&'t mut Tree<'a>> {
    match part {
        Part::Index(index) => vec![index],
        Part::Range(from, to) => from.iter_mut().chain(to).collect(),
    }
}

fn pattern_keys<'t, 'a>(pattern: &'t mut Pattern<&'a str>) -> Vec<&'t mut Tree<'a>> {
    match pattern {
        Pattern::Var(_) => Vec::new(),
        Pattern::Arr(items) => items.iter_mut().flat_map(pattern_keys).collect(),
        Pattern::Obj(entries) => {
            entries.iter_mut().flat_map(|(key, member)| [key].into_iter().chain(pattern_keys(member))).collect()
        }
    }
}
