//! Rewrites a column of the truth table, so that it is found in the same fields after redaction as before.

use driftlens_manifest::Span;
use driftlens_model::secrets::WithheldAs;
use memchr::memmem;

use super::stand_ins::StandIns;
use crate::{
    collection::Secrets,
    encoding::{decode_text, encode},
    piece::{Content, Piece, overlapping},
    scenario_texts::Located,
    text::replaced,
};

/// A shorter column says nothing about the value that it is a part of.
const SHORTEST_PART: usize = 4;

/// How `key: value` is written with quotes. The table finds a column in each of these.
const SEPARATORS: [&str; 7] = [": \"", ": '", "\": \"", "\":\"", "\": ", "\":", ":\u{a0}"];

/// The parts of a column that lie in pieces, at one place where it is found.
type Hit = Vec<(Span, Piece)>;

/// What becomes of a column.
pub(super) enum Rewrite {
    /// These parts become the whole stand-ins of their pieces.
    Pieces(Hit),
    /// It is a key and how several values begin. The lines that contain all of it get all of it back.
    Beginning { span: Span, is_base64: bool, lines: Vec<String> },
    /// It is a part of several values, or of none as they are written.
    Part { is_base64: bool },
}

/// The inputs, each with all that is withheld of it, in order.
pub(super) struct Inputs<'a> {
    texts: &'a [Located<'a>],
    secrets: &'a Secrets,
    /// The values as they are not written: decoded if they are in base64, else encoded.
    converted: String,
}

impl<'a> Inputs<'a> {
    pub(super) fn new(texts: &'a [Located<'a>], secrets: &'a Secrets) -> Self {
        let mut converted = String::new();
        for piece in texts.iter().flat_map(|text| &text.pieces) {
            let other_form = match &piece.content {
                Content::Base64(encoded) => decode_text(encoded),
                Content::Line(_) => piece.starts_value.as_deref().map(encode),
            };
            if let Some(other_form) = other_form {
                converted.extend([&piece.name, ": ", &other_form, "\n"]);
            }
        }
        Self { texts, secrets, converted }
    }

    /// Decides what becomes of a column, and has the stand-ins carry what it needs.
    pub(super) fn plan(&self, column: &str, stand_ins: &mut StandIns) -> Rewrite {
        let copies = self.secrets.pieces(Located { text: column, pieces: Vec::new() });
        let hits = self.hits(column);
        if copies.is_empty() && self.is_public(column) {
            // To keep a short value in its own stand-in would give it away.
            let is_value = |piece: &Piece| piece.starts_value.as_deref().is_some_and(|value| value.trim() == column);
            for piece in pieces_of(&hits).filter(|piece| has_line_with(piece, column) && !is_value(piece)) {
                stand_ins.keep(piece.content.text(), column);
            }
            return Rewrite::Pieces(Vec::new());
        }
        let Some(first) = hits.first() else { return self.plan_absent(column, copies, stand_ins) };
        if hits.iter().all(|hit| is_alike(hit, first)) {
            return Rewrite::Pieces(first.clone());
        }
        if let Some((span, piece)) = hits.iter().map(|hit| &hit[0]).find(|(span, _)| span.start > 0) {
            stand_ins.mark_beginning(&column[span.clone()]);
            let containing = pieces_of(&hits).filter(|piece| has_line_with(piece, column));
            let lines = containing.map(|piece| piece.content.text().to_owned()).collect();
            return Rewrite::Beginning { span: span.clone(), is_base64: is_base64(piece), lines };
        }
        for hit in &hits {
            stand_ins.mark_part(&hit[0].1.content, column);
        }
        let mut values = pieces_of(&hits).filter(|piece| piece.reason != WithheldAs::Comment);
        Rewrite::Part { is_base64: values.next().is_some_and(is_base64) }
    }

    /// A column that is found nowhere can still tell a value.
    fn plan_absent(&self, column: &str, copies: Vec<Piece>, stand_ins: &mut StandIns) -> Rewrite {
        let is_copy = copies.first().is_some_and(|copy| copy.span.end == column.len() && copy.span.start == 0);
        if !is_copy && column.len() >= SHORTEST_PART && self.converted.contains(column) {
            stand_ins.note_text(column);
            return Rewrite::Part { is_base64: false };
        }
        copies.iter().for_each(|copy| stand_ins.note(&copy.content));
        Rewrite::Pieces(copies.into_iter().map(|copy| (copy.span.clone(), copy)).collect())
    }

    /// Whether the column also stands in text that is not withheld.
    fn is_public(&self, column: &str) -> bool {
        let field = column.strip_prefix("- ").unwrap_or(column);
        let mut spellings = vec![field.to_owned()];
        if let Some((key, value)) = field.split_once(": ") {
            spellings.extend(SEPARATORS.map(|separator| format!("{key}{separator}{value}")));
        }
        spellings.iter().any(|spelling| {
            let is_in = |text: &Located<'_>| occurrences(text, spelling).any(|(_, pieces)| pieces.is_empty());
            self.texts.iter().any(is_in)
        })
    }

    /// Where the column is found in withheld text: as that is written, or as `key: value`.
    fn hits(&self, column: &str) -> Vec<Hit> {
        let mut hits = Vec::new();
        for text in self.texts {
            for (found, pieces) in occurrences(text, column).filter(|(_, pieces)| !pieces.is_empty()) {
                let within =
                    |span: &Span| span.start.max(found.start) - found.start..span.end.min(found.end) - found.start;
                hits.push(pieces.iter().map(|piece| (within(&piece.span), piece.clone())).collect());
            }
            hits.extend(text.pieces.iter().filter_map(|piece| Some(vec![(field_part(column, piece)?, piece.clone())])));
        }
        hits
    }
}

impl Rewrite {
    /// Completes the stand-ins, once all columns are planned and the tokens are settled.
    pub(super) fn settle(&self, column: &str, stand_ins: &mut StandIns) {
        if let Self::Beginning { lines, .. } = self {
            let rewritten = self.apply(column, stand_ins);
            lines.iter().for_each(|line| stand_ins.keep(line, &rewritten));
        }
    }

    pub(super) fn apply(&self, column: &str, stand_ins: &StandIns) -> String {
        match self {
            Self::Pieces(hit) => replaced(column, hit.iter().map(|(span, piece)| (span.clone(), stand_ins.of(piece)))),
            Self::Beginning { span, is_base64, .. } => {
                column[..span.start].to_owned() + &stand_ins.beginning(&column[span.clone()], *is_base64)
            }
            Self::Part { is_base64 } => stand_ins.part(column, *is_base64),
        }
    }
}

/// Each place where a text has the string, with the pieces that it touches there.
fn occurrences<'a>(text: &'a Located<'_>, string: &'a str) -> impl Iterator<Item = (Span, &'a [Piece])> {
    memmem::find_iter(text.text.as_bytes(), string).map(|at| {
        let span = at..at + string.len();
        (span.clone(), overlapping(&text.pieces, &span))
    })
}

/// The part of a column that lies in a piece, if the column is found in `key: value` with the escapes resolved.
fn field_part(column: &str, piece: &Piece) -> Option<Span> {
    let field = column.strip_prefix("- ").unwrap_or(column);
    let text = piece.content.text();
    if text.contains(field) {
        return Some(if text.contains(column) { 0 } else { 2 }..column.len());
    }
    let (key, value) = field.split_once(": ")?;
    let has_key = if piece.reason == WithheldAs::Copy { key == "value" } else { piece.name.ends_with(key) };
    (has_key && text.starts_with(value)).then(|| column.len() - value.len()..column.len())
}

fn pieces_of(hits: &[Hit]) -> impl Iterator<Item = &Piece> {
    hits.iter().flatten().map(|(_, piece)| piece)
}

/// Whether the column is rewritten in the same way for both hits.
fn is_alike(left: &Hit, right: &Hit) -> bool {
    let facts = |(span, piece): &(Span, Piece)| (span.clone(), piece.content.clone(), piece.is_mistyped);
    left.iter().map(facts).eq(right.iter().map(facts))
}

fn is_base64(piece: &Piece) -> bool {
    matches!(piece.content, Content::Base64(_))
}

fn has_line_with(piece: &Piece, column: &str) -> bool {
    piece.reason != WithheldAs::Comment && !is_base64(piece) && piece.content.text().contains(column)
}
