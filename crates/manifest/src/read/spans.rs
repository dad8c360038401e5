//! Exact spans for saphyr's events.
//!
//! Its own are loose: quoted scalars and brackets take in the comment after them, block scalars their blank lines, and
//! no event has the dash of an item. So a cursor follows the events through the text, and finds those tokens itself.

use saphyr_parser::ScalarStyle;

use crate::{layout::quoted_end, node::Style, source::Span};

pub(super) struct Cursor<'a> {
    pub(super) text: &'a str,
    /// The end of the last thing that was read.
    pub(super) done: usize,
}

impl Cursor<'_> {
    /// Where the next token starts, if it starts with one of these bytes. Comments, anchors and tags do not count.
    fn find(&self, wanted: &[u8]) -> Option<usize> {
        let bytes = self.text.as_bytes();
        let mut at = self.done;
        loop {
            let length_up_to = |ends: &[u8]| bytes[at..].iter().position(|byte| ends.contains(byte));
            at += match *bytes.get(at)? {
                b' ' | b'\t' | b'\n' | b'\r' | b':' | b',' | b'?' => 1,
                b'#' => length_up_to(b"\n\r")?,
                b'&' | b'!' => length_up_to(b" \t\n\r,]}")?,
                byte => return wanted.contains(&byte).then_some(at),
            };
        }
    }

    /// Moves past the next token, if it is one of these bytes.
    pub(super) fn take(&mut self, wanted: &[u8]) -> Option<Span> {
        let at = self.find(wanted)?;
        self.done = at + 1;
        Some(at..self.done)
    }

    /// Moves past the bracket that opens a collection, if it has one, and gives its offset.
    pub(super) fn take_opening(&mut self, bracket: u8, event: &Span) -> Option<usize> {
        // The event of a block collection covers no text.
        if event.is_empty() {
            return None;
        }
        let at = self.find(&[bracket]).filter(|at| *at < event.end)?;
        self.done = at + 1;
        Some(at)
    }

    /// Moves past a scalar, and gives its exact span.
    pub(super) fn take_scalar(&mut self, content: &str, style: ScalarStyle, event: Span) -> (Span, Style) {
        let (span, style) = match style {
            ScalarStyle::Plain if content.is_empty() => (self.empty_value(), Style::Plain),
            ScalarStyle::Plain => (self.without_properties(event), Style::Plain),
            ScalarStyle::SingleQuoted => (self.quoted(event), Style::SingleQuoted),
            ScalarStyle::DoubleQuoted => (self.quoted(event), Style::DoubleQuoted),
            ScalarStyle::Literal => (self.block(content, event), Style::Literal),
            ScalarStyle::Folded => (self.block(content, event), Style::Folded),
        };
        self.done = span.end;
        (span, style)
    }

    /// A value that is not written stands after its key's colon.
    fn empty_value(&self) -> Span {
        let after_colon = self.text[self.done..].trim_start_matches(' ').strip_prefix(':');
        let at = after_colon.map_or(self.done, |rest| self.text.len() - rest.len());
        at..at
    }

    /// Leaves out an anchor or a tag, which an edit to the value must keep.
    fn without_properties(&self, event: Span) -> Span {
        let mut rest = &self.text[event.clone()];
        while rest.starts_with(['&', '!'])
            && let Some((_, after)) = rest.split_once([' ', '\t', '\n'])
        {
            rest = after.trim_start();
        }
        event.end - rest.len()..event.end
    }

    fn quoted(&self, event: Span) -> Span {
        let start = self.find(b"\"'").unwrap_or(event.start);
        start..quoted_end(self.text, start)
    }

    fn block(&self, content: &str, event: Span) -> Span {
        let start = self.find(b"|>").unwrap_or(event.start);
        let is_blank = content.trim_ascii().is_empty();
        let end = if is_blank { start + 1 } else { self.text[..event.end].trim_ascii_end().len() };
        start..end.clamp(start, self.text.len())
    }
}
