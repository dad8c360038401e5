//! Runs a parsed template: here its text and its blocks, and in `pipeline` what an action holds.

mod go_types;
mod pipeline;

use driftlens_manifest::{Step, Value};

use crate::{
    Error, ErrorKind, Functions, MAX_OUTPUT_BYTES, MissingKey, Rendered, format,
    functions::Environment,
    is_true,
    syntax::{Block, Invocation, Keyword, Part, Pipeline, Template},
};

/// Running recurses over blocks and invocations, and a template can invoke itself.
const MAX_DEPTH: usize = 128;

/// `None` is a key that is not there, which Go tells from `null`.
type Found = Option<Value>;

/// What comes after a part.
#[derive(PartialEq)]
enum Flow {
    Next,
    Break,
    Continue,
}

struct Variable<'a> {
    /// Without its `$`.
    name: &'a str,
    value: Found,
    /// Whether Go holds its number as an `int64`, and not as an `int`.
    is_int64: bool,
}

pub(crate) struct Run<'a> {
    template: &'a Template,
    functions: &'a Functions,
    missing_key: MissingKey,
    environment: Environment<'a>,
    /// The innermost is last.
    variables: Vec<Variable<'a>>,
    depth: usize,
    /// Whether an `int64` has gone where it is no longer told from an `int`, such as into a list.
    has_untracked_int64: bool,
    output: Rendered,
}

impl<'a> Run<'a> {
    pub(crate) fn new(
        template: &'a Template,
        functions: &'a Functions,
        missing_key: MissingKey,
        environment: Environment<'a>,
    ) -> Self {
        Self {
            template,
            functions,
            missing_key,
            environment,
            variables: Vec::new(),
            depth: 0,
            has_untracked_int64: false,
            output: Rendered::default(),
        }
    }

    pub(crate) fn render(mut self, data: &Value) -> Result<Rendered, Error> {
        let template = self.template;
        self.whole(&template.parts, &Some(data.clone()))?;
        Ok(self.output)
    }

    /// Runs a template or a definition. Its only variable is `$`, which is its data.
    fn whole(&mut self, parts: &'a [Part], dot: &Found) -> Result<(), Error> {
        let root = Variable { name: "", value: dot.clone(), is_int64: false };
        let outer_variables = std::mem::replace(&mut self.variables, vec![root]);
        self.parts(parts, dot)?;
        self.variables = outer_variables;
        Ok(())
    }

    fn invoke(&mut self, invocation: &'a Invocation, dot: &Found) -> Result<(), Error> {
        let Invocation { at, name, data } = invocation;
        self.pay(*at, 1 + name.len() / 64)?;
        let template = self.template;
        let Some(parts) = template.definitions.get(name) else {
            return Err(Error::refused(
                *at,
                format!("no template `{}` is defined in this string", name.replace('`', "'")),
            ));
        };
        if self.depth >= MAX_DEPTH {
            return Err(Error::unsupported(*at, format!("its templates nest deeper than the limit of {MAX_DEPTH}")));
        }
        let mut value = None;
        if let Some(pipeline) = data {
            self.has_untracked_int64 |= self.gives_int64(pipeline);
            value = self.pipeline(pipeline, dot)?;
        }
        self.whole(parts, &value)
    }

    fn pay(&mut self, at: usize, steps: usize) -> Result<(), Error> {
        self.environment.budget.pay(steps).map_err(|kind| Error { at, kind })
    }

    /// Pays for adding this text to the output, unless that would be too long.
    fn pay_output(&mut self, at: usize, text: &str) -> Result<(), Error> {
        self.environment.budget.pay_bytes(text.len()).map_err(|kind| Error { at, kind })?;
        if self.output.text.len() + text.len() > MAX_OUTPUT_BYTES {
            return Err(Error { at, kind: ErrorKind::too_large() });
        }
        Ok(())
    }

    fn parts(&mut self, parts: &'a [Part], dot: &Found) -> Result<Flow, Error> {
        let outer_variables = self.variables.len();
        let mut flow = Flow::Next;
        self.depth += 1;
        for part in parts {
            flow = self.part(part, dot)?;
            if flow != Flow::Next {
                break;
            }
        }
        self.depth -= 1;
        self.variables.truncate(outer_variables);
        Ok(flow)
    }

    fn part(&mut self, part: &'a Part, dot: &Found) -> Result<Flow, Error> {
        match part {
            Part::Text { at, text } => {
                self.pay_output(*at, text)?;
                self.output.push_verbatim(*at, text);
            }
            Part::Action(pipeline) => self.action(pipeline, dot)?,
            Part::Block(block) => return self.block(block, dot),
            Part::Invocation(invocation) => self.invoke(invocation, dot)?,
            Part::Break => return Ok(Flow::Break),
            Part::Continue => return Ok(Flow::Continue),
        }
        Ok(Flow::Next)
    }

    /// Prints the value of a pipeline, unless it goes into a variable.
    fn action(&mut self, pipeline: &'a Pipeline, dot: &Found) -> Result<(), Error> {
        let value = self.pipeline(pipeline, dot)?;
        if pipeline.variables.is_empty() {
            let value = value.unwrap_or_else(|| "<no value>".into());
            self.pay(pipeline.at, value.weight() as usize)?;
            let text = format::display(&value);
            self.pay_output(pipeline.at, &text)?;
            self.output.push_result(pipeline.at, &text);
        }
        Ok(())
    }

    fn block(&mut self, block: &'a Block, dot: &Found) -> Result<Flow, Error> {
        let outer_variables = self.variables.len();
        self.has_untracked_int64 |= block.keyword != Keyword::If && self.gives_int64(&block.pipeline);
        let value = self.pipeline(&block.pipeline, dot)?.unwrap_or_default();
        let flow = match block.keyword {
            Keyword::Range => self.range(block, &value, dot),
            Keyword::If if is_true(&value) => self.parts(&block.body, dot),
            Keyword::With if is_true(&value) => self.parts(&block.body, &Some(value)),
            Keyword::If | Keyword::With => self.parts(&block.otherwise, dot),
        };
        self.variables.truncate(outer_variables);
        flow
    }

    fn range(&mut self, block: &'a Block, value: &Value, dot: &Found) -> Result<Flow, Error> {
        let at = block.pipeline.at;
        match value {
            Value::Bool(_) | Value::Float(_) | Value::String(_) => {
                Err(Error::refused(at, format!("`range` cannot go over {}", value.description())))
            }
            Value::Int(_) if block.pipeline.variables.len() > 1 => {
                Err(Error::refused(at, "`range` over a number takes one variable"))
            }
            Value::Int(count @ 1..) => self.repeat(block, (0..*count).map(|number| (number.into(), number.into()))),
            Value::List(_) | Value::Map(_) if is_true(value) => {
                self.repeat(block, value.members().map(|(step, member)| (key(step), member.clone())))
            }
            _ => self.parts(&block.otherwise, dot),
        }
    }

    /// Runs the body of a `range` for each key and member.
    fn repeat(&mut self, block: &'a Block, members: impl Iterator<Item = (Value, Value)>) -> Result<Flow, Error> {
        let Pipeline { at, variables, .. } = &block.pipeline;
        for (key, member) in members {
            self.pay(*at, 1)?;
            // A single variable gets the member.
            for (name, value) in variables.iter().rev().zip([&member, &key]) {
                self.variable(name, *at)?.value = Some(value.clone());
            }
            if self.parts(&block.body, &Some(member))? == Flow::Break {
                break;
            }
        }
        Ok(Flow::Next)
    }

    fn variable(&mut self, name: &str, at: usize) -> Result<&mut Variable<'a>, Error> {
        let position = self.variables.iter().rposition(|variable| variable.name == name);
        let position = position.ok_or_else(|| Error::no_variable(at, name))?;
        let compared = self.variables.len() - position;
        self.pay(at, compared.saturating_mul(16 + name.len()) / 512)?;
        Ok(&mut self.variables[position])
    }
}

fn key(step: Step) -> Value {
    match step {
        Step::Key(key) => Value::String(key),
        Step::Index(index) => index.into(),
    }
}
