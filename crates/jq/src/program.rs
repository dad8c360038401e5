//! A compiled program, and the ways to run it.

use std::cell::OnceCell;

use driftlens_manifest::{Path, Value};
use jaq_core::{Ctx, Exn, Filter, Vars};

use crate::{
    Failure, compile, index, meter,
    simple::Simple,
    syntax::{self, Tree},
    text,
    value::{Data, JqValue, Metered},
};

/// What a program does to a document.
#[derive(Debug, PartialEq)]
pub enum Effect {
    /// It is one call of `del`, and removes these nodes, none of which is below another.
    Remove(Vec<Path>),
    /// It is anything else, and makes this of the document.
    Replace(Value),
}

/// What a run gave, and what it cost.
#[derive(Debug, PartialEq)]
pub struct Outcome {
    /// What the program does to the document.
    pub result: Result<Effect, Failure>,
    /// How much of its budget the run took.
    pub steps: u64,
}

/// A compiled program.
pub struct Program {
    text: String,
    is_one_del: bool,
    simple: Option<Simple>,
    /// A simple program is linked only once a document needs that.
    filter: OnceCell<Result<Filter<Data>, Failure>>,
}

impl Program {
    /// Compiles a whole program. One that is a single call of `del` gives the paths that it removes.
    pub fn compile(text: &str) -> Result<Self, Failure> {
        let (tree, is_one_del) = without_del(syntax::parse(text)?);
        let simple = if is_one_del { Simple::of(&tree) } else { None };
        let filter = if simple.is_some() { OnceCell::new() } else { OnceCell::from(Ok(compile::link(tree)?)) };
        Ok(Self { text: text.into(), is_one_del, simple, filter })
    }

    /// What it does to a document, if that can be told without running it. The work is linear in the document.
    pub fn shortcut(&self, document: &Value) -> Option<Effect> {
        let effect = Effect::Remove(self.simple.as_ref()?.removals(document)?);
        debug_assert_eq!(self.run(document, u64::MAX).result.as_ref(), Ok(&effect));
        Some(effect)
    }

    /// Runs on a document for at most `steps`. A step is about a quarter of a microsecond.
    pub fn run(&self, document: &Value, steps: u64) -> Outcome {
        let work = || if self.is_one_del { self.removals(document) } else { self.replacement(document) };
        let (result, steps) = meter::measure(steps, work);
        Outcome { result, steps }
    }

    /// The values that the argument of `del` selects, or else the outputs of the program. Nothing if it fails.
    pub fn values(&self, document: &Value, steps: u64) -> Option<Vec<Value>> {
        let run = |steps| {
            let work = || self.outputs(document.clone().into())?.map(|output| Ok(output?.value)).collect();
            meter::measure(steps, work).0.ok()
        };
        let Some(values) = self.simple.as_ref().and_then(|simple| simple.values(document)) else { return run(steps) };
        debug_assert_eq!(run(u64::MAX).as_ref(), Some(&values));
        Some(values)
    }

    fn outputs(&self, input: JqValue) -> Result<impl Iterator<Item = Result<JqValue, Failure>>, Failure> {
        let filter = self.filter.get_or_init(|| compile::link(without_del(syntax::parse(&self.text)?).0));
        let filter = filter.as_ref().map_err(Failure::clone)?;
        let context = Ctx::<Data>::new(Metered(&filter.lut), Vars::new([]));
        Ok(filter.id.run((context, input)).map(|output| output.map_err(uncaught)))
    }

    fn removals(&self, document: &Value) -> Result<Effect, Failure> {
        let mut removed = Vec::new();
        for output in self.outputs(JqValue::root(document.clone()))? {
            index::resolve(document, &output?.path()?, &mut removed)?;
        }
        Ok(Effect::Remove(Path::outermost(removed)))
    }

    fn replacement(&self, document: &Value) -> Result<Effect, Failure> {
        let mut outputs = self.outputs(document.clone().into())?;
        let first = outputs.next().ok_or_else(|| Failure::error("it gives no document"))??;
        if outputs.next().is_some() {
            return Err(Failure::error("it gives more than one document"));
        }
        // Shared parts make a large value cheap to build, and the caller will walk it.
        meter::charge_walk(&first.value).map_err(crate::error::Error::from)?;
        Ok(Effect::Replace(first.value))
    }
}

/// The argument, if the program is one call of `del`, and else all of it. The flag tells which.
fn without_del(program: Tree<'_>) -> (Tree<'_>, bool) {
    match program {
        Tree::Call("del", mut arguments) if arguments.len() == 1 => (arguments.remove(0), true),
        whole => (whole, false),
    }
}

fn uncaught(exception: Exn<'_, JqValue>) -> Failure {
    match exception.get_err() {
        Ok(error) => Failure::error(&*text::to_text(&error.into_val().value).unwrap_or_default()),
        Err(_) => Failure::error("it halts"),
    }
}
