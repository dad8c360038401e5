//! Finds where a text has the values and the comments of Secrets.

mod objects;
mod signs;
mod views;

use std::{borrow::Cow, rc::Rc};

use driftlens_manifest::{Span, parse_json, parse_value};
use driftlens_model::secrets::{Redaction, WithheldAs};
use rustc_hash::FxHashMap;

use self::objects::{Context, Data, is_displaced_field};
pub(crate) use self::{
    objects::is_data_key,
    signs::{is_named_secret, url_password},
};
use crate::{
    encoding::{decode, encode},
    outline::{EntryId, Outline, Scalar},
    piece::{Content, Piece},
    text::{shifted, trimmed, written_lines},
};

/// How many strings may be nested in one another, as in a last-applied copy in a scenario file in Markdown.
const MAX_NESTING: usize = 8;

/// The name under which comments are listed.
const COMMENT: &str = "a comment";

/// The name under which data with no key is listed.
const NO_KEY: &str = "text that cannot be read";

/// The secret pieces of a text, in no order. They can overlap.
pub(crate) fn locate(text: &str, redaction: Redaction) -> Vec<Piece> {
    Locator { redaction, context: Context::Pasted, nesting: 0 }.text(text)
}

/// The same for a string in a resource, in which only its kind makes a Secret.
pub(crate) fn locate_embedded(text: &str) -> Vec<Piece> {
    Locator { redaction: Redaction::Secrets, context: Context::Embedded, nesting: 0 }.text(text)
}

/// The pieces of a string that is secret as a whole.
pub(crate) fn whole_value(name: &str, text: &str, reason: WithheldAs) -> Vec<Piece> {
    value_pieces(&Scalar::AsWritten { text, start: 0 }, name, false, reason)
}

#[derive(Clone, Copy)]
struct Locator {
    redaction: Redaction,
    context: Context,
    nesting: usize,
}

impl Locator {
    fn is_worth_reading(self, text: &str) -> bool {
        match self.context {
            _ if self.nesting > MAX_NESTING => false,
            _ if self.redaction == Redaction::SecretLooking => true,
            Context::Pasted => signs::may_hold_secret(text),
            Context::Embedded => signs::names_secret_kind(text),
            Context::InSecret => text.contains([':', '\\']),
        }
    }

    fn within(self, context: Context) -> Self {
        Self { context, nesting: self.nesting + 1, ..self }
    }

    fn text(self, text: &str) -> Vec<Piece> {
        let mut pieces = Vec::new();
        if self.context != Context::Pasted && !self.is_worth_reading(text) {
            return pieces;
        }
        for view in views::without_margin(text) {
            for span in views::documents(&view).into_iter().filter(|span| self.is_worth_reading(&view[span.clone()])) {
                let document = views::with_json_rejoined(&view[span.clone()]);
                let found = self.document(&Outline::new(&document));
                pieces.extend(found.into_iter().map(|piece| Piece { span: shifted(piece.span, span.start), ..piece }));
            }
        }
        pieces
    }

    fn document(self, outline: &Outline<'_>) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut contexts = vec![Context::Embedded; outline.entries.len()];
        let mut data = Vec::new();
        for secret in objects::secrets(outline, self.context) {
            contexts[secret.entries()].fill(Context::InSecret);
            data.extend(secret.data());
            pieces.extend(secret.comments().filter_map(|comment| comment_piece(outline.text, comment)));
        }
        let is_data = withhold_data(outline, data, &mut pieces);
        for id in (0..outline.entries.len()).filter(|id| !is_data[*id] && !outline.written(*id).is_empty()) {
            pieces.extend(self.other_value(outline, id, contexts[id]));
        }
        if outline.comments.iter().any(|comment| signs::names_secret_kind(&outline.text[comment.clone()])) {
            let locator = Self { redaction: Redaction::Secrets, ..self.within(Context::Embedded) };
            pieces.extend(locator.text(&views::uncommented(outline.text)));
        }
        pieces
    }

    /// What is secret in a value that is no Secret's data: a manifest in it, or all of it if it looks secret.
    fn other_value(self, outline: &Outline<'_>, id: EntryId, context: Context) -> Vec<Piece> {
        let inner = self.within(context);
        if !inner.is_worth_reading(outline.written(id)) {
            return Vec::new();
        }
        let scalar = outline.scalar(id);
        let text = scalar.text();
        let is_file = (text.trim_end().contains('\n') && !text.starts_with("-----")) || text.contains("\":");
        if self.redaction == Redaction::SecretLooking {
            let name = variable_name(outline, id);
            let looks_secret = is_named_secret(&name, text) || (!is_file && signs::has_secret_shape(text));
            if looks_secret && parse_value(outline.written(id)).ok().is_none_or(|value| is_word(&value)) {
                return value_pieces(&scalar, &name, false, WithheldAs::SecretLooking);
            }
        }
        let mut pieces = if is_file || text.contains('{') { inner.manifest_in(&scalar) } else { Vec::new() };
        if context == Context::InSecret && is_damaged_json(text) {
            pieces.extend(value_pieces(&scalar, NO_KEY, false, WithheldAs::Value));
        }
        pieces
    }

    fn manifest_in(self, scalar: &Scalar<'_>) -> Vec<Piece> {
        let text = scalar.text();
        // After a slip, text can stand before the JSON, and its quotes can still be escaped.
        let start = if text.trim_end().contains('\n') { 0 } else { text.find('{').unwrap_or(0) };
        let content: Cow<'_, str> = match scalar {
            Scalar::AsWritten { .. } if text[start..].starts_with("{\\") => text[start..].replace("\\\"", " \"").into(),
            _ => text[start..].into(),
        };
        let lift = |piece: Piece| Piece { span: scalar.span_of(shifted(piece.span, start)), ..piece };
        self.text(&content).into_iter().map(lift).collect()
    }
}

/// Whether a string is what is left of a last-applied copy. Its data cannot be told from the rest any more.
fn is_damaged_json(text: &str) -> bool {
    ["\":\"", "\":{", "\\\""].iter().any(|sign| text.contains(sign)) && parse_json(text).is_none()
}

/// Settings such as `automountServiceAccountToken: false` have a secret's name, and are none.
fn is_word(value: &driftlens_manifest::Value) -> bool {
    value.as_bool().is_none() && value.as_f64().is_none()
}

/// The key of an entry or, for the `value` of a variable, its `name`.
fn variable_name<'a>(outline: &Outline<'a>, id: EntryId) -> Cow<'a, str> {
    let key = outline.key(id);
    if key != "value" {
        return key;
    }
    let mut siblings = outline.children(outline.entries[id].parent).take(4);
    siblings.find(|sibling| outline.key(*sibling) == "name").map_or(key, |name| outline.word(name))
}

/// Adds the pieces of these entries, of all below them and of what their aliases repeat. Tells which entries those are.
fn withhold_data(outline: &Outline<'_>, mut waiting: Vec<Data>, pieces: &mut Vec<Piece>) -> Vec<bool> {
    let mut anchors = FxHashMap::<&str, Vec<EntryId>>::default();
    for (id, entry) in outline.entries.iter().enumerate() {
        if let Some(anchor) = entry.anchor.clone() {
            anchors.entry(&outline.text[anchor]).or_default().push(id);
        }
    }
    let mut is_data = vec![false; outline.entries.len()];
    while let Some(Data { id, is_base64 }) = waiting.pop() {
        if is_data[id] || is_displaced_field(outline, id) {
            continue;
        }
        is_data[id] = true;
        let key = outline.key(id);
        pieces.extend(damaged_key(outline, id));
        let is_base64 = is_base64 && key != "stringData";
        waiting.extend(outline.children(id).map(|id| Data { id, is_base64 }));
        if let Some(anchored) = outline.written(id).strip_prefix('*').and_then(|alias| anchors.get_mut(alias)) {
            waiting.extend(anchored.drain(..).map(|id| Data { id, is_base64 }));
        } else {
            pieces.extend(data_pieces(outline, id, is_base64));
        }
    }
    is_data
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
    if let Some(anchor) = entry.anchor.clone().filter(|_| written.is_empty() && !outline.has_children(id)) {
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
    value_pieces(&outline.scalar(id), name, is_base64 || entry.is_binary, WithheldAs::Value)
}

/// One piece for a value in base64, else one for each of its lines.
fn value_pieces(scalar: &Scalar<'_>, name: &str, is_base64: bool, reason: WithheldAs) -> Vec<Piece> {
    let text = scalar.text();
    if holds_no_secret(text.trim()) {
        return Vec::new();
    }
    let name = Rc::<str>::from(name);
    let piece = |span, content, starts_value| Piece { span, content, starts_value, name: name.clone(), reason };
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

fn comment_piece(text: &str, comment: Span) -> Option<Piece> {
    let words = text[comment.clone()].trim_start_matches('#');
    let span = trimmed(text, comment.end - words.len()..comment.end);
    let words = &text[span.clone()];
    let is_from_helm = words.strip_prefix("Source: ").is_some_and(|path| path.contains("/templates/"));
    if is_from_helm || !words.contains(char::is_alphanumeric) {
        return None;
    }
    let content = Content::Line(words.into());
    Some(Piece { span, content, starts_value: None, name: COMMENT.into(), reason: WithheldAs::Comment })
}
