//! Runs CEL with the `cel` crate, as Kubernetes sets it up, within a budget of steps for each object.
//!
//! The deepest rule needs 4 MiB of stack in a debug build.

mod budget;
mod functions;
mod loops;
mod metering;
mod quantities;
mod times;
mod urls;
mod values;
mod versions;

use std::{collections::BTreeSet, rc::Rc};

use ::cel::{Context, ExecutionError, IdedExpr, objects::OptionalValue, parser::PrattParser};
use driftlens_manifest::Value;
use rustc_hash::FxHashMap;

use self::metering::Rewriter;
pub(super) use self::{
    budget::{is_match, pay, refill_budget},
    values::ListOrder,
};
use super::outcome::Obstacle;

/// In bytes. It bounds the depth of the tree that the parser builds.
const LONGEST_RULE: usize = 4096;

thread_local! {
    static FUNCTIONS: Option<Context<'static, 'static>> = functions::context().ok();
}

/// The expressions that were parsed so far, since one rule runs on each item of a list.
#[derive(Default)]
pub(super) struct Programs(FxHashMap<String, Result<Rc<Program>, Obstacle>>);

pub(super) struct Program {
    expression: IdedExpr,
    size: usize,
    /// Whether it reads `oldSelf`.
    pub(super) is_transition: bool,
    pub(super) fields_of_self: BTreeSet<String>,
}

#[derive(Clone, Copy)]
pub(super) struct Bindings<'a> {
    pub(super) value: &'a Value,
    pub(super) old: Option<&'a Value>,
    pub(super) is_old_optional: bool,
    pub(super) schema: &'a Value,
}

#[derive(PartialEq)]
pub(super) enum Failure {
    /// The rule fails in the API server too, with these words.
    Error(String),
    Unchecked(Obstacle),
}

impl Programs {
    pub(super) fn get(&mut self, source: &str) -> Result<Rc<Program>, Obstacle> {
        self.0.entry(source.to_owned()).or_insert_with(|| Program::parse(source).map(Rc::new)).clone()
    }
}

impl Program {
    fn parse(source: &str) -> Result<Self, Obstacle> {
        if source.len() > LONGEST_RULE {
            return Err(Obstacle::Unreadable);
        }
        if !pay(source.len()) {
            return Err(Obstacle::OutOfSteps);
        }
        let parser = PrattParser::new().enable_optional_syntax(true).max_recursion_depth(metering::DEEPEST);
        let mut expression = parser.parse(source).map_err(|_| Obstacle::Unreadable)?;
        let mut rewriter = Rewriter::default();
        rewriter.rewrite(&mut expression, 0)?;
        let Rewriter { size, is_transition, fields_of_self } = rewriter;
        Ok(Self { expression, size, is_transition, fields_of_self })
    }

    pub(super) fn holds(&self, bindings: Bindings<'_>, order: ListOrder) -> Result<bool, Failure> {
        match self.run(bindings, order)? {
            ::cel::Value::Bool(holds) => Ok(holds),
            _ => Err(Failure::Unchecked(Obstacle::Unsupported)),
        }
    }

    pub(super) fn text(&self, bindings: Bindings<'_>) -> Option<String> {
        match self.run(bindings, ListOrder::AsWritten) {
            Ok(::cel::Value::String(text)) => Some(text.to_string()),
            _ => None,
        }
    }

    fn run(&self, bindings: Bindings<'_>, order: ListOrder) -> Result<::cel::Value, Failure> {
        let Bindings { value, old, is_old_optional, schema } = bindings;
        if !pay(self.size + value.weight() as usize + old.map_or(0, |old| old.weight() as usize)) {
            return Err(Failure::Unchecked(Obstacle::OutOfSteps));
        }
        let old = old.map(|old| values::convert(old, schema, order));
        let old = if is_old_optional {
            Some(::cel::Value::Opaque(std::sync::Arc::new(old.map_or_else(OptionalValue::none, OptionalValue::of))))
        } else {
            old
        };
        FUNCTIONS.with(|functions| {
            let mut scope = functions.as_ref().ok_or(Failure::Unchecked(Obstacle::Unsupported))?.new_inner_scope();
            scope.add_variable_from_value("self", values::convert(value, schema, order));
            if let Some(old) = old {
                scope.add_variable_from_value("oldSelf", old);
            }
            scope.resolve(&self.expression).map_err(Failure::from)
        })
    }
}

/// Any error but a missing key or item, or a text that does not convert, may be this library's alone, so it refuses nothing.
impl From<ExecutionError> for Failure {
    fn from(error: ExecutionError) -> Self {
        match error {
            ExecutionError::NoSuchKey(key) => Self::Error(format!("no such key: {key}")),
            ExecutionError::IndexOutOfBounds(::cel::Value::Int(at)) => {
                Self::Error(format!("index out of bounds: {at}"))
            }
            ExecutionError::FunctionError { function, message } if function == functions::UNFIT => Self::Error(message),
            ExecutionError::FunctionError { function, message }
                if function == "int" && message.starts_with("string parse") =>
            {
                Self::Error("type conversion error from 'string' to 'int'".into())
            }
            ExecutionError::UndeclaredReference(name) => Self::Unchecked(Obstacle::UnknownFunction(name.to_string())),
            ExecutionError::Interrupted => Self::Unchecked(Obstacle::OutOfSteps),
            _ => Self::Unchecked(Obstacle::Unsupported),
        }
    }
}
