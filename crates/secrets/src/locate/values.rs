//! Turns the entries that are secret into pieces.

use std::rc::Rc;

use driftlens_manifest::{Span, parse_value};
use driftlens_model::secrets::WithheldAs;
use rustc_hash::FxHashMap;

use super::{
    sections::{Data, is_displaced_field},
    signs::is_data_key,
};
use crate::{
    encoding::{decode, encode},
    outline::{EntryId, Outline, Scalar},
    piece::{Content, Piece},
    text::{trimmed, written_lines},
};

/// The name under which comments are listed.
const COMMENT: &str = "a comment";

/// The name under which data with no key is listed.
pub(super) const NO_KEY: &str = "text that cannot be read";

/// The entries of one document that are withheld so far.
pub(super) struct SecretEntries<'o, 'a> {
    outline: &'o Outline<'a>,
    /// The entries with each anchor, until an alias has them withheld.
    anchors: FxHashMap<&'a str, Vec<EntryId>>,
    is_withheld: Vec<bool>,
}

impl<'o, 'a> SecretEntries<'o, 'a> {
    pub(super) fn new(outline: &'o Outline<'a>) -> Self {
        let mut anchors = FxHashMap::<&str, Vec<EntryId>>::default();
        for (id, entry) in outline.entries.iter().enumerate() {
            if let Some(anchor) = entry.anchor.clone() {
                anchors.entry(&outline.text[anchor]).or_default().push(id);
            }
        }
        Self { outline, anchors, is_withheld: vec![false; outline.entries.len()] }
    }

    pub(super) fn contains(&self, id: EntryId) -> bool {
        self.is_withheld[id]
    }

    /// The pieces of an entry, of all below it, and of what their aliases repeat.
    pub(super) fn withhold(&mut self, data: Data) -> Vec<Piece> {
        let outline = self.outline;
        let mut pieces = Vec::new();
        let mut waiting = vec![data];
        while let Some(Data { id, is_base64 }) = waiting.pop() {
            if self.is_withheld[id] || is_displaced_field(outline, id) {
                continue;
            }
            self.is_withheld[id] = true;
            pieces.extend(damaged_key(outline, id));
            let is_base64 = is_base64 && outline.key(id) != "stringData";
            waiting.extend(outline.children(id).map(|id| Data { id, is_base64 }));
            match outline.written(id).strip_prefix('*').and_then(|alias| self.anchors.get_mut(alias)) {
                Some(anchored) => waiting.extend(anchored.drain(..).map(|id| Data { id, is_base64 })),
                None => pieces.extend(data_pieces(outline, id, is_base64)),
            }
        }
        pieces
    }
}

/// A key that no Secret can have may have swallowed a value.
fn damaged_key(outline: &Outline<'_>, id: EntryId) -> Vec<Piece> {
    let span = outline.entries[id].key.clone();
    if !outline.key(id).contains([' ', ':']) || outline.has_children(id) {
        return Vec::new();
    }
    let scalar = Scalar::AsWritten { text: &outline.text[span.clone()], start: span.start };
    value_pieces(&scalar, NO_KEY, false, WithheldAs::Value)
}

fn data_pieces(outline: &Outline<'_>, id: EntryId, is_base64: bool) -> Vec<Piece> {
    let entry = &outline.entries[id];
    let written = outline.written(id);
    let key = outline.key(if entry.key.is_empty() { entry.parent } else { id });
    let name = if key.is_empty() || key.contains([' ', ':']) { NO_KEY } else { &key };
    // YAML takes an unquoted password that starts with `&` for an anchor.
    if written.is_empty()
        && !outline.has_children(id)
        && let Some(anchor) = &entry.anchor
    {
        let span = anchor.start - 1..anchor.end;
        let scalar = Scalar::AsWritten { text: &outline.text[span.clone()], start: span.start };
        return value_pieces(&scalar, name, false, WithheldAs::Value);
    }
    let is_layout = written.starts_with("? ")
        || written.starts_with("```")
        || written.chars().all(|character| matches!(character, '-' | '.' | '…'))
        || (outline.has_children(id) && is_data_key(written.trim_end_matches([' ', '{'])) && entry.key.is_empty());
    if is_layout || matches!(written, "null" | "~") {
        return Vec::new();
    }
    if is_number_or_boolean(written) {
        let pieces = value_pieces(&outline.scalar(id), name, false, WithheldAs::Value);
        return pieces.into_iter().map(|piece| Piece { is_mistyped: true, ..piece }).collect();
    }
    value_pieces(&outline.scalar(id), name, is_base64 || entry.is_binary, WithheldAs::Value)
}

pub(super) fn is_number_or_boolean(written: &str) -> bool {
    let may_be = written.len() <= "false".len() || !written.starts_with(char::is_alphabetic);
    may_be && parse_value(written).is_ok_and(|value| value.as_bool().is_some() || value.as_f64().is_some())
}

/// One piece for a value in base64, else one for each of its lines.
pub(super) fn value_pieces(scalar: &Scalar<'_>, name: &str, is_base64: bool, reason: WithheldAs) -> Vec<Piece> {
    let text = scalar.text();
    if holds_no_secret(text.trim()) {
        return Vec::new();
    }
    let name = Rc::<str>::from(name);
    let piece = |span, content, starts_value| Piece {
        span,
        content,
        starts_value,
        is_mistyped: false,
        name: name.clone(),
        reason,
    };
    if is_base64 && let Some(bytes) = decode(text) {
        let span = scalar.span_of(trimmed(text, 0..text.len()));
        return vec![piece(span, Content::Base64(encode(bytes).into()), None)];
    }
    let mut value = Some(Rc::from(text));
    written_lines(text, 0)
        .map(|line| piece(scalar.span_of(line.content_span()), Content::Line(line.content().into()), value.take()))
        .collect()
}

/// Whether a value is empty, masked by Argo CD's web UI, or an action of a template with no string in it.
fn holds_no_secret(value: &str) -> bool {
    let is_action = value.starts_with("{{") && value.find("}}") == Some(value.len() - 2);
    value.bytes().all(|byte| byte == b'+') || (is_action && !value.contains(['"', '`']))
}

pub(super) fn comment_piece(text: &str, comment: Span) -> Option<Piece> {
    let words = text[comment.clone()].trim_start_matches('#');
    let span = trimmed(text, comment.end - words.len()..comment.end);
    let words = &text[span.clone()];
    let is_from_helm = words.strip_prefix("Source: ").is_some_and(|path| path.contains("/templates/"));
    if is_from_helm || !words.contains(char::is_alphanumeric) {
        return None;
    }
    let content = Content::Line(words.into());
    Some(Piece {
        span,
        content,
        starts_value: None,
        is_mistyped: false,
        name: COMMENT.into(),
        reason: WithheldAs::Comment,
    })
}
