//! A stretch of text that is withheld.

use std::rc::Rc;

use driftlens_manifest::Span;
use driftlens_model::secrets::WithheldAs;

/// One line of a value, a whole value in base64, or a comment.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    /// Where it is written, inside any quotes.
    pub(crate) span: Span,
    pub(crate) content: Content,
    /// The whole value, if this is the first line of one that is not in base64.
    pub(crate) starts_value: Option<Rc<str>>,
    /// Whether YAML reads it as a number or a boolean, which a Secret cannot hold.
    pub(crate) is_mistyped: bool,
    /// The key of the value.
    pub(crate) name: Rc<str>,
    pub(crate) reason: WithheldAs,
}

/// What a piece says, with its escapes resolved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    /// A line without the spaces around it.
    Line(Rc<str>),
    /// Valid base64, on one line.
    Base64(Rc<str>),
}

impl Content {
    pub(crate) fn text(&self) -> &str {
        match self {
            Self::Line(text) | Self::Base64(text) => text,
        }
    }
}

/// Sorts pieces, and makes one of those that overlap.
pub(crate) fn in_order(mut pieces: Vec<Piece>) -> Vec<Piece> {
    pieces.sort_by_key(|piece| (piece.span.start, std::cmp::Reverse(piece.span.end)));
    pieces.dedup_by(|later, earlier| {
        let overlaps = later.span.start < earlier.span.end;
        if overlaps {
            earlier.span.end = earlier.span.end.max(later.span.end);
        }
        overlaps
    });
    pieces
}

/// The stretches of a text of this length that lie between its pieces, which are in order.
pub(crate) fn gaps(pieces: &[Piece], length: usize) -> impl Iterator<Item = Span> {
    let starts = std::iter::once(0).chain(pieces.iter().map(|piece| piece.span.end));
    let ends = pieces.iter().map(|piece| piece.span.start).chain([length]);
    starts.zip(ends).map(|(start, end)| start..end)
}

/// Those of the pieces, which are in order, that share a byte with the span.
pub(crate) fn overlapping<'a>(pieces: &'a [Piece], span: &Span) -> &'a [Piece] {
    let first = pieces.partition_point(|piece| piece.span.end <= span.start);
    let after = pieces.partition_point(|piece| piece.span.start < span.end);
    &pieces[first..after.max(first)]
}
