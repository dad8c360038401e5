//! A text to read, and the way back from it to what the user pasted.
//!
//! What is parsed is often an excerpt: the inside of a Markdown fence, or YAML within an argocd-cm string. An excerpt
//! maps its offsets to those of the text around it, so that places and edits always refer to the paste.

use std::{cell::OnceCell, rc::Rc};

use driftlens_model::{Edit, FileId, Input, Place};

use crate::{Value, lines::LineIndex};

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
    Within { outer: Rc<Source>, pieces: Vec<Piece>, embedding: Embedding },
}

/// A stretch of an excerpt that starts at `start` and comes from `outer`.
#[derive(Debug)]
struct Piece {
    start: usize,
    outer: Span,
}

/// How new text must be written to become part of an excerpt.
#[derive(Debug)]
pub(crate) enum Embedding {
    /// Line by line, each after this prefix.
    Lines(String),
    DoubleQuoted,
    SingleQuoted,
}

/// An excerpt in the making.
#[derive(Default)]
pub(crate) struct Excerpt {
    text: String,
    pieces: Vec<Piece>,
}

impl Excerpt {
    /// Adds text that stands for `outer` of the text around it.
    pub(crate) fn push(&mut self, text: &str, outer: Span) {
        let start = self.text.len();
        match self.pieces.last_mut() {
            _ if text.is_empty() => {}
            Some(last)
                if last.outer.end == outer.start
                    && last.outer.len() == start - last.start
                    && outer.len() == text.len() =>
            {
                last.outer.end = outer.end;
            }
            _ => self.pieces.push(Piece { start, outer }),
        }
        self.text.push_str(text);
    }

    pub(crate) fn within(self, outer: &Rc<Source>, embedding: Embedding) -> Rc<Source> {
        let origin = Origin::Within { outer: outer.clone(), pieces: self.pieces, embedding };
        Rc::new(Source { text: self.text, origin, lines: OnceCell::new() })
    }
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
            Origin::Within { outer, pieces, .. } => outer.pasted_span(self.lift(pieces, span)),
        }
    }

    /// The place in the paste that a span of this text comes from.
    pub fn place(&self, span: Span) -> Place {
        match &self.origin {
            Origin::Pasted { input, file } => {
                let (lines, span) = (self.lines(), self.pasted_span(span));
                let ((line, column), (end_line, end_column)) = (lines.position(span.start), lines.position(span.end));
                Place { input: *input, file: *file, line, column, end_line, end_column }
            }
            Origin::Within { outer, pieces, .. } => outer.place(self.lift(pieces, span)),
        }
    }

    /// The edit to the paste that replaces a span of this text. It adds the indentation, escapes and line ends that
    /// the text around this one needs.
    pub fn edit(&self, span: Span, text: &str) -> Edit {
        let Origin::Within { outer, pieces, embedding } = &self.origin else {
            let crlf = self.text.find('\n').is_some_and(|at| self.text[..at].ends_with('\r'));
            return Edit { place: self.place(span), text: if crlf { text.replace('\n', "\r\n") } else { text.into() } };
        };
        let text = match embedding {
            Embedding::Lines(prefix) => text.replace('\n', &format!("\n{prefix}")),
            Embedding::SingleQuoted => text.replace('\'', "''"),
            Embedding::DoubleQuoted => {
                let quoted = Value::from(text).to_string();
                quoted[1..quoted.len() - 1].to_owned()
            }
        };
        outer.edit(self.lift(pieces, span), &text)
    }

    /// The line that holds an offset, without its line break.
    pub fn line_at(&self, offset: usize) -> Span {
        let offset = self.text.floor_char_boundary(offset);
        let start = memchr::memrchr2(b'\n', b'\r', &self.text.as_bytes()[..offset]).map_or(0, |at| at + 1);
        start
            ..memchr::memchr2(b'\n', b'\r', &self.text.as_bytes()[offset..])
                .map_or(self.text.len(), |length| offset + length)
    }

    fn lift(&self, pieces: &[Piece], span: Span) -> Span {
        let outer = |offset: usize, is_end: bool| {
            let after = pieces.partition_point(|piece| piece.start < offset || (!is_end && piece.start == offset));
            let Some(piece) = pieces.get(after.saturating_sub(1)) else { return 0 };
            let end = pieces.get(after.max(1)).map_or(self.text.len(), |next| next.start);
            if offset >= end {
                piece.outer.end
            } else {
                (piece.outer.start + offset - piece.start).min(piece.outer.end)
            }
        };
        let start = outer(span.start, false);
        start..if span.is_empty() { start } else { outer(span.end, true).max(start) }
    }
}
