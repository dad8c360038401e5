//! How each sort of text in a report is masked, and for whom.

use driftlens_model::{DiffRow, Edit, Piece, Place};

use super::MASK;
use crate::collection::Secrets;

/// Who gets a report. Messages and differences are masked for all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Audience {
    /// It is printed or exported whole, so everything is masked.
    Log,
    /// It is shown next to its inputs. Edits, and what the user typed into the table, stay.
    Page,
    /// It goes back to the code that gave the inputs, which may compute with names, documents and edits. Those stay.
    Program,
}

#[derive(Clone, Copy)]
pub(super) struct Masker<'a> {
    pub(super) secrets: &'a Secrets,
    /// Where the inputs have values, in order.
    pub(super) places: &'a [Place],
    pub(super) audience: Audience,
    /// Whether the resource at hand is a Secret.
    pub(super) is_secret: bool,
}

impl<'a> Masker<'a> {
    pub(super) fn new(secrets: &'a Secrets, audience: Audience) -> Self {
        Self { secrets, places: &secrets.places, audience, is_secret: false }
    }

    /// Sentences of the engine.
    pub(super) fn messages<'t>(self, messages: impl IntoIterator<Item = &'t mut String>) {
        messages.into_iter().for_each(|message| self.secrets.mask_message(message));
    }

    /// Strings that are taken from the inputs as they are.
    pub(super) fn texts<'t>(self, texts: impl IntoIterator<Item = &'t mut String>) {
        if self.audience != Audience::Program {
            texts.into_iter().for_each(|text| self.secrets.mask_string(text));
        }
    }

    pub(super) fn documents<'t>(self, documents: impl IntoIterator<Item = &'t mut serde_json::Value>) {
        if self.audience != Audience::Program {
            documents.into_iter().for_each(|document| self.secrets.mask_document(document, self.is_secret));
        }
    }

    /// One line of a document.
    pub(super) fn line(self, line: &mut String) {
        if self.is_secret && self.audience != Audience::Program {
            self.secrets.mask_line_of_secret(line);
        } else {
            self.texts([line]);
        }
    }

    /// A value can be split over the pieces of a row, so a row with a value is made anew.
    pub(super) fn rows(self, rows: &mut Option<Vec<DiffRow>>) {
        for DiffRow { left, right, changed: _, difference: _, skipped: _ } in rows.iter_mut().flatten() {
            for pieces in [left, right] {
                let line: String = pieces.iter().map(|piece| piece.text.as_str()).collect();
                let mut masked = line.clone();
                self.line(&mut masked);
                if masked != line {
                    let emphasized = pieces.iter().any(|piece| piece.emphasized);
                    let value = masked.split_off(masked.find("(secret").unwrap_or(0));
                    *pieces = vec![Piece { text: masked, emphasized: false }, Piece { text: value, emphasized }];
                }
            }
        }
    }

    pub(super) fn edits(self, edits: &mut [Edit]) {
        if self.audience != Audience::Log {
            return;
        }
        for Edit { text, place } in edits {
            let typed = text.clone();
            self.secrets.mask_string(text);
            if *text == typed && !typed.is_empty() && self.touches_secret(place) {
                *text = MASK.to_owned();
            }
        }
    }

    /// What stands for a value under a Secret's `data` in a difference. Programs can rely on one fixed text.
    pub(super) fn mask_of_data(self, value: &str) -> String {
        if self.audience == Audience::Program {
            MASK.to_owned()
        } else {
            self.secrets.label(value.trim_matches(['"', '\'']))
        }
    }

    pub(super) fn touches_secret(self, place: &Place) -> bool {
        let places = self.places;
        let first = places.partition_point(|secret| (secret.input, secret.end()) <= (place.input, place.start()));
        places.get(first).is_some_and(|secret| secret.input == place.input && secret.start() < place.end())
    }
}
