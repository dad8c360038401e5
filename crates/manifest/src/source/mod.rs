//! A text to read, and the way back from it to what the user pasted.
//!
//! What is parsed is often an excerpt: the inside of a Markdown fence, or YAML within an argocd-cm string. An excerpt
//! maps its offsets to those of the text around it, so that places and edits always refer to the paste.

mod excerpt;
mod lines;

use std::{cell::OnceCell, rc::Rc};

use driftlens_model::{Edit, FileId, Input, Place};

use self::excerpt::Mapping;
pub(crate) use self::excerpt::{Embedding, Excerpt};
pub use self::lines::LineIndex;

/// A range of bytes in a [`Source`].
pub type Span = std::ops::Range<usize>;

/// A pasted text, or an excerpt of one.
#[derive(Debug)]
pub struct Source {
    text: String,
    origin: Origin,
    lines: OnceCell<LineIndex>,
}

#[derive(Debug)]
enum Origin {
    Pasted { input: Input, file: Option<FileId> },
    Within { outer: Rc<Source>, mapping: Mapping, embedding: Embedding },
}

impl Source {
    /// The text of one of a scenario's inputs.
    pub fn new(input: Input, text: impl Into<String>) -> Rc<Self> {
        Rc::new(Self { text: text.into(), origin: Origin::Pasted { input, file: None }, lines: OnceCell::new() })
    }

    /// The text of one of several files, whose places name it.
    pub fn of_file(input: Input, file: FileId, text: impl Into<String>) -> Rc<Self> {
        Rc::new(Self { text: text.into(), origin: Origin::Pasted { input, file: Some(file) }, lines: OnceCell::new() })
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| LineIndex::new(&self.text))
    }

    /// The bytes at a place whose lines and columns count in this very text.
    pub fn span_at(&self, place: Place) -> Span {
        let start = self.lines().offset(&self.text, place.start());
        start..self.lines().offset(&self.text, place.end()).max(start)
    }

    /// The bytes of the paste that a span of this text comes from.
    pub fn pasted_span(&self, span: Span) -> Span {
        match &self.origin {
            Origin::Pasted { .. } => self.text.floor_char_boundary(span.start)..self.text.ceil_char_boundary(span.end),
            Origin::Within { outer, mapping, .. } => outer.pasted_span(mapping.outer_span(span)),
        }
    }

    /// The place in the paste that a span of this text comes from.
    pub fn place(&self, span: Span) -> Place {
        match &self.origin {
            Origin::Pasted { input, file } => {
                let span = self.pasted_span(span);
                let (line, column) = self.lines().position(span.start);
                let (end_line, end_column) = self.lines().position(span.end);
                Place { input: *input, file: *file, line, column, end_line, end_column }
            }
            Origin::Within { outer, mapping, .. } => outer.place(mapping.outer_span(span)),
        }
    }

    /// The edit to the paste that replaces a span of this text. It adds the indentation, escapes and line ends that
    /// the text around this one needs.
    pub fn edit(&self, span: Span, text: &str) -> Edit {
        match &self.origin {
            Origin::Pasted { .. } => {
                let text = if self.uses_crlf() { text.replace('\n', "\r\n") } else { text.into() };
                Edit { place: self.place(span), text }
            }
            Origin::Within { outer, mapping, embedding } => {
                outer.edit(mapping.outer_span(span), &embedding.write(text))
            }
        }
    }

    fn uses_crlf(&self) -> bool {
        self.text[self.line_at(0).end..].starts_with("\r\n")
    }

    /// The line that holds an offset, without its line break. It never ends before the offset, so between the two
    /// characters of a CRLF it is empty.
    pub fn line_at(&self, offset: usize) -> Span {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.lines().line_around(&self.text, offset);
        if line.end < offset { offset..offset } else { line }
    }

    /// Where an offset of an excerpt lies in the text directly around it.
    pub(crate) fn outer_offset(&self, offset: usize) -> usize {
        match &self.origin {
            Origin::Pasted { .. } => offset,
            Origin::Within { mapping, .. } => mapping.outer_span(offset..offset).start,
        }
    }
}
