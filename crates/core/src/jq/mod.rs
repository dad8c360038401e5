//! jqPathExpressions, with the meaning that gojq gives them in Argo CD.
//!
//! jaq parses, compiles and runs. gojq's own behaviour comes from three things around it: a value type that knows the
//! path it was reached by ([`traced`]), a rewrite of the syntax tree ([`rewrite`]), and gojq's set of built-ins
//! ([`builtins`] and `prelude.jq`). Every step is counted ([`meter`]), so a run always ends.
//! The plainest expressions need none of that ([`simple`]).

mod arithmetic;
mod builtins;
mod control;
mod index;
mod meter;
mod rewrite;
mod simple;
pub(crate) mod syntax;
#[cfg(test)]
mod tests;
mod traced;

use std::cell::OnceCell;

use driftlens_manifest::{Path, Value};
use jaq_core::{
    Compiler, Ctx, Filter, Vars,
    compile::Undefined,
    data::JustLut,
    load::{Arena, File, Loader, parse::Term},
};

use self::{simple::Simple, traced::Traced};

type Data = JustLut<Traced>;

/// Why an expression gives no result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    /// gojq refuses the text.
    Invalid(String),
    /// gojq ends in an error.
    Error(String),
    /// It ran into a limit on steps, depth or size.
    Limit(String),
    /// It is valid, and uses something whose result cannot be worked out here.
    Unsupported(String),
}

/// What an expression does to a document.
#[derive(Debug, PartialEq)]
pub(crate) enum Effect {
    /// It removes these nodes, none of which is below another.
    Remove(Vec<Path>),
    /// It closes Argo CD's `del(` itself, and makes this of the document.
    Replace(Value),
}

/// A compiled expression.
pub(crate) struct Program {
    /// As Argo CD compiles it.
    text: String,
    is_one_del: bool,
    simple: Option<Simple>,
    /// A simple expression is linked only once a document needs that.
    filter: OnceCell<Result<Filter<Data>, Failure>>,
}

impl Program {
    /// Argo CD compiles `del(` + expression + `)`, so a trailing comment breaks it and a stray `)` can run more jq.
    pub(crate) fn compile(expression: &str) -> Result<Self, Failure> {
        let text = format!("del({expression})");
        let (term, is_one_del) = Self::parse(&text, expression)?;
        let simple = Simple::of(&term).filter(|_| is_one_del);
        let filter = if simple.is_some() { OnceCell::new() } else { Ok(Self::link(term)?).into() };
        Ok(Self { text, is_one_del, simple, filter })
    }

    /// What is deleted, if the text is one call of `del`, and else all of it.
    fn parse<'a>(text: &'a str, expression: &str) -> Result<(Term<&'a str>, bool), Failure> {
        Ok(match syntax::parse(text, expression)? {
            Term::Call("del", mut arguments) if arguments.len() == 1 => (arguments.remove(0), true),
            whole => (whole, false),
        })
    }

    fn link(term: Term<&str>) -> Result<Filter<Data>, Failure> {
        let arena = Arena::default();
        let main = File { code: rewrite::MAIN, path: () };
        let modules = Loader::new(rewrite::program(term)).load(&arena, main);
        let modules = modules.map_err(|_| Failure::Invalid("it cannot be parsed".into()))?;
        let natives = control::natives().into_iter().chain(builtins::natives());
        Compiler::default().with_funs(natives).compile(modules).map_err(|errors| {
            let first = errors.into_iter().flat_map(|(_, errors)| errors).next();
            Failure::Invalid(match first {
                Some((name, Undefined::Filter(0))) => format!("there is no function `{name}`"),
                Some((name, Undefined::Filter(1))) => format!("there is no function `{name}` with 1 argument"),
                Some((name, Undefined::Filter(count))) => {
                    format!("there is no function `{name}` with {count} arguments")
                }
                Some((name, what)) => format!("there is no {} `{name}`", what.as_str()),
                None => "it cannot be compiled".into(),
            })
        })
    }

    /// What it does to a document, if that can be told without running it.
    pub(crate) fn shortcut(&self, document: &Value) -> Option<Effect> {
        let effect = Effect::Remove(self.simple.as_ref()?.removals(document)?);
        debug_assert_eq!(self.run(document, u64::MAX).0.as_ref(), Ok(&effect));
        Some(effect)
    }

    /// Runs on a document for at most `steps`, and says how many it took.
    pub(crate) fn run(&self, document: &Value, steps: u64) -> (Result<Effect, Failure>, u64) {
        meter::measure(steps, || if self.is_one_del { self.removals(document) } else { self.replacement(document) })
    }

    /// The values that the expression selects, or none if it fails.
    pub(crate) fn values(&self, document: &Value, steps: u64) -> Option<Vec<Value>> {
        let values = || self.outputs(Traced::from(document.clone()))?.map(|output| Ok(output?.value)).collect();
        let quick = self.simple.as_ref().and_then(|simple| simple.values(document));
        quick
            .inspect(|quick| debug_assert_eq!(meter::measure(u64::MAX, values).0.as_ref(), Ok(quick)))
            .or_else(|| meter::measure(steps, values).0.ok())
    }

    fn outputs(&self, input: Traced) -> Result<impl Iterator<Item = Result<Traced, Failure>>, Failure> {
        let filter = self.filter.get_or_init(|| Self::link(Self::parse(&self.text, &self.text)?.0));
        let filter = filter.as_ref().map_err(Failure::clone)?;
        Ok(filter.id.run((Ctx::<Data>::new(&filter.lut, Vars::new([])), input)).map(|output| {
            output.map_err(|exception| match exception.get_err() {
                Ok(error) => Failure::Error(builtins::to_text(&error.into_val().value).to_string()),
                Err(_) => Failure::Error("it halts".into()),
            })
        }))
    }

    fn removals(&self, document: &Value) -> Result<Effect, Failure> {
        let mut removed = Vec::new();
        for output in self.outputs(Traced::root(document.clone()))? {
            let keys = output?.path().map_err(Failure::Error)?;
            index::resolve(document, &keys, &mut removed).map_err(Failure::Error)?;
        }
        Ok(Effect::Remove(Path::outermost(removed)))
    }

    fn replacement(&self, document: &Value) -> Result<Effect, Failure> {
        let mut outputs = self.outputs(Traced::from(document.clone()))?;
        let first = outputs.next().ok_or_else(|| Failure::Error("it gives no document".into()))??;
        match outputs.next() {
            Some(_) => Err(Failure::Error("it gives more than one document".into())),
            None => Ok(Effect::Replace(first.value)),
        }
    }
}
