//! Rewrites a syntax tree so that jaq runs it as gojq would, and so that every loop passes the meter.
//!
//! - Conditions, indices and the sources of variables run off the path (`!free`).
//! - What computes a value is checked against the path afterwards (`!computed`).
//! - Updates become calls of the prelude's `_assign` and `_update`.
//! - Each function body and each comma takes a step (`!step`).

use jaq_core::{
    load::{
        self,
        lex::StrPart,
        parse::{BinaryOp, Def, Pattern, Term},
    },
    path::{Part, Path},
};
use std::collections::BTreeSet;

use super::builtins;

/// The name under which [`program`] defines the expression.
pub(super) const MAIN: &str = "_expression";

/// Holds the right side of an update such as `+=`.
const OPERAND: &str = "$!operand";

type Tree<'a> = Term<&'a str>;

thread_local! {
    static PRELUDE: Vec<Def<&'static str>> = load::parse(include_str!("prelude.jq"), |parser| parser.defs()).unwrap_or_default();
}

/// The definitions that an expression needs, and last the expression itself as [`MAIN`].
pub(super) fn program(expression: Tree<'_>) -> Vec<Def<&str>> {
    let mut rewriter = Rewriter::default();
    let body = rewriter.term(expression, false);
    let mut definitions = vec![Def { name: MAIN, args: Vec::new(), body: bind(Term::Obj(Vec::new()), "$ENV", body) }];
    PRELUDE.with(|prelude| {
        for definition in prelude.iter().rev() {
            if rewriter.called.contains(&(definition.name, definition.args.len())) {
                definitions.push(rewriter.definition(definition.clone()));
            }
        }
    });
    definitions.extend(rewriter.called.iter().filter_map(|(name, arity)| builtins::unsupported(name, *arity)));
    definitions.reverse();
    definitions
}

fn call(name: &str) -> Tree<'_> {
    Term::Call(name, Vec::new())
}

fn binary<'a>(left: Tree<'a>, operator: BinaryOp<&'a str>, right: Tree<'a>) -> Tree<'a> {
    Term::BinOp(left.into(), operator, right.into())
}

fn after<'a>(native: &'a str, term: Tree<'a>) -> Tree<'a> {
    binary(call(native), BinaryOp::Pipe(None), term)
}

fn bind<'a>(source: Tree<'a>, variable: &'a str, body: Tree<'a>) -> Tree<'a> {
    binary(source, BinaryOp::Pipe(Some(Pattern::Var(variable))), body)
}

#[derive(Default)]
struct Rewriter<'a> {
    called: BTreeSet<(&'a str, usize)>,
}

impl<'a> Rewriter<'a> {
    /// `def f($a): …` is short for `def f(a): a as $a | …`.
    fn definition(&mut self, Def { name, args, body }: Def<&'a str>) -> Def<&'a str> {
        let mut body = self.term(body, false);
        for variable in args.iter().rev().filter(|argument| argument.starts_with('$')) {
            body = bind(after("!free", call(&variable[1..])), variable, body);
        }
        Def {
            name,
            args: args.iter().map(|argument| argument.trim_start_matches('$')).collect(),
            body: after("!step", body),
        }
    }

    /// A term whose value is needed, and not its path. `is_free` says that its input is known to be off any path.
    fn operand(&mut self, term: Tree<'a>, is_free: bool) -> Tree<'a> {
        let is_constant = match &term {
            Term::Str(None, parts) => parts.iter().all(|part| !matches!(part, StrPart::Term(_))),
            other => matches!(other, Term::Num(_) | Term::Var(_)),
        };
        let term = self.term(term, true);
        if is_free || is_constant { term } else { after("!free", term) }
    }

    fn call(&mut self, name: &'a str, arguments: Vec<Tree<'a>>) -> Tree<'a> {
        self.called.insert((name, arguments.len()));
        let takes_values = builtins::takes_values(name, arguments.len());
        let rewrite = |argument| if takes_values { self.operand(argument, false) } else { self.term(argument, false) };
        Term::Call(name, arguments.into_iter().map(rewrite).collect())
    }

    fn term(&mut self, term: Tree<'a>, is_free: bool) -> Tree<'a> {
        let mut same = |term: Box<Tree<'a>>| Box::new(self.term(*term, is_free));
        match term {
            Term::Id | Term::Recurse | Term::Break(_) => term,
            Term::Label(name, body) => Term::Label(name, same(body)),
            Term::TryCatch(body, handler) => Term::TryCatch(same(body), handler.map(same)),
            Term::BinOp(left, operator @ (BinaryOp::Pipe(None) | BinaryOp::Alt), right) => {
                Term::BinOp(same(left), operator, same(right))
            }
            Term::BinOp(left, BinaryOp::Comma, right) => {
                binary(*same(left), BinaryOp::Comma, after("!step", *same(right)))
            }
            Term::BinOp(source, BinaryOp::Pipe(Some(pattern)), body) => {
                let body = same(body);
                binary(self.operand(*source, is_free), BinaryOp::Pipe(Some(self.pattern(pattern))), *body)
            }
            Term::IfThenElse(branches, otherwise) => {
                let otherwise = otherwise.map(same);
                let branch = |(condition, then)| (self.operand(condition, is_free), self.term(then, is_free));
                Term::IfThenElse(branches.into_iter().map(branch).collect(), otherwise)
            }
            Term::Def(definitions, body) => {
                let body = same(body);
                Term::Def(definitions.into_iter().map(|definition| self.definition(definition)).collect(), body)
            }
            Term::Path(base, Path(parts)) => {
                let base = same(base);
                let mut key = |key| self.operand(key, is_free);
                let parts = parts.into_iter().map(|(part, optional)| match part {
                    Part::Index(index) => (Part::Index(key(index)), optional),
                    Part::Range(from, to) => (Part::Range(from.map(&mut key), to.map(&mut key)), optional),
                });
                Term::Path(base, Path(parts.collect()))
            }
            Term::Call(name, arguments) => self.call(name, arguments),
            value if is_free => self.value(value),
            value @ Term::Fold("foreach", ..) => after("!untraced", self.value(value)),
            value => Term::Call("!computed", vec![self.value(value)]),
        }
    }

    /// A term that computes a new value, for an input that is off any path.
    fn value(&mut self, term: Tree<'a>) -> Tree<'a> {
        let mut inner = |term| self.term(term, true);
        match term {
            Term::Neg(number) => Term::Neg(inner(*number).into()),
            Term::Arr(items) => Term::Arr(items.map(|items| inner(*items).into())),
            Term::Obj(entries) => {
                Term::Obj(entries.into_iter().map(|(key, value)| (inner(key), value.map(&mut inner))).collect())
            }
            Term::Str(format, parts) => {
                let part = |part| if let StrPart::Term(term) = part { StrPart::Term(inner(term)) } else { part };
                let parts = parts.into_iter().map(part).collect();
                self.called.extend(format.map(|format| (format, 0)));
                Term::Str(format, parts)
            }
            Term::Fold(keyword, source, pattern, arguments) => {
                let (source, mut arguments) = (inner(*source), arguments.into_iter().map(inner).collect::<Vec<_>>());
                if let ("reduce", [_, update]) = (keyword, &mut arguments[..]) {
                    // The state becomes the update's last output, and stays as it is if there is none.
                    let outputs = Term::Arr(Some(binary(Term::Id, BinaryOp::Comma, std::mem::take(update)).into()));
                    let last = Path::from(Part::Index(Term::Neg(Term::Num("1").into())));
                    *update = Term::Path(outputs.into(), last);
                }
                Term::Fold(keyword, source.into(), self.pattern(pattern), arguments)
            }
            Term::BinOp(target, BinaryOp::Assign, new) => self.call("_assign", vec![*target, *new]),
            Term::BinOp(target, BinaryOp::Update, update) => self.call("_update", vec![*target, *update]),
            Term::BinOp(target, BinaryOp::UpdateMath(math), operand) => {
                self.update(*target, BinaryOp::Math(math), *operand)
            }
            Term::BinOp(target, BinaryOp::UpdateAlt, operand) => self.update(*target, BinaryOp::Alt, *operand),
            // gojq loops over the right side first.
            Term::BinOp(left, operator @ (BinaryOp::Math(_) | BinaryOp::Cmp(_)), right) if has_comma(&right) => {
                bind(inner(*right), OPERAND, binary(inner(*left), operator, Term::Var(OPERAND)))
            }
            Term::BinOp(left, operator, right) => binary(inner(*left), operator, inner(*right)),
            constant => constant,
        }
    }

    fn update(&mut self, target: Tree<'a>, operator: BinaryOp<&'a str>, operand: Tree<'a>) -> Tree<'a> {
        let update = self.call("_update", vec![target, binary(Term::Id, operator, Term::Var(OPERAND))]);
        bind(self.term(operand, true), OPERAND, update)
    }

    fn pattern(&mut self, pattern: Pattern<&'a str>) -> Pattern<&'a str> {
        match pattern {
            Pattern::Var(_) => pattern,
            Pattern::Arr(items) => Pattern::Arr(items.into_iter().map(|item| self.pattern(item)).collect()),
            Pattern::Obj(entries) => Pattern::Obj(
                entries.into_iter().map(|(key, value)| (self.term(key, true), self.pattern(value))).collect(),
            ),
        }
    }
}

fn has_comma(term: &Tree<'_>) -> bool {
    matches!(term, Term::BinOp(_, BinaryOp::Comma, _))
}
