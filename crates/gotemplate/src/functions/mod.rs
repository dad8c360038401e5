//! Go's own template functions, and those of sprig in common use. One that is not here is named, never guessed.

mod call;
mod conversions;
mod lists;
mod logic;
mod maps;
mod numbers;
mod paths;
mod regex;
mod strings;

use std::collections::HashMap;

use driftlens_manifest::{MAX_DEPTH, Value};

pub(crate) use self::call::Environment;
use self::call::{Builtin, Call, Outcome, check_length};
pub use self::{call::CallError, lists::for_json};
use crate::{ErrorKind, MAX_OUTPUT_BYTES};

const NAMES: &str = include_str!("../../data/functions.txt");

const BUILTINS: [&[Builtin]; 8] = [
    conversions::FUNCTIONS,
    lists::FUNCTIONS,
    logic::FUNCTIONS,
    maps::FUNCTIONS,
    numbers::FUNCTIONS,
    paths::FUNCTIONS,
    regex::FUNCTIONS,
    strings::FUNCTIONS,
];

/// These go into no list or map that they are given, so a large one costs no more than a small one.
const LOOKUPS: [&str; 10] = ["index", "dig", "get", "hasKey", "default", "len", "empty", "not", "and", "or"];

/// An added function may do more with each node and byte, such as parsing, than those here.
const WALKS_PER_ADDED_CALL: usize = 4;

/// The most that a count may make a function build.
const MAX_COUNT: i64 = 10_000;

/// A function that the caller adds. Its work must be linear in its arguments and its result, as that is what it pays for.
pub type Function = fn(&[Value]) -> Result<Value, CallError>;

/// The functions that a template can call.
#[derive(Clone)]
pub struct Functions(HashMap<&'static str, Definition>);

#[derive(Clone, Copy)]
enum Definition {
    Builtin(fn(&mut Call<'_, '_>) -> Outcome),
    Added(Function),
    /// Go has it, so a template that names it parses.
    NotRun,
}

impl Functions {
    /// Go's own functions, and all of sprig's.
    pub fn sprig() -> Self {
        let names = NAMES.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
        let mut definitions: HashMap<_, _> = names.map(|name| (name, Definition::NotRun)).collect();
        for (names, builtin) in BUILTINS.into_iter().flatten() {
            definitions.extend(names.split(' ').map(|name| (name, Definition::Builtin(*builtin))));
        }
        Self(definitions)
    }

    /// The same without one, whose name a template then cannot use.
    #[must_use]
    pub fn without(mut self, name: &str) -> Self {
        self.0.remove(name);
        self
    }

    /// The same with one more.
    #[must_use]
    pub fn with(mut self, name: &'static str, function: Function) -> Self {
        self.0.insert(name, Definition::Added(function));
        self
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub(crate) fn call(&self, name: &str, arguments: &[Value], environment: &mut Environment<'_>) -> Outcome {
        let mut call = Call { name, arguments, environment };
        match self.0.get(name) {
            Some(Definition::Builtin(builtin)) if LOOKUPS.contains(&name) => {
                call.pay(arguments.iter().map(|argument| argument.text().len() / 64).sum())?;
                builtin(&mut call)
            }
            Some(Definition::Builtin(builtin)) => {
                pay_arguments(&mut call, 1)?;
                let result = builtin(&mut call)?;
                call.pay(1 + result.text().len() / 16)?;
                admit(result)
            }
            Some(Definition::Added(function)) => {
                pay_arguments(&mut call, WALKS_PER_ADDED_CALL)?;
                let result = function(arguments)?;
                call.pay_walks(&result, 1)?;
                admit(result)
            }
            Some(Definition::NotRun) | None => Err(CallError::Unsupported),
        }
    }
}

fn pay_arguments(call: &mut Call<'_, '_>, walks: usize) -> Result<(), CallError> {
    call.arguments.iter().try_for_each(|argument| call.pay_walks(argument, walks))
}

/// Lets a new value through, unless it is too large or too deep to walk.
fn admit(value: Value) -> Outcome {
    check_length(value.text().len(), 0, 0)?;
    if value.weight() as usize > MAX_OUTPUT_BYTES || value.depth() as usize > MAX_DEPTH {
        return Err(ErrorKind::Unsupported("it builds a value past the limit on size or nesting".into()).into());
    }
    Ok(value)
}
