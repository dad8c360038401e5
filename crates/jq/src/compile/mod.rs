//! From a syntax tree to a filter that jaq can run, with the part of the prelude that it reaches.

mod guard;
mod rewrite;

use jaq_core::{
    Compiler, Filter,
    compile::Undefined,
    load::{self, Arena, File, Loader, parse::Def},
};

use self::rewrite::Rewriter;
use crate::{Failure, builtins, syntax::Tree, value::Data};

/// The name under which the program is defined.
const MAIN: &str = "_program";

thread_local! {
    static PRELUDE: Vec<Def<&'static str>> =
        load::parse(include_str!("prelude.jq"), |parser| parser.defs()).unwrap_or_default();
}

pub(crate) fn link(program: Tree<'_>) -> Result<Filter<Data>, Failure> {
    let arena = Arena::default();
    let modules = Loader::new(definitions(program)).load(&arena, File { code: MAIN, path: () });
    let modules = modules.map_err(|_| Failure::Invalid("it cannot be parsed".into()))?;
    Compiler::default().with_funs(builtins::natives()).compile(modules).map_err(|errors| {
        let first = errors.into_iter().flat_map(|(_, errors)| errors).next();
        Failure::Invalid(first.map_or_else(|| "it cannot be compiled".into(), undefined))
    })
}

/// The definitions that a program needs, each before its callers, and last the program itself.
fn definitions(program: Tree<'_>) -> Vec<Def<&str>> {
    let mut rewriter = Rewriter::default();
    let mut definitions = vec![Def { name: MAIN, args: Vec::new(), body: rewriter.program(program) }];
    PRELUDE.with(|prelude| {
        for definition in prelude.iter().rev() {
            if rewriter.called.contains(&(definition.name, definition.args.len())) {
                definitions.push(rewriter.definition(definition.clone()));
            }
        }
    });
    guard::guard_calls(&mut definitions, &rewriter.defined);
    definitions.extend(rewriter.called.iter().filter_map(|(name, arity)| builtins::unsupported(name, *arity)));
    definitions.reverse();
    definitions
}

fn undefined((name, what): (&str, Undefined)) -> String {
    match what {
        Undefined::Filter(0) => format!("there is no function `{name}`"),
        Undefined::Filter(1) => format!("there is no function `{name}` with 1 argument"),
        Undefined::Filter(count) => format!("there is no function `{name}` with {count} arguments"),
        other => format!("there is no {} `{name}`", other.as_str()),
    }
}
