//! Quoted strings and bracketed collections that end on their line, for the fast way through YAML.

use super::{
    builder::{Builder, Lead},
    scalar,
    yaml::key_text,
};
use crate::{Style, Value, text::shared};

/// Deeper brackets and longer words are rare, and the full reader has limits of its own for them.
const DEEPEST: usize = 16;
const LONGEST_WORD: usize = 256;

/// Reads a value from a text that ends where the line does. Each method gives nothing at what it does not know.
pub(super) struct OneLine<'a> {
    pub(super) text: &'a str,
    /// The end of what was read.
    pub(super) at: usize,
    pub(super) builder: &'a mut Builder,
}

impl OneLine<'_> {
    pub(super) fn value(&mut self, depth: usize) -> Option<()> {
        let start = self.at;
        let (value, style) = match *self.text.as_bytes().get(start)? {
            bracket @ (b'[' | b'{') if depth < DEEPEST => return self.collection(bracket == b'{', depth),
            b'"' => (self.quoted(b'"')?, Style::DoubleQuoted),
            b'\'' => (self.quoted(b'\'')?, Style::SingleQuoted),
            _ => (self.word()?, Style::Plain),
        };
        self.builder.scalar(value, start..self.at, style).ok().map(drop)
    }

    fn collection(&mut self, is_map: bool, depth: usize) -> Option<()> {
        self.builder.open(is_map, self.at, Style::Flow).ok()?;
        self.at += 1;
        let mut is_first = true;
        while self.take(if is_map { b'}' } else { b']' }).is_none() {
            if !std::mem::take(&mut is_first) {
                self.take(b',')?;
                self.skip_spaces();
            }
            if is_map {
                let (start, key) = (self.at, self.word()?);
                self.builder.lead(Lead::Key(key_text(&key).ok()?, start..self.at));
                self.at += self.text[self.at..].starts_with(": ").then_some(2)?;
                self.skip_spaces();
            }
            self.value(depth + 1)?;
        }
        self.builder.close(self.at, &mut 0).ok()
    }

    /// A string with no escapes.
    fn quoted(&mut self, quote: u8) -> Option<Value> {
        let rest = &self.text[self.at + 1..];
        let content = &rest[..rest.bytes().position(|byte| byte == quote)?];
        self.at += content.len() + 2;
        (!content.contains('\\')).then(|| Value::String(shared(content)))
    }

    /// A scalar with no quotes, and with no character that could mean something inside brackets.
    fn word(&mut self) -> Option<Value> {
        let rest = &self.text[self.at..];
        let is_safe = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_' | b'/' | b'=' | b'-');
        let word = &rest[..rest.bytes().take_while(is_safe).count()];
        self.at += word.len();
        let is_usual = (1..LONGEST_WORD).contains(&word.len()) && word != "-";
        is_usual.then(|| scalar::unquoted(word))
    }

    /// Moves past spaces, and past this byte if it follows them.
    fn take(&mut self, byte: u8) -> Option<()> {
        self.skip_spaces();
        (self.text.as_bytes().get(self.at) == Some(&byte)).then(|| self.at += 1)
    }

    fn skip_spaces(&mut self) {
        while self.text.as_bytes().get(self.at) == Some(&b' ') {
            self.at += 1;
        }
    }
}
