//! jq, with the meaning that gojq gives it.
//!
//! jaq parses, compiles and runs. gojq's own behaviour comes from three things around it: a value type that knows the
//! path it was reached by (`value`), a rewrite of the syntax tree ([`rewrite`]), and gojq's set of built-ins
//! ([`builtins`] and `prelude.jq`). Every step is counted ([`meter`]), so a run always ends.
//! The plainest expressions need none of that ([`simple`]).

mod arithmetic;
mod builtins;
mod control;
mod failure;
mod index;
mod meter;
mod rewrite;
mod simple;
mod syntax;
#[cfg(test)]
mod tests;
mod value;

use std::cell::OnceCell;

use driftlens_manifest::{Path, Value};
use jaq_core::{
    Compiler, Ctx, Filter, Vars,
    compile::Undefined,
    data::JustLut,
    load::{Arena, File, Loader, parse::Term},
};

pub use self::{
    failure::{Failure, Limit, RunError, RunErrorKind},
    syntax::{is_identifier, path_expression, tokens},
};
use self::{simple::Simple, value::JqValue};

type Data = JustLut<JqValue>;

/// What a run gave, and what it cost.
#[derive(Debug, PartialEq)]
pub struct Outcome {
    /// What the program does to the document.
    pub result: Result<Effect, Failure>,
    /// How much of its budget the run took.
    pub steps: u64,
}

/// What an expression does to a document.
#[derive(Debug, PartialEq)]
pub enum Effect {
    /// It removes these nodes, none of which is below another.
    Remove(Vec<Path>),
    /// It is not one call of `del`, and makes this of the document.
    Replace(Value),
}

/// A compiled expression.
pub struct Program {
    text: String,
    is_one_del: bool,
    simple: Option<Simple>,
    /// A simple expression is linked only once a document needs that.
    filter: OnceCell<Result<Filter<Data>, Failure>>,
}

impl Program {
    /// Compiles a whole program. One that is a single call of `del` gives the paths that it removes.
    pub fn compile(text: &str) -> Result<Self, Failure> {
        let (term, is_one_del) = Self::parse(text)?;
        let simple = Simple::of(&term).filter(|_| is_one_del);
        let filter = if simple.is_some() { OnceCell::new() } else { Ok(Self::link(term)?).into() };
        Ok(Self { text: text.into(), is_one_del, simple, filter })
    }

    /// What is deleted, if the text is one call of `del`, and else all of it.
    fn parse(text: &str) -> Result<(Term<&str>, bool), Failure> {
        Ok(match syntax::parse(text)? {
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
    pub fn shortcut(&self, document: &Value) -> Option<Effect> {
        let effect = Effect::Remove(self.simple.as_ref()?.removals(document)?);
        debug_assert_eq!(self.run(document, u64::MAX).result.as_ref(), Ok(&effect));
        Some(effect)
    }

    /// Runs on a document for at most `steps`, and says how many it took.
    pub fn run(&self, document: &Value, steps: u64) -> Outcome {
        let (result, steps) =
            meter::measure(
                steps,
                || if self.is_one_del { self.removals(document) } else { self.replacement(document) },
            );
        Outcome { result, steps }
    }

    /// The values that the argument of `del` selects, or else the outputs of the program, or none if it fails.
    pub fn values(&self, document: &Value, steps: u64) -> Option<Vec<Value>> {
        let values = || self.outputs(JqValue::from(document.clone()))?.map(|output| Ok(output?.value)).collect();
        let quick = self.simple.as_ref().and_then(|simple| simple.values(document));
        quick
            .inspect(|quick| debug_assert_eq!(meter::measure(u64::MAX, values).0.as_ref(), Ok(quick)))
            .or_else(|| meter::measure(steps, values).0.ok())
    }

    fn outputs(&self, input: JqValue) -> Result<impl Iterator<Item = Result<JqValue, Failure>>, Failure> {
        let filter = self.filter.get_or_init(|| Self::link(Self::parse(&self.text)?.0));
        let filter = filter.as_ref().map_err(Failure::clone)?;
        Ok(filter.id.run((Ctx::<Data>::new(&filter.lut, Vars::new([])), input)).map(|output| {
            output.map_err(|exception| match exception.get_err() {
                Ok(error) => Failure::error(builtins::to_text(&error.into_val().value).to_string()),
                Err(_) => Failure::error("it halts"),
            })
        }))
    }

    fn removals(&self, document: &Value) -> Result<Effect, Failure> {
        let mut removed = Vec::new();
        for output in self.outputs(JqValue::root(document.clone()))? {
            let keys = output?.path().map_err(Failure::error)?;
            index::resolve(document, &keys, &mut removed).map_err(Failure::error)?;
        }
        Ok(Effect::Remove(Path::outermost(removed)))
    }

    fn replacement(&self, document: &Value) -> Result<Effect, Failure> {
        let mut outputs = self.outputs(JqValue::from(document.clone()))?;
        let first = outputs.next().ok_or_else(|| Failure::error("it gives no document"))??;
        match outputs.next() {
            Some(_) => Err(Failure::error("it gives more than one document")),
            None => Ok(Effect::Replace(first.value)),
        }
    }
}
