//! The syntax of Go's `text/template`.

use driftlens_manifest::{Value, parse_json};

use super::{Error, Functions, format};

const MAX_NESTING: usize = 64;

pub(super) enum Part {
    /// Text, with its offset in the template.
    Text(usize, String),
    Action(Pipeline),
    /// `if`, `with` or `range`, with its body and what follows its `else`.
    Block(Keyword, Pipeline, Vec<Part>, Vec<Part>),
    Break,
    Continue,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keyword {
    If,
    With,
    Range,
}

pub(super) struct Pipeline {
    pub(super) at: usize,
    pub(super) variables: Vec<String>,
    /// Whether the variables get `=`, not `:=`.
    pub(super) assigns: bool,
    pub(super) commands: Vec<Vec<Operand>>,
}

pub(super) struct Operand {
    pub(super) at: usize,
    pub(super) base: Base,
    pub(super) fields: Vec<String>,
}

pub(super) enum Base {
    Dot,
    Variable(String),
    Function(String),
    Constant(Value),
    Group(Pipeline),
}

struct Parser<'a> {
    text: &'a str,
    functions: &'a Functions,
    at: usize,
    depth: usize,
    is_in_range: bool,
}

pub(super) fn parse(text: &str, functions: &Functions) -> Result<Vec<Part>, Error> {
    let mut parser = Parser { text, functions, at: 0, depth: 0, is_in_range: false };
    match parser.parts()? {
        (parts, None) => Ok(parts),
        (_, Some(word)) => Err(parser.error(format!("this `{word}` has no `if`, `with` or `range`"))),
    }
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn error(&self, message: impl Into<String>) -> Error {
        Error::refused(self.at, message)
    }

    fn skip_space(&mut self) {
        self.at = self.text.len() - self.rest().trim_start().len();
    }

    fn eat(&mut self, token: &str) -> bool {
        self.skip_space();
        let is_there = self.rest().starts_with(token);
        self.at += if is_there { token.len() } else { 0 };
        is_there
    }

    fn word(&self) -> &'a str {
        let rest = self.rest();
        &rest[..rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len())]
    }

    fn take_word(&mut self) -> &'a str {
        let word = self.word();
        self.at += word.len();
        word
    }

    fn unexpected(&self) -> Error {
        self.error(match self.rest().chars().next() {
            Some('-') => "a name cannot have `-` in it; use `index . \"a-b\"`".into(),
            Some(found) => format!("`{found}` is not expected here"),
            None => "an action is not closed with `}}`".into(),
        })
    }

    fn close(&mut self) -> Result<(), Error> {
        if self.eat("-}}") {
            self.skip_space();
            return Ok(());
        }
        if self.eat("}}") { Ok(()) } else { Err(self.unexpected()) }
    }

    fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        self.depth += 1;
        let result = if self.depth > MAX_NESTING {
            Err(Error::unsupported(self.at, format!("it nests deeper than the limit of {MAX_NESTING}")))
        } else {
            inner(self)
        };
        self.depth -= 1;
        result
    }

    /// Reads up to the end of the text, or to an `end` or `else`, whose action is left open.
    fn parts(&mut self) -> Result<(Vec<Part>, Option<&'a str>), Error> {
        let mut parts = Vec::new();
        loop {
            let (text, action) =
                self.rest().split_once("{{").map_or((self.rest(), None), |(text, action)| (text, Some(action)));
            let trims = action.is_some_and(|action| {
                action.strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_whitespace))
            });
            parts.push(Part::Text(self.at, if trims { text.trim_end() } else { text }.into()));
            if action.is_none() {
                self.at = self.text.len();
                return Ok((parts, None));
            }
            self.at += text.len() + 2 + usize::from(trims);
            let is_at_braces = trims || self.rest().starts_with('/');
            if self.eat("/*") {
                if !is_at_braces {
                    return Err(self.error("a comment must start right after `{{` or `{{- `"));
                }
                self.at += self.rest().find("*/").ok_or_else(|| self.error("a comment is not closed"))? + 2;
                self.close()?;
                continue;
            }
            let word = self.word();
            parts.push(match word {
                "end" | "else" => return Ok((parts, Some(self.take_word()))),
                "if" | "with" | "range" => self.nested(Self::block)?,
                "define" | "template" | "block" => {
                    return Err(Error::unsupported(self.at, format!("Driftlens does not run `{word}`")));
                }
                "break" | "continue" if !self.is_in_range => {
                    return Err(self.error(format!("this `{word}` has no `range`")));
                }
                "break" | "continue" => {
                    self.take_word();
                    self.close().map(|()| if word == "break" { Part::Break } else { Part::Continue })?
                }
                _ => Part::Action(self.pipeline(1).and_then(|pipeline| self.close().map(|()| pipeline))?),
            });
        }
    }

    fn block(&mut self) -> Result<Part, Error> {
        let (at, word) = (self.at, self.take_word());
        let keyword = match word {
            "if" => Keyword::If,
            "with" => Keyword::With,
            _ => Keyword::Range,
        };
        let pipeline = self.pipeline(if keyword == Keyword::Range { 2 } else { 1 })?;
        self.close()?;
        let was_in_range = self.is_in_range;
        self.is_in_range |= keyword == Keyword::Range;
        let (body, mut ending) = self.parts()?;
        self.is_in_range = was_in_range;
        let mut otherwise = Vec::new();
        if ending == Some("else") {
            self.skip_space();
            if self.word() == word && keyword != Keyword::Range {
                return Ok(Part::Block(keyword, pipeline, body, vec![self.nested(Self::block)?]));
            }
            self.close()?;
            (otherwise, ending) = self.parts()?;
        }
        if ending != Some("end") {
            return Err(Error::refused(at, format!("this `{word}` has no `end`")));
        }
        self.close().map(|()| Part::Block(keyword, pipeline, body, otherwise))
    }

    fn pipeline(&mut self, most_variables: usize) -> Result<Pipeline, Error> {
        self.skip_space();
        let (at, mut variables) = (self.at, Vec::new());
        while (variables.is_empty() || self.eat(",")) && self.eat("$") {
            variables.push(self.take_word().to_owned());
        }
        let declares = !variables.is_empty() && self.eat(":=");
        let assigns = !variables.is_empty() && !declares && self.eat("=");
        if !declares && !assigns {
            (self.at, variables) = (at, Vec::new());
        }
        if variables.len() > most_variables {
            return Err(Error::refused(at, "these are too many variables"));
        }
        let mut commands = vec![self.command()?];
        while self.eat("|") {
            commands.push(self.command()?);
        }
        Ok(Pipeline { at, variables, assigns, commands })
    }

    fn command(&mut self) -> Result<Vec<Operand>, Error> {
        let mut operands = Vec::new();
        loop {
            let before = self.at;
            self.skip_space();
            if self.rest().starts_with(['|', ')', '}']) || (self.rest().starts_with("-}}") && before < self.at) {
                return if operands.is_empty() { Err(self.error("a value is missing here")) } else { Ok(operands) };
            }
            if before == self.at && !operands.is_empty() {
                return Err(self.unexpected());
            }
            operands.push(self.operand()?);
        }
    }

    fn operand(&mut self) -> Result<Operand, Error> {
        let (at, rest) = (self.at, self.rest());
        let is_number = rest.trim_start_matches(['-', '+', '.']).starts_with(|c: char| c.is_ascii_digit());
        let base = match rest.chars().next() {
            Some('"' | '`') => Base::Constant(self.string()?),
            Some(_) if is_number => {
                let text = &rest[..rest[1..]
                    .find(|c: char| !c.is_ascii_alphanumeric() && c != '.' && c != '_')
                    .map_or(rest.len(), |length| length + 1)];
                self.at += text.len();
                let number = format::integer(text).map(Value::Int).or(text.parse().ok().map(Value::Float));
                Base::Constant(
                    number
                        .ok_or_else(|| Error::unsupported(at, format!("Driftlens cannot read the number `{text}`")))?,
                )
            }
            Some('\'') => {
                return Err(Error::unsupported(
                    at,
                    "in Go, single quotes make a character's number; a string needs double quotes",
                ));
            }
            Some('.') => Base::Dot,
            _ if self.eat("$") => Base::Variable(self.take_word().into()),
            _ if self.eat("(") => {
                let inner = self.nested(|parser| parser.pipeline(1))?;
                if self.eat(")") { Base::Group(inner) } else { return Err(self.error("a `(` is not closed")) }
            }
            _ => match self.take_word() {
                "" => return Err(self.unexpected()),
                "nil" => Base::Constant(Value::Null),
                word @ ("true" | "false") => Base::Constant((word == "true").into()),
                name if self.functions.has(name) => Base::Function(name.into()),
                name => {
                    return Err(Error::refused(
                        at,
                        format!("there is no function `{name}`; a parameter is written with a dot, as `.{name}`"),
                    ));
                }
            },
        };
        let mut fields = Vec::new();
        while self.rest().starts_with('.') {
            self.at += 1;
            if self.word().is_empty() && (self.at > at + 1 || self.rest().starts_with('.')) {
                return Err(self.error("a name is missing after the dot"));
            }
            fields.extend(Some(self.take_word()).filter(|word| !word.is_empty()).map(str::to_owned));
        }
        Ok(Operand { at, base, fields })
    }

    /// Between backticks, nothing is an escape.
    fn string(&mut self) -> Result<Value, Error> {
        let (rest, mut is_escaped) = (self.rest(), false);
        let is_raw = rest.starts_with('`');
        let closes = |character: char| {
            let closes = !is_escaped && character == if is_raw { '`' } else { '"' };
            is_escaped = !is_raw && !is_escaped && character == '\\';
            closes
        };
        let end = rest[1..].find(closes).ok_or_else(|| self.error("a string is not closed"))? + 2;
        let value = if is_raw { Some(rest[1..end - 1].into()) } else { parse_json(&rest[..end].replace('\t', "\\t")) };
        let is_go_escape = |pair: &[u8]| matches!(pair, [b'\\', b'x' | b'a' | b'v' | b'U' | b'0'..=b'3']);
        if value.is_none() && rest.as_bytes()[..end].windows(2).any(is_go_escape) {
            return Err(Error::unsupported(self.at, "Driftlens reads only the escapes that JSON has"));
        }
        let value =
            value.ok_or_else(|| self.error("this string has an escape or a line break that Go does not take"))?;
        self.at += end;
        Ok(value)
    }
}
