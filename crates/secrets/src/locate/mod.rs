//! Finds where a text has the values and the comments of Secrets.

mod log;
mod objects;
mod printed;
mod sections;
mod signs;
mod unheaded;
mod url;
mod values;
mod views;

use std::{borrow::Cow, rc::Rc};

use driftlens_manifest::parse_json;
use driftlens_model::{
    Input,
    secrets::{Redaction, WithheldAs},
};

pub(crate) use self::signs::{has_private_key, is_data_key, is_named_secret, url_password};
use self::{
    objects::Context,
    sections::Data,
    values::{NO_KEY, SecretEntries, comment_piece, is_number_or_boolean, value_pieces},
};
use crate::{
    outline::{EntryId, Outline, Scalar},
    piece::Piece,
    text::shifted,
};

/// How many strings may be nested in one another, as in a last-applied copy in a scenario file in Markdown.
const MAX_NESTING: usize = 8;

/// The secret pieces of a text, in no order. They can overlap.
pub(crate) fn locate(text: &str, redaction: Redaction) -> Vec<Piece> {
    let text = &*log::without_margin(text);
    let mut pieces = Locator { redaction, context: Context::Pasted, nesting: 0 }.text(text);
    pieces.extend(printed::locate(text));
    pieces.extend(unheaded::locate(text));
    pieces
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
        if self.nesting > MAX_NESTING {
            return false;
        }
        self.redaction == Redaction::SecretLooking
            || match self.context {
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
        let mut secret_entries = SecretEntries::new(outline);
        for secret in objects::secrets(outline, self.context) {
            contexts[secret.entries()].fill(Context::InSecret);
            pieces.extend(secret.data().into_iter().flat_map(|data| secret_entries.withhold(data)));
            pieces.extend(secret.comments().filter_map(|comment| comment_piece(outline.text, comment)));
        }
        for (id, context) in contexts.into_iter().enumerate() {
            if secret_entries.contains(id) || outline.written(id).is_empty() {
                continue;
            }
            if self.redaction == Redaction::SecretLooking
                && let Some(name) = secret_looking_name(outline, id)
            {
                let found = url::credentials(&variable_name(outline, id), &outline.scalar(id))
                    .unwrap_or_else(|| secret_entries.withhold(Data { id, is_base64: false }));
                let renamed = |piece| Piece { name: name.clone(), reason: WithheldAs::SecretLooking, ..piece };
                pieces.extend(found.into_iter().map(renamed));
            } else {
                let context = if is_scenario_input(outline, id) { Context::Pasted } else { context };
                pieces.extend(self.within(context).string(outline, id));
            }
        }
        if outline.comments.iter().any(|comment| signs::names_secret_kind(&outline.text[comment.clone()])) {
            let locator = Self { redaction: Redaction::Secrets, ..self.within(Context::Embedded) };
            pieces.extend(locator.text(&views::uncommented(outline.text)));
        }
        pieces
    }

    /// What is secret in a string that is no Secret's data, and may hold a manifest.
    fn string(self, outline: &Outline<'_>, id: EntryId) -> Vec<Piece> {
        if !self.is_worth_reading(outline.written(id)) {
            return Vec::new();
        }
        let scalar = outline.scalar(id);
        let text = scalar.text();
        let mut pieces = if is_file(text) || text.contains('{') { self.manifest_in(&scalar) } else { Vec::new() };
        if self.context == Context::InSecret && is_damaged_json(text) {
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

/// Whether an entry is `live`, `desired` or the like in a scenario file, whose text was pasted.
fn is_scenario_input(outline: &Outline<'_>, id: EntryId) -> bool {
    let is_at_top = outline.entries[outline.entries[id].parent].key.is_empty();
    is_at_top && Input::ALL.iter().any(|input| outline.key(id) == input.key())
}

/// Whether a string has keys of its own.
fn is_file(text: &str) -> bool {
    text.trim_end().contains('\n') || text.contains("\":")
}

/// The name of a value that looks secret.
fn secret_looking_name(outline: &Outline<'_>, id: EntryId) -> Option<Rc<str>> {
    let scalar = outline.scalar(id);
    let text = scalar.text();
    let name = variable_name(outline, id);
    let has_secret_shape = if is_file(text) { has_private_key(text) } else { signs::has_secret_shape(text) };
    if !has_secret_shape && !is_named_secret(&name, text) {
        return None;
    }
    // Settings such as `automountServiceAccountToken: false` have a secret's name, and are none.
    if is_number_or_boolean(outline.written(id)) {
        return None;
    }
    let flag = text.strip_prefix("--").and_then(|flag| flag.split_once('=')).map(|(flag, _)| flag);
    Some(flag.unwrap_or(if name.is_empty() { "a value with no key" } else { &name }).into())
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
