//! Rewrites a syntax tree so that jaq runs it as gojq would.
//!
//! - Conditions, indices and the sources of variables run off the path (`!untrace`).
//! - What computes a value is checked against the path afterwards (`!computed`).
//! - Updates become calls of the prelude's `_assign` and `_update`.

use std::{collections::BTreeSet, mem};

use jaq_core::{
    load::{
        lex::StrPart,
        parse::{BinaryOp, Def, Pattern, Term},
    },
    path::{Part, Path},
};

use crate::{
    builtins,
    syntax::{Tree, binary, call, children, pipe},
};

/// Holds the right side of an operator, where that must be evaluated first.
const OPERAND: &str = "$!operand";

/// Functions, by name and number of arguments.
pub(super) type Signatures<'a> = BTreeSet<(&'a str, usize)>;

/// What is known of the input of a term.
#[derive(Clone, Copy, PartialEq)]
enum Input {
    /// It may be on a path.
    MaybeTraced,
    Untraced,
}

#[derive(Default)]
pub(super) struct Rewriter<'a> {
    pub(super) called: Signatures<'a>,
    /// The functions that are written in jq, and their parameters.
    pub(super) defined: Signatures<'a>,
}

impl<'a> Rewriter<'a> {
    /// The environment is empty, so `$ENV` is `{}`.
    pub(super) fn program(&mut self, program: Tree<'a>) -> Tree<'a> {
        bind(Term::Obj(Vec::new()), "$ENV", self.term(program, Input::MaybeTraced))
    }

    /// `def f($a): …` is short for `def f(a): a as $a | …`.
    pub(super) fn definition(&mut self, Def { name, args, body }: Def<&'a str>) -> Def<&'a str> {
        let mut body = self.term(body, Input::MaybeTraced);
        for variable in args.iter().rev().filter(|parameter| parameter.starts_with('$')) {
            body = bind(untraced(call(&variable[1..])), variable, body);
        }
        let args: Vec<_> = args.iter().map(|parameter| parameter.trim_start_matches('$')).collect();
        self.defined.insert((name, args.len()));
        self.defined.extend(args.iter().map(|parameter| (*parameter, 0)));
        Def { name, args, body }
    }

    fn term(&mut self, tree: Tree<'a>, input: Input) -> Tree<'a> {
        match tree {
            Term::Id | Term::Break(_) => tree,
            Term::Recurse => call("!recurse"),
            Term::Label(..) | Term::TryCatch(..) => self.each_child(tree, input),
            Term::BinOp(_, BinaryOp::Pipe(None) | BinaryOp::Alt | BinaryOp::Comma, _) => self.each_child(tree, input),
            Term::BinOp(source, BinaryOp::Pipe(Some(pattern)), body) => self.binding(*source, pattern, *body, input),
            Term::IfThenElse(branches, otherwise) => self.conditional(branches, otherwise, input),
            Term::Def(definitions, body) => {
                let definitions = definitions.into_iter().map(|definition| self.definition(definition)).collect();
                Term::Def(definitions, self.term(*body, input).into())
            }
            Term::Path(base, path) => Term::Path(self.term(*base, input).into(), self.path(path, input)),
            Term::Call(name, arguments) => self.call(name, arguments),
            _ if input == Input::Untraced => self.computation(tree),
            Term::Fold("foreach", ..) => pipe(call("!refuse_traced"), self.computation(tree)),
            _ => Term::Call("!computed", vec![self.computation(tree)]),
        }
    }

    fn each_child(&mut self, mut tree: Tree<'a>, input: Input) -> Tree<'a> {
        for child in children(&mut tree) {
            *child = self.term(mem::take(child), input);
        }
        tree
    }

    /// A term whose value is needed, and not its path.
    fn operand(&mut self, tree: Tree<'a>, input: Input) -> Tree<'a> {
        let is_untraced = input == Input::Untraced || is_constant(&tree);
        let tree = self.term(tree, Input::Untraced);
        if is_untraced { tree } else { untraced(tree) }
    }

    fn binding(&mut self, source: Tree<'a>, pattern: Pattern<&'a str>, body: Tree<'a>, input: Input) -> Tree<'a> {
        binary(self.operand(source, input), BinaryOp::Pipe(Some(self.pattern(pattern))), self.term(body, input))
    }

    fn conditional(
        &mut self,
        branches: Vec<(Tree<'a>, Tree<'a>)>,
        otherwise: Option<Box<Tree<'a>>>,
        input: Input,
    ) -> Tree<'a> {
        let branch = |(condition, then)| (self.operand(condition, input), self.term(then, input));
        let branches = branches.into_iter().map(branch).collect();
        Term::IfThenElse(branches, otherwise.map(|otherwise| self.term(*otherwise, input).into()))
    }

    fn path(&mut self, Path(parts): Path<Tree<'a>>, input: Input) -> Path<Tree<'a>> {
        let mut key = |key| self.operand(key, input);
        let parts = parts.into_iter().map(|(part, optional)| match part {
            Part::Index(index) => (Part::Index(key(index)), optional),
            Part::Range(from, to) => (Part::Range(from.map(&mut key), to.map(&mut key)), optional),
        });
        Path(parts.collect())
    }

    fn call(&mut self, name: &'a str, arguments: Vec<Tree<'a>>) -> Tree<'a> {
        self.called.insert((name, arguments.len()));
        let rewrite = if builtins::takes_values(name, arguments.len()) { Self::operand } else { Self::term };
        Term::Call(name, arguments.into_iter().map(|argument| rewrite(self, argument, Input::MaybeTraced)).collect())
    }

    /// A term that computes a new value, from an input that is on no path.
    fn computation(&mut self, tree: Tree<'a>) -> Tree<'a> {
        match tree {
            Term::BinOp(target, BinaryOp::Assign, new) => self.call("_assign", vec![*target, *new]),
            Term::BinOp(target, BinaryOp::Update, update) => self.call("_update", vec![*target, *update]),
            Term::BinOp(target, BinaryOp::UpdateMath(math), operand) => {
                self.update(*target, BinaryOp::Math(math), *operand)
            }
            Term::BinOp(target, BinaryOp::UpdateAlt, operand) => self.update(*target, BinaryOp::Alt, *operand),
            _ => in_gojq_order(self.each_child(tree, Input::Untraced)),
        }
    }

    /// `target += operand`, and the like.
    fn update(&mut self, target: Tree<'a>, operator: BinaryOp<&'a str>, operand: Tree<'a>) -> Tree<'a> {
        let update = self.call("_update", vec![target, binary(Term::Id, operator, Term::Var(OPERAND))]);
        bind(self.term(operand, Input::Untraced), OPERAND, update)
    }

    fn pattern(&mut self, pattern: Pattern<&'a str>) -> Pattern<&'a str> {
        match pattern {
            Pattern::Var(_) => pattern,
            Pattern::Arr(items) => Pattern::Arr(items.into_iter().map(|item| self.pattern(item)).collect()),
            Pattern::Obj(entries) => {
                let entry = |(key, member)| (self.term(key, Input::Untraced), self.pattern(member));
                Pattern::Obj(entries.into_iter().map(entry).collect())
            }
        }
    }
}

/// Where an operand has several outputs, jaq and gojq go through them differently.
fn in_gojq_order(tree: Tree<'_>) -> Tree<'_> {
    match tree {
        // gojq loops over the right side first.
        Term::BinOp(left, operator @ (BinaryOp::Math(_) | BinaryOp::Cmp(_)), right) if !is_constant(&right) => {
            bind(*right, OPERAND, binary(*left, operator, Term::Var(OPERAND)))
        }
        // The state becomes the update's last output, and stays as it is if there is none: `[., update][-1]`.
        Term::Fold("reduce", source, pattern, mut arguments) => {
            if let [_, update] = &mut arguments[..] {
                let outputs = Term::Arr(Some(binary(Term::Id, BinaryOp::Comma, mem::take(update)).into()));
                *update = Term::Path(outputs.into(), Path::from(Part::Index(Term::Num("-1"))));
            }
            Term::Fold("reduce", source, pattern, arguments)
        }
        other => other,
    }
}

fn is_constant(tree: &Tree<'_>) -> bool {
    match tree {
        Term::Str(_, parts) => !parts.iter().any(|part| matches!(part, StrPart::Term(_))),
        other => matches!(other, Term::Num(_) | Term::Var(_)),
    }
}

fn untraced(tree: Tree<'_>) -> Tree<'_> {
    pipe(call("!untrace"), tree)
}

fn bind<'a>(source: Tree<'a>, variable: &'a str, body: Tree<'a>) -> Tree<'a> {
    binary(source, BinaryOp::Pipe(Some(Pattern::Var(variable))), body)
}
