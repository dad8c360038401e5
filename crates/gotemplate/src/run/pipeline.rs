//! Works out the value of a pipeline.

use driftlens_manifest::Value;

use super::{
    Found, Run, Variable,
    go_types::{self, Argument},
};
use crate::{
    CallError, Error, ErrorKind, MissingKey, is_true,
    syntax::{Base, Command, Operand, Pipeline},
};

/// How many arguments an error describes.
const DESCRIBED_ARGUMENTS: usize = 5;

impl<'a> Run<'a> {
    pub(super) fn pipeline(&mut self, pipeline: &'a Pipeline, dot: &Found) -> Result<Found, Error> {
        let mut piped = None;
        let mut is_int64 = false;
        for Command { head, arguments } in &pipeline.commands {
            if matches!(head.base, Base::Constant(Value::Null)) && arguments.is_empty() {
                return Err(Error::refused(head.at, "`nil` can only be an argument"));
            }
            let input =
                piped.map(|value: Found| Argument { value: value.unwrap_or_default(), is_int64, is_nil_field: false });
            piped = Some(self.command(head, arguments, input, dot)?);
            is_int64 = self.is_int64(head);
        }
        // A nil that leaves a pipeline is no value at all, and so has fields like a missing key.
        let value = piped.flatten().filter(|value| !value.is_null());
        for name in &pipeline.variables {
            let variable = Variable { name, value: value.clone(), is_int64 };
            if pipeline.assigns {
                *self.variable(name, pipeline.at)? = variable;
            } else {
                self.variables.push(variable);
            }
        }
        Ok(value)
    }

    /// `piped` is what the command before it gave, if there is one.
    fn command(
        &mut self,
        head: &'a Operand,
        arguments: &'a [Operand],
        piped: Option<Argument>,
        dot: &Found,
    ) -> Result<Found, Error> {
        self.pay(head.at, 1)?;
        let mut value = match &head.base {
            Base::Function(name) => Some(self.call(name, head.at, arguments, piped, dot)?),
            _ if !arguments.is_empty() || piped.is_some() => {
                return Err(Error::refused(head.at, "this is no function, and takes no argument"));
            }
            Base::Dot => dot.clone(),
            Base::Variable(name) => self.variable(name, head.at)?.value.clone(),
            Base::Constant(value) => Some(value.clone()),
            Base::Group(pipeline) => self.pipeline(pipeline, dot)?,
        };
        for name in &head.fields {
            self.pay(head.at, 1 + name.len() / 64)?;
            value = self.field(value, name).map_err(|kind| Error { at: head.at, kind })?;
        }
        Ok(value)
    }

    fn field(&self, value: Found, name: &str) -> Result<Found, ErrorKind> {
        let no_key = || format!("there is no key `{name}`, and `missingkey=error` is set");
        let no_map = |other: &Value| format!("`.{name}` is looked up in a value that is {}", other.description());
        match (&value, self.missing_key) {
            (Some(map), _) if let Some(member) = map.get(name) => Ok(Some(member.clone())),
            (Some(Value::Map(_)), MissingKey::Error) => Err(ErrorKind::MissingKey(no_key())),
            (None, MissingKey::Error) => Err(ErrorKind::Refused(no_key())),
            (Some(map), MissingKey::Zero) if self.environment.string_maps.has(map) => Ok(Some("".into())),
            (Some(Value::Map(_)), MissingKey::Zero) => Ok(Some(Value::Null)),
            (Some(Value::Map(_)) | None, _) => Ok(None),
            (Some(Value::Null), _) => Err(ErrorKind::Refused(no_map(&Value::Null))),
            (Some(other), _) => Err(ErrorKind::MissingKey(no_map(other))),
        }
    }

    fn call(
        &mut self,
        name: &str,
        at: usize,
        operands: &'a [Operand],
        piped: Option<Argument>,
        dot: &Found,
    ) -> Result<Value, Error> {
        let mut arguments = Vec::new();
        for operand in operands {
            let found = self.command(operand, &[], None, dot)?;
            let is_nil_field = !operand.fields.is_empty() && found.as_ref().is_some_and(Value::is_null);
            let mut value = found.unwrap_or_default();
            // `and` and `or` stop at the first value that decides them.
            if (name == "and" && !is_true(&value)) || (name == "or" && is_true(&value)) {
                return Ok(value);
            }
            if matches!(operand.base, Base::Constant(_)) {
                value = go_types::constant_for(name, value);
            }
            arguments.push(Argument { value, is_int64: self.is_int64(operand), is_nil_field });
        }
        arguments.extend(piped);
        if let Some(result) = self.decide_by_types(name, at, &arguments)? {
            return Ok(result);
        }
        let arguments = Vec::from_iter(arguments.into_iter().map(|argument| argument.value));
        self.functions.call(name, &arguments, &mut self.environment).map_err(|error| match error {
            CallError::Arguments => Error::refused(at, format!("`{name}` cannot take {}", describe(&arguments))),
            CallError::Failed(kind) => Error { at, kind },
            CallError::Unsupported => Error::unsupported(
                at,
                format!("Driftlens does not run the function `{name}`, or not with these arguments"),
            ),
        })
    }
}

/// "a string, a list and an integer".
fn describe(arguments: &[Value]) -> String {
    if arguments.len() > DESCRIBED_ARGUMENTS {
        return format!("these {} arguments", arguments.len());
    }
    let kinds = arguments.iter().map(|value| match value {
        Value::Null => "a missing value",
        Value::Int(_) => "an integer",
        Value::Float(_) => "a float, as every number in the parameters is",
        other => other.description(),
    });
    match &Vec::from_iter(kinds)[..] {
        [] => "no arguments".into(),
        [only] => (*only).into(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}
