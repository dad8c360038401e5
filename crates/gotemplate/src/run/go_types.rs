//! The types that Go tells apart and a [`Value`] does not: `int64` from `int`, and a field that is nil from none.

use driftlens_manifest::Value;

use super::Run;
use crate::{
    Error,
    syntax::{Base, Operand, Pipeline},
};

/// sprig's arithmetic gives an `int64`, which Go does not pass to a function that takes an `int`.
const GIVE_INT64: [&str; 9] = ["add", "add1", "sub", "mul", "div", "mod", "max", "min", "int64"];
const TAKE_INT: [&str; 6] = ["trunc", "substr", "indent", "nindent", "repeat", "until"];

/// These give an argument back, or a collection with it.
const PASS_ON: [&str; 11] =
    ["list", "tuple", "append", "prepend", "dict", "default", "coalesce", "ternary", "dig", "and", "or"];

/// To these, an `int64` is not the `int` of the same value.
const COMPARE_TYPES: [&str; 5] = ["has", "mustHas", "without", "uniq", "kindIs"];

pub(super) struct Argument {
    pub(super) value: Value,
    pub(super) is_int64: bool,
    /// Whether it is a field whose value is nil, which Go does not take for a map.
    pub(super) is_nil_field: bool,
}

/// A number in the text takes the type that the function asks for.
pub(super) fn constant_for(function: &str, constant: Value) -> Value {
    match constant {
        Value::Float(number) if TAKE_INT.contains(&function) => Value::number(number),
        other => other,
    }
}

fn has_integer(value: &Value) -> bool {
    matches!(value, Value::Int(_)) || value.items().iter().any(|item| matches!(item, Value::Int(_)))
}

impl Run<'_> {
    pub(super) fn is_int64(&self, operand: &Operand) -> bool {
        match &operand.base {
            Base::Function(name) => GIVE_INT64.contains(&name.as_str()),
            Base::Group(pipeline) => self.gives_int64(pipeline),
            Base::Variable(name) => self.variables.iter().rfind(|own| own.name == name).is_some_and(|own| own.is_int64),
            Base::Dot | Base::Constant(_) => false,
        }
    }

    pub(super) fn gives_int64(&self, pipeline: &Pipeline) -> bool {
        pipeline.commands.last().is_some_and(|command| self.is_int64(&command.head))
    }

    /// The result of a call, where those types alone decide it.
    pub(super) fn decide_by_types(
        &mut self,
        name: &str,
        at: usize,
        arguments: &[Argument],
    ) -> Result<Option<Value>, Error> {
        let has_int64 = arguments.iter().any(|argument| argument.is_int64);
        if has_int64 && TAKE_INT.contains(&name) {
            let why = format!("`{name}` cannot take the int64 that arithmetic gives; pass it through `int`");
            return Err(Error::refused(at, why));
        }
        match (name, arguments) {
            ("hasKey" | "get", [map, ..]) if map.is_nil_field => {
                return Err(Error::refused(
                    at,
                    format!("`{name}` cannot take a field that is null; use `default dict`"),
                ));
            }
            ("kindIs", [kind, number]) if number.is_int64 => return Ok(Some((kind.value.text() == "int64").into())),
            _ => {}
        }
        let may_have_int64 =
            has_int64 || (self.has_untracked_int64 && arguments.iter().any(|own| has_integer(&own.value)));
        if may_have_int64 && COMPARE_TYPES.contains(&name) {
            let why = format!("`{name}` tells the int64 that arithmetic gives from an int; pass it through `int`");
            return Err(Error::unsupported(at, why));
        }
        self.has_untracked_int64 |= has_int64 && PASS_ON.contains(&name);
        Ok(None)
    }
}
