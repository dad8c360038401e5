//! The content of a string as a text of its own, such as the YAML inside an argocd-cm value.

use std::rc::Rc;

use crate::{
    Node, Source, Span, Style,
    source::{Embedding, Excerpt},
};

impl Node {
    /// This string's content, with every character mapped to where it was written.
    pub fn content(&self) -> Rc<Source> {
        let (source, span, content) = (self.source(), self.value_span(), self.value().text());
        let written = &source.text()[span.clone()];
        let mut excerpt = Excerpt::default();
        let embedding = match self.style() {
            Style::Literal | Style::Folded => {
                let body = written.find(['\n', '\r']).map_or(span.end, |header| span.start + header);
                let body = body + if source.text()[body..].starts_with("\r\n") { 2 } else { 1 };
                let body = body.min(span.end)..span.end;
                let prefix = block_indentation(&source.text()[body.clone()], content);
                align(&mut excerpt, content, source.text(), body, self.style(), prefix);
                Embedding::Lines(" ".repeat(prefix))
            }
            Style::DoubleQuoted | Style::SingleQuoted => {
                align(&mut excerpt, content, source.text(), span.start + 1..span.end - 1, self.style(), 0);
                if self.style() == Style::DoubleQuoted { Embedding::DoubleQuoted } else { Embedding::SingleQuoted }
            }
            Style::Plain => {
                align(&mut excerpt, content, source.text(), span, Style::Plain, 0);
                Embedding::Lines(String::new())
            }
            Style::Alias | Style::Block | Style::Flow => {
                excerpt.push(content, span);
                Embedding::Lines(String::new())
            }
        };
        excerpt.within(source, embedding)
    }
}

/// How many spaces a block scalar takes off each of its lines.
fn block_indentation(body: &str, content: &str) -> usize {
    let first = |text: &str| {
        text.lines()
            .find(|line| !line.trim().is_empty())
            .map_or(0, |line| line.len() - line.trim_start_matches(' ').len())
    };
    first(body).saturating_sub(first(content))
}

/// Walks the content and its written form side by side. They differ in white space and in escapes only.
fn align(excerpt: &mut Excerpt, content: &str, text: &str, written: Span, style: Style, indentation: usize) {
    let (mut at, end) = (written.start, written.end.max(written.start));
    let skip_spaces = |at: usize, most: usize| at + text[at..end].bytes().take(most).take_while(|b| *b == b' ').count();
    at = skip_spaces(at, indentation);
    let mut rest = content;
    while let Some(character) = rest.chars().next() {
        // Most of a line is written as it is.
        let is_verbatim =
            |(own, written): &(u8, u8)| own == written && matches!(own, b' '..=b'&' | b'('..=b'[' | b']'..=b'~');
        let verbatim = rest.bytes().zip(text[at..end].bytes()).take_while(is_verbatim).count();
        if verbatim > 0 {
            excerpt.push(&rest[..verbatim], at..at + verbatim);
            (rest, at) = (&rest[verbatim..], at + verbatim);
            continue;
        }
        rest = &rest[character.len_utf8()..];
        let (length, ends_line) = loop {
            let rest = &text[at..end];
            let Some(next) = rest.chars().next() else { break (0, false) };
            let is_break = matches!(next, '\n' | '\r');
            let length = if rest.starts_with("\r\n") { 2 } else { next.len_utf8() };
            match (style, next) {
                (Style::DoubleQuoted, '\\') if rest[1..].starts_with(['\n', '\r']) => {
                    at = end - rest[1..].trim_start().len();
                }
                (Style::DoubleQuoted, '\\') => break (escape_length(rest, character), false),
                (Style::SingleQuoted, '\'') => break (rest.len().min(2), false),
                _ if next == character || (is_break && matches!(character, ' ' | '\n')) => break (length, is_break),
                _ if next.is_whitespace() => at += length,
                _ if character.is_whitespace() => break (0, false),
                _ => break (length, false),
            }
        };
        let next = text.ceil_char_boundary(at + length).min(end);
        excerpt.push(character.encode_utf8(&mut [0; 4]), at..next);
        at = if ends_line { skip_spaces(next, indentation) } else { next };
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
