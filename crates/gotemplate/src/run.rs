//! Runs a parsed Go template.

use driftlens_manifest::{Step, Value};

use super::{
    Error, ErrorKind, Functions, MAX_OUTPUT_BYTES, MissingKey, Rendered, StringMaps, format,
    functions::{self, CallError},
    parse::{Base, Keyword, Operand, Part, Pipeline},
};

/// `None` is a key that is not there, which Go tells from `null`.
type Found = Option<Value>;

#[derive(PartialEq)]
enum Flow {
    Next,
    Break,
    Continue,
}

pub(super) struct Run<'a> {
    pub(super) functions: &'a Functions,
    pub(super) missing_key: MissingKey,
    pub(super) string_maps: &'a StringMaps,
    pub(super) variables: Vec<(&'a str, Found)>,
    pub(super) output: Rendered,
    /// What all templates of the renderer have left.
    pub(super) steps: &'a mut usize,
}

impl<'a> Run<'a> {
    pub(super) fn finish(mut self, parts: &'a [Part], parameters: &Value) -> Result<Rendered, Error> {
        self.variables.push(("", Some(parameters.clone())));
        self.parts(parts, &Some(parameters.clone())).map(|_| self.output)
    }

    fn charge(&mut self, at: usize, steps: usize) -> Result<(), Error> {
        *self.steps = self.steps.saturating_sub(steps);
        match () {
            () if *self.steps == 0 => Err(Error { at, kind: ErrorKind::OutOfSteps }),
            () if self.output.text.len().max(steps) > MAX_OUTPUT_BYTES => {
                Err(Error::unsupported(at, "its output is past the limit of 1 MiB"))
            }
            () => Ok(()),
        }
    }

    fn parts(&mut self, parts: &'a [Part], dot: &Found) -> Result<Flow, Error> {
        let scope = self.variables.len();
        let mut flow = Flow::Next;
        for part in parts {
            match part {
                Part::Text(at, text) => {
                    self.output.push_verbatim(*at, text);
                    self.charge(*at, 1 + text.len() / 16)?;
                }
                Part::Action(pipeline) => {
                    let value = self.pipeline(pipeline, dot)?;
                    if pipeline.variables.is_empty() {
                        let text = value.map_or("<no value>".into(), |value| format::display(&value));
                        self.output.push_result(pipeline.at, &text);
                        self.charge(pipeline.at, 1 + text.len() / 16)?;
                    }
                }
                Part::Block(keyword, pipeline, body, otherwise) => {
                    flow = self.block(*keyword, pipeline, body, otherwise, dot)?
                }
                Part::Break => flow = Flow::Break,
                Part::Continue => flow = Flow::Continue,
            }
            if flow != Flow::Next {
                break;
            }
        }
        self.variables.truncate(scope);
        Ok(flow)
    }

    fn block(
        &mut self,
        keyword: Keyword,
        pipeline: &'a Pipeline,
        body: &'a [Part],
        otherwise: &'a [Part],
        dot: &Found,
    ) -> Result<Flow, Error> {
        let scope = self.variables.len();
        let value = self.pipeline(pipeline, dot)?.unwrap_or_default();
        let flow = match (keyword, &value) {
            (Keyword::Range, Value::Bool(_) | Value::Float(_) | Value::String(_)) => {
                Err(Error::refused(pipeline.at, format!("`range` cannot go over {}", value.description())))
            }
            (Keyword::Range, Value::Int(_)) if pipeline.variables.len() > 1 => {
                Err(Error::refused(pipeline.at, "`range` over a number takes one variable"))
            }
            (Keyword::Range, Value::Int(..0)) => self.parts(otherwise, dot),
            _ if !crate::is_true(&value) => self.parts(otherwise, dot),
            (Keyword::If, _) => self.parts(body, dot),
            (Keyword::With, _) => self.parts(body, &Some(value)),
            (Keyword::Range, _) => self.range(pipeline, &value, body).map(|()| Flow::Next),
        };
        self.variables.truncate(scope);
        flow
    }

    fn range(&mut self, pipeline: &'a Pipeline, collection: &Value, body: &'a [Part]) -> Result<(), Error> {
        let key = |step| match step {
            Step::Key(key) => Value::String(key),
            Step::Index(index) => index.into(),
        };
        let counted = (0..collection.as_i64().unwrap_or(0)).map(|number| (Value::Int(number), Value::Int(number)));
        for (key, member) in collection.members().map(|(step, member)| (key(step), member.clone())).chain(counted) {
            self.charge(pipeline.at, 1)?;
            for (name, value) in pipeline.variables.iter().rev().zip([&member, &key]) {
                *self.variable(name, pipeline.at)? = Some(value.clone());
            }
            if self.parts(body, &Some(member))? == Flow::Break {
                break;
            }
        }
        Ok(())
    }

    fn variable(&mut self, name: &str, at: usize) -> Result<&mut Found, Error> {
        let found = self.variables.iter_mut().rfind(|(own, _)| *own == name);
        found.map(|(_, value)| value).ok_or_else(|| Error::refused(at, format!("there is no variable `${name}`")))
    }

    fn pipeline(&mut self, pipeline: &'a Pipeline, dot: &Found) -> Result<Found, Error> {
        let mut piped = None;
        for command in &pipeline.commands {
            if let [Operand { at, base: Base::Constant(Value::Null), .. }] = command[..] {
                return Err(Error::refused(at, "`nil` can only be an argument"));
            }
            piped = Some(self.command(command, piped, dot)?);
        }
        // A nil that leaves a pipeline is no value at all, and so has fields like a missing key.
        let value = piped.flatten().filter(|value| !value.is_null());
        for name in &pipeline.variables {
            if pipeline.assigns {
                *self.variable(name, pipeline.at)? = value.clone()
            } else {
                self.variables.push((name, value.clone()))
            }
        }
        Ok(value)
    }

    fn command(&mut self, command: &'a [Operand], piped: Option<Found>, dot: &Found) -> Result<Found, Error> {
        let Some((first, operands)) = command.split_first() else { return Ok(None) };
        self.charge(first.at, 1)?;
        let mut value = match &first.base {
            Base::Function(name) => Some(self.call(name, first.at, operands, piped, dot)?),
            _ if !operands.is_empty() || piped.is_some() => {
                return Err(Error::refused(first.at, "this is no function, and takes no argument"));
            }
            Base::Dot => dot.clone(),
            Base::Variable(name) => self.variable(name, first.at)?.clone(),
            Base::Constant(value) => Some(value.clone()),
            Base::Group(pipeline) => self.pipeline(pipeline, dot)?,
        };
        for field in &first.fields {
            let is_missing_key = value.as_ref().is_some_and(|value| !value.is_null());
            let missing = |why: String| {
                Err(Error {
                    at: first.at,
                    kind: if is_missing_key { ErrorKind::MissingKey(why) } else { ErrorKind::Refused(why) },
                })
            };
            value = match (&value, self.missing_key) {
                (Some(map @ Value::Map(_)), _) if map.get(field).is_some() => map.get(field).cloned(),
                (None | Some(Value::Map(_)), MissingKey::Error) => {
                    return missing(format!("there is no key `{field}`, and `missingkey=error` is set"));
                }
                (Some(map), MissingKey::Zero) if self.string_maps.has(map) => Some("".into()),
                (Some(Value::Map(_)), MissingKey::Zero) => Some(Value::Null),
                (None | Some(Value::Map(_)), _) => None,
                (Some(other), _) => {
                    return missing(format!("`.{field}` is looked up in a value that is {}", other.description()));
                }
            };
        }
        Ok(value)
    }

    fn call(
        &mut self,
        name: &str,
        at: usize,
        operands: &'a [Operand],
        piped: Option<Found>,
        dot: &Found,
    ) -> Result<Value, Error> {
        let mut arguments = Vec::new();
        for operand in operands.chunks(1) {
            let value = self.command(operand, None, dot)?.unwrap_or_default();
            // `and` and `or` stop at the first value that decides them.
            if (name == "and" || name == "or") && crate::is_true(&value) == (name == "or") {
                return Ok(value);
            }
            arguments.push(value);
        }
        arguments.extend(piped.map(Option::unwrap_or_default));
        if matches!(name, "trunc" | "substr" | "indent" | "nindent" | "repeat" | "until")
            && operands.iter().any(is_int64)
        {
            return Err(Error::refused(
                at,
                format!("`{name}` cannot take the int64 that arithmetic gives; pass it through `int`"),
            ));
        }
        *self.steps = self.steps.saturating_sub(functions::cost(name, &arguments));
        self.charge(at, 0)?;
        let result = self.functions.call(name, &arguments, self.string_maps).map_err(|refusal| match refusal {
            CallError::Arguments => Error::refused(at, format!("`{name}` cannot take {}", describe(&arguments))),
            CallError::Failed(kind) => Error { at, kind },
            CallError::Unsupported => Error::unsupported(
                at,
                format!("Driftlens does not run the function `{name}`, or not with these arguments"),
            ),
        })?;
        let cost = if result.depth() as usize > driftlens_manifest::MAX_DEPTH {
            usize::MAX
        } else {
            result.weight() as usize * if result.is_scalar() { 16 } else { 1 }
        };
        self.charge(at, if cost > MAX_OUTPUT_BYTES { cost } else { cost / 16 }).map(|()| result)
    }
}

fn is_int64(operand: &Operand) -> bool {
    let Base::Group(pipeline) = &operand.base else { return false };
    matches!(pipeline.commands.last().map(|command| &command[0].base), Some(Base::Function(name))
        if matches!(&**name, "add" | "add1" | "sub" | "mul" | "div" | "mod" | "max" | "min" | "int64"))
}

fn describe(arguments: &[Value]) -> String {
    let kind = |value: &Value| match value {
        Value::Null => "a missing value",
        Value::Int(_) => "an integer",
        Value::Float(_) => "a float, as every number in the parameters is",
        other => other.description(),
    };
    if arguments.is_empty() { "no arguments".into() } else { Vec::from_iter(arguments.iter().map(kind)).join(" and ") }
}
