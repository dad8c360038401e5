//! The content of a string as a text of its own, such as the YAML inside an argocd-cm value.

use std::rc::Rc;

use super::{Node, Style};
use crate::source::{Embedding, Excerpt, Source, Span};

impl Node {
    /// This string's content, with every character mapped to where it was written.
    pub fn content(&self) -> Rc<Source> {
        let source = self.source();
        let span = self.value_span();
        let content = self.value().text();
        let align = |written: Span, indentation| {
            let text = &source.text()[..written.end.max(written.start)];
            Aligner { text, at: written.start, style: self.style(), indentation }.align(content)
        };
        match self.style() {
            Style::Literal | Style::Folded => {
                let body = block_body(source.text(), span);
                let indentation =
                    first_indentation(&source.text()[body.clone()]).saturating_sub(first_indentation(content));
                align(body, indentation).within(source, Embedding::Lines(" ".repeat(indentation)))
            }
            Style::DoubleQuoted => align(span.start + 1..span.end - 1, 0).within(source, Embedding::DoubleQuoted),
            Style::SingleQuoted => align(span.start + 1..span.end - 1, 0).within(source, Embedding::SingleQuoted),
            Style::Plain => align(span, 0).within(source, Embedding::VERBATIM),
            Style::Alias | Style::Block | Style::Flow => {
                let mut excerpt = Excerpt::default();
                excerpt.push(content, span);
                excerpt.within(source, Embedding::VERBATIM)
            }
        }
    }
}

/// A block scalar without the line of its `|` or `>`.
fn block_body(text: &str, span: Span) -> Span {
    let Some(header) = text[span.clone()].find(['\n', '\r']) else { return span.end..span.end };
    let line_break = span.start + header;
    let start = line_break + if text[line_break..].starts_with("\r\n") { 2 } else { 1 };
    start.min(span.end)..span.end
}

/// The indentation of the first line that is not blank.
fn first_indentation(text: &str) -> usize {
    let first = text.lines().find(|line| !line.trim().is_empty());
    first.map_or(0, |line| line.len() - line.trim_start_matches(' ').len())
}

/// Walks a string's content and its written form side by side. They differ in white space and in escapes only.
struct Aligner<'a> {
    /// The text up to the end of the written form.
    text: &'a str,
    at: usize,
    style: Style,
    /// How many spaces a block scalar takes off each of its lines.
    indentation: usize,
}

impl Aligner<'_> {
    fn align(mut self, mut content: &str) -> Excerpt {
        let mut excerpt = Excerpt::default();
        self.skip_indentation();
        while let Some(character) = content.chars().next() {
            let (length, written) = match self.verbatim_length(content) {
                0 => (character.len_utf8(), self.take_character(character)),
                length => (length, self.take(length)),
            };
            if self.text[written.clone()].starts_with(['\n', '\r']) {
                self.skip_indentation();
            }
            excerpt.push(&content[..length], written);
            content = &content[length..];
        }
        excerpt
    }

    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    fn take(&mut self, length: usize) -> Span {
        let start = self.at;
        self.at = self.text.ceil_char_boundary(start + length);
        start..self.at
    }

    fn skip_indentation(&mut self) {
        self.at += self.rest().bytes().take(self.indentation).take_while(|byte| *byte == b' ').count();
    }

    /// How much of the content is written as it is. That is most of a line.
    fn verbatim_length(&self, content: &str) -> usize {
        let is_verbatim =
            |(own, written): &(u8, u8)| own == written && (b' '..=b'~').contains(own) && !matches!(own, b'\'' | b'\\');
        content.bytes().zip(self.rest().bytes()).take_while(is_verbatim).count()
    }

    /// What stands for one character of the content, after any white space that folding drops.
    fn take_character(&mut self, character: char) -> Span {
        while let Some(next) = self.rest().chars().next() {
            let length = if self.rest().starts_with("\r\n") { 2 } else { next.len_utf8() };
            let is_escape = self.style == Style::DoubleQuoted && next == '\\';
            let is_folded_break = matches!(next, '\n' | '\r') && matches!(character, ' ' | '\n');
            if is_escape && self.rest()[1..].starts_with(['\n', '\r']) {
                self.at = self.text.len() - self.rest()[1..].trim_start().len();
            } else if is_escape {
                return self.take(escape_length(self.rest(), character));
            } else if self.style == Style::SingleQuoted && next == '\'' {
                return self.take(2);
            } else if next == character || is_folded_break {
                return self.take(length);
            } else if next.is_whitespace() {
                self.at += length;
            } else {
                return self.take(if character.is_whitespace() { 0 } else { length });
            }
        }
        self.take(0)
    }
}

fn escape_length(escape: &str, character: char) -> usize {
    match escape.as_bytes().get(1) {
        Some(b'x') => 4,
        Some(b'u') => 6 * character.len_utf16(),
        Some(b'U') => 10,
        _ => 2,
    }
}
