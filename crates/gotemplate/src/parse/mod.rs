//! Reads the syntax of Go's `text/template`: here its text and its blocks, and in `pipeline` what an action holds.

mod cursor;
mod definitions;
mod pipeline;

use std::collections::HashMap;

use self::cursor::Cursor;
use crate::{
    Error, Functions,
    syntax::{Block, Keyword, Part, Template},
};

/// Parsing and running recurse over blocks and parentheses.
const MAX_NESTING: usize = 64;

/// A variable is looked for among all that are in scope.
const MAX_VARIABLES: usize = 1000;

pub(crate) fn parse(text: &str, functions: &Functions) -> Result<Template, Error> {
    let mut parser = Parser {
        cursor: Cursor::new(text),
        functions,
        variables: vec![""],
        depth: 0,
        is_in_range: false,
        definitions: HashMap::new(),
    };
    match parser.parts()? {
        (parts, Ending::EndOfText) => Ok(Template { parts, definitions: parser.definitions }),
        (_, Ending::End) => Err(parser.cursor.refusal("this `end` has no `if`, `with` or `range`")),
        (_, Ending::Else) => Err(parser.cursor.refusal("this `else` has no `if`, `with` or `range`")),
    }
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    functions: &'a Functions,
    /// Those in scope, without their `$`.
    variables: Vec<&'a str>,
    depth: usize,
    is_in_range: bool,
    definitions: HashMap<String, Vec<Part>>,
}

/// What ends a row of parts.
#[derive(PartialEq)]
enum Ending {
    EndOfText,
    End,
    Else,
}

impl Parser<'_> {
    /// Reads up to the end of the text, or to an `end` or `else`, whose action is left open.
    fn parts(&mut self) -> Result<(Vec<Part>, Ending), Error> {
        let mut parts = Vec::new();
        loop {
            let at = self.cursor.at;
            let Some((text, action)) = self.cursor.rest().split_once("{{") else {
                parts.push(Part::Text { at, text: self.cursor.rest().into() });
                return Ok((parts, Ending::EndOfText));
            };
            let trims = action.strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_whitespace));
            parts.push(Part::Text { at, text: if trims { text.trim_end() } else { text }.into() });
            self.cursor.at += text.len() + if trims { "{{-".len() } else { "{{".len() };
            if self.skip_comment(trims)? {
                continue;
            }
            let ending = match self.cursor.peek_word() {
                "end" => Ending::End,
                "else" => Ending::Else,
                "define" => {
                    self.define()?;
                    continue;
                }
                _ => {
                    parts.push(self.action()?);
                    continue;
                }
            };
            self.cursor.take_word();
            return Ok((parts, ending));
        }
    }

    /// Skips the action, if it is a comment, and else the space at its start.
    fn skip_comment(&mut self, trims: bool) -> Result<bool, Error> {
        let is_spaced = self.cursor.skip_space();
        if !self.cursor.eat_here("/*") {
            return Ok(false);
        }
        if is_spaced && !trims {
            return Err(self.cursor.refusal("a comment must start right after `{{` or `{{- `"));
        }
        let length = self.cursor.rest().find("*/").ok_or_else(|| self.cursor.refusal("a comment is not closed"))?;
        self.cursor.at += length + "*/".len();
        let rest = self.cursor.rest();
        if !rest.starts_with("}}")
            && !rest.strip_prefix(char::is_whitespace).is_some_and(|rest| rest.starts_with("-}}"))
        {
            return Err(self.cursor.refusal("a comment must end right before `}}` or ` -}}`"));
        }
        self.cursor.close_action()?;
        Ok(true)
    }

    fn action(&mut self) -> Result<Part, Error> {
        let word = self.cursor.peek_word();
        let part = match word {
            "if" => return self.nested(|parser| parser.block(Keyword::If)),
            "with" => return self.nested(|parser| parser.block(Keyword::With)),
            "range" => return self.nested(|parser| parser.block(Keyword::Range)),
            "block" => return self.define_and_invoke(),
            "template" => Part::Invocation(self.invocation()?),
            "break" | "continue" if !self.is_in_range => {
                return Err(self.cursor.refusal(format!("this `{word}` has no `range`")));
            }
            "break" | "continue" => {
                self.cursor.take_word();
                if word == "break" { Part::Break } else { Part::Continue }
            }
            _ => Part::Action(self.pipeline(1)?),
        };
        self.cursor.close_action()?;
        Ok(part)
    }

    /// From the keyword to the `}}` after its `end`.
    fn block(&mut self, keyword: Keyword) -> Result<Part, Error> {
        let at = self.cursor.at;
        let word = self.cursor.take_word();
        let outer_variables = self.variables.len();
        let pipeline = self.pipeline(if keyword == Keyword::Range { 2 } else { 1 })?;
        self.cursor.close_action()?;
        let (body, ending) = self.body(keyword)?;
        self.cursor.skip_space();
        let otherwise = if ending == Ending::Else && keyword != Keyword::Range && self.cursor.peek_word() == word {
            // `else if` starts another block, which takes the `end` of both.
            vec![self.nested(|parser| parser.block(keyword))?]
        } else {
            let (otherwise, ending) = self.otherwise(ending)?;
            if ending != Ending::End {
                return Err(Error::refused(at, format!("this `{word}` has no `end`")));
            }
            self.cursor.close_action()?;
            otherwise
        };
        self.variables.truncate(outer_variables);
        Ok(Part::Block(Block { keyword, pipeline, body, otherwise }))
    }

    fn body(&mut self, keyword: Keyword) -> Result<(Vec<Part>, Ending), Error> {
        let was_in_range = self.is_in_range;
        self.is_in_range |= keyword == Keyword::Range;
        let body = self.parts();
        self.is_in_range = was_in_range;
        body
    }

    /// What follows a body with this ending.
    fn otherwise(&mut self, ending: Ending) -> Result<(Vec<Part>, Ending), Error> {
        if ending != Ending::Else {
            return Ok((Vec::new(), ending));
        }
        self.cursor.close_action()?;
        self.parts()
    }

    fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        if self.depth == MAX_NESTING {
            return Err(Error::unsupported(self.cursor.at, format!("it nests deeper than the limit of {MAX_NESTING}")));
        }
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        result
    }
}
