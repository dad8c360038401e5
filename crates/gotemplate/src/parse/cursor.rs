//! A place in a template's text, and the words and literals that can be read there.

use driftlens_manifest::{Value, parse_json};

use crate::{Error, format};

pub(super) struct Cursor<'a> {
    text: &'a str,
    pub(super) at: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub(super) fn refusal(&self, why: impl Into<String>) -> Error {
        Error::refused(self.at, why)
    }

    pub(super) fn unexpected(&self) -> Error {
        match self.rest().chars().next() {
            Some('-') => self.refusal("a name cannot have `-` in it; use `index . \"a-b\"`"),
            Some(found) => self.refusal(format!("`{found}` is not expected here")),
            None => self.refusal("an action is not closed with `}}`"),
        }
    }

    /// Tells whether there was any.
    pub(super) fn skip_space(&mut self) -> bool {
        let length = self.rest().len() - self.rest().trim_start().len();
        self.at += length;
        length > 0
    }

    /// Takes the token, if it comes right here.
    pub(super) fn eat_here(&mut self, token: &str) -> bool {
        let is_there = self.rest().starts_with(token);
        if is_there {
            self.at += token.len();
        }
        is_there
    }

    /// Skips white space, and takes the token if it comes next.
    pub(super) fn eat(&mut self, token: &str) -> bool {
        self.skip_space();
        self.eat_here(token)
    }

    /// Takes the `}}` that ends an action.
    pub(super) fn close_action(&mut self) -> Result<(), Error> {
        if self.eat("-}}") {
            self.skip_space();
        } else if !self.eat("}}") {
            return Err(self.unexpected());
        }
        Ok(())
    }

    pub(super) fn peek_word(&self) -> &'a str {
        let rest = self.rest();
        let end = rest.find(|character: char| !character.is_alphanumeric() && character != '_');
        &rest[..end.unwrap_or(rest.len())]
    }

    pub(super) fn take_word(&mut self) -> &'a str {
        let word = self.peek_word();
        self.at += word.len();
        word
    }

    pub(super) fn is_at_number(&self) -> bool {
        self.rest().trim_start_matches(['-', '+', '.']).starts_with(|character: char| character.is_ascii_digit())
    }

    pub(super) fn take_number(&mut self) -> Result<Value, Error> {
        let rest = self.rest();
        let is_part = |character: char| character.is_ascii_alphanumeric() || character == '.' || character == '_';
        // The first character may be a sign.
        let after = rest[1..].trim_start_matches(is_part);
        let written = &rest[..rest.len() - after.len()];
        let number = format::integer(written).map(Value::Int).or_else(|| written.parse().ok().map(Value::Float));
        let number = number
            .ok_or_else(|| Error::unsupported(self.at, format!("Driftlens cannot read the number `{written}`")))?;
        self.at += written.len();
        Ok(number)
    }

    /// A string between backticks, in which nothing is an escape.
    pub(super) fn take_raw_string(&mut self) -> Result<Value, Error> {
        let (text, _) = self.rest()[1..].split_once('`').ok_or_else(|| self.refusal("a string is not closed"))?;
        self.at += text.len() + "``".len();
        Ok(text.into())
    }

    /// A string between double quotes.
    pub(super) fn take_string(&mut self) -> Result<Value, Error> {
        let quoted = self.peek_quoted().ok_or_else(|| self.refusal("a string is not closed"))?;
        if let Some(value) = parse_json(&quoted.replace('\t', "\\t")) {
            self.at += quoted.len();
            return Ok(value);
        }
        let is_go_escape = |pair: &[u8]| matches!(pair, [b'\\', b'x' | b'a' | b'v' | b'U' | b'0'..=b'3']);
        if quoted.as_bytes().windows(2).any(is_go_escape) {
            return Err(Error::unsupported(self.at, "Driftlens reads only the escapes that JSON has"));
        }
        Err(self.refusal("this string has an escape or a line break that Go does not take"))
    }

    /// From the double quote that is here to the next that is not escaped.
    fn peek_quoted(&self) -> Option<&'a str> {
        let mut bytes = self.rest().bytes().enumerate().skip(1);
        loop {
            match bytes.next()? {
                (at, b'"') => return Some(&self.rest()[..=at]),
                (_, b'\\') => _ = bytes.next(),
                _ => {}
            }
        }
    }
}
