//! Texts that are put together from pieces of another, and the way back to it.

use std::{cell::OnceCell, rc::Rc};

use super::{Origin, Source, Span};
use crate::value::Value;

/// How new text must be written to become part of an excerpt.
#[derive(Debug)]
pub(crate) enum Embedding {
    /// Line by line, each after this prefix.
    Lines(String),
    DoubleQuoted,
    SingleQuoted,
}

impl Embedding {
    /// New text is written as it is.
    pub(crate) const VERBATIM: Self = Self::Lines(String::new());

    pub(super) fn write(&self, text: &str) -> String {
        match self {
            Self::Lines(prefix) => text.replace('\n', &format!("\n{prefix}")),
            Self::SingleQuoted => text.replace('\'', "''"),
            Self::DoubleQuoted => {
                let quoted = Value::from(text).to_string();
                quoted[1..quoted.len() - 1].to_owned()
            }
        }
    }
}

/// A stretch of an excerpt, and where it comes from.
#[derive(Debug)]
struct Piece {
    inner: Span,
    outer: Span,
}

impl Piece {
    /// Whether each byte stands for one byte.
    fn is_one_to_one(&self) -> bool {
        self.inner.len() == self.outer.len()
    }

    fn outer_offset(&self, offset: usize) -> usize {
        if offset >= self.inner.end {
            return self.outer.end;
        }
        (self.outer.start + offset - self.inner.start).min(self.outer.end)
    }
}

/// The pieces of an excerpt, in order and without gaps.
#[derive(Debug, Default)]
pub(super) struct Mapping(Vec<Piece>);

impl Mapping {
    /// Where two pieces meet, a span starts in the later one and ends in the earlier one.
    pub(super) fn outer_span(&self, span: Span) -> Span {
        let start = self.in_last_of(self.0.partition_point(|piece| piece.inner.start <= span.start), span.start);
        if span.is_empty() {
            return start..start;
        }
        let end = self.in_last_of(self.0.partition_point(|piece| piece.inner.start < span.end), span.end);
        start..end.max(start)
    }

    /// Maps an offset through the last of the first so many pieces.
    fn in_last_of(&self, pieces: usize, offset: usize) -> usize {
        self.0[..pieces].last().map_or(0, |piece| piece.outer_offset(offset))
    }

    fn push(&mut self, piece: Piece) {
        if let Some(last) = self.0.last_mut()
            && last.outer.end == piece.outer.start
            && last.is_one_to_one()
            && piece.is_one_to_one()
        {
            last.inner.end = piece.inner.end;
            last.outer.end = piece.outer.end;
        } else {
            self.0.push(piece);
        }
    }
}

/// An excerpt in the making.
#[derive(Default)]
pub(crate) struct Excerpt {
    text: String,
    mapping: Mapping,
}

impl Excerpt {
    /// Adds text that stands for `outer` of the text around it.
    pub(crate) fn push(&mut self, text: &str, outer: Span) {
        if text.is_empty() {
            return;
        }
        let start = self.text.len();
        self.text.push_str(text);
        self.mapping.push(Piece { inner: start..self.text.len(), outer });
    }

    pub(crate) fn within(self, outer: &Rc<Source>, embedding: Embedding) -> Rc<Source> {
        let origin = Origin::Within { outer: outer.clone(), mapping: self.mapping, embedding };
        Rc::new(Source { text: self.text, origin, lines: OnceCell::new() })
    }
}
