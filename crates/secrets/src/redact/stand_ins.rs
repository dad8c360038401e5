//! What is written in the place of a piece.
//!
//! Each distinct line gets a numbered token, and the white space around it stays. So two values are equal afterwards
//! exactly if they were before, whether they are written plain or in base64. Nothing of a token comes from its value.
//!
//! Where a column of the truth table is found in several values, their stand-ins also carry a mark for that column:
//! `redacted-2_redacted-1_` is line 2, which contained text 1.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::{
    collection::plain_text,
    encoding::{JOINT, STAND_IN, encode, is_stand_in},
    piece::{Content, Piece},
    text::{replaced, written_lines},
};

/// Texts are noted first, since all numbers have one width. No token is then the beginning of another.
#[derive(Default)]
pub(super) struct StandIns {
    /// The position of each text among the new tokens.
    positions: FxHashMap<String, usize>,
    /// The highest number that an earlier redaction used.
    highest_earlier: usize,
    /// The fewest digits that an earlier redaction used.
    narrowest_earlier: Option<usize>,
    /// A piece that starts with one of these starts with its token.
    beginnings: BTreeSet<String>,
    /// For the text of a piece, the texts whose tokens it contains.
    parts: BTreeMap<String, BTreeSet<String>>,
    /// For the text of a piece, what it contains word for word.
    kept: BTreeMap<String, BTreeSet<String>>,
}

impl StandIns {
    /// Keeps new tokens apart from one with this number.
    pub(super) fn avoid(&mut self, digits: &str) {
        if let Ok(number) = digits.parse::<u16>() {
            self.highest_earlier = self.highest_earlier.max(number.into());
            self.narrowest_earlier = Some(self.narrowest_earlier.map_or(digits.len(), |known| known.min(digits.len())));
        }
    }

    pub(super) fn note(&mut self, content: &Content) {
        written_lines(&plain_text(content), 0).for_each(|line| self.note_text(line.content()));
    }

    pub(super) fn note_text(&mut self, text: &str) {
        if !is_stand_in(text) && !self.positions.contains_key(text) {
            self.positions.insert(text.to_owned(), self.positions.len() + 1);
        }
    }

    pub(super) fn mark_beginning(&mut self, beginning: &str) {
        self.note_text(beginning);
        self.beginnings.insert(beginning.to_owned());
    }

    pub(super) fn mark_part(&mut self, content: &Content, part: &str) {
        self.note_text(part);
        self.parts.entry(content.text().to_owned()).or_default().insert(part.to_owned());
    }

    /// Has a line's stand-in contain text that is no secret, unless that would need escapes.
    pub(super) fn keep(&mut self, line: &str, text: &str) {
        if !text.contains(['"', '\'', '\\']) {
            self.kept.entry(line.to_owned()).or_default().insert(text.to_owned());
        }
    }

    pub(super) fn token(&self, text: &str) -> String {
        let Some(position) = self.positions.get(text) else {
            return if is_stand_in(text) { text.to_owned() } else { format!("{STAND_IN}0") };
        };
        let digits = (self.highest_earlier + self.positions.len()).to_string().len();
        let has_narrower = self.narrowest_earlier.is_some_and(|narrowest| narrowest < digits);
        let width = digits + usize::from(has_narrower);
        format!("{STAND_IN}{:0width$}", self.highest_earlier + position)
    }

    /// The stand-in for a piece.
    pub(super) fn of(&self, piece: &Piece) -> String {
        match &piece.content {
            Content::Line(line) => {
                let front = piece.starts_value.as_ref().map(|value| self.base64_marks(&encode(&**value)));
                let stand_in = self.line(line, front.unwrap_or_default());
                // A list is no string either, so the Secret is as faulty as it was.
                if piece.is_mistyped { format!("[{stand_in}]") } else { stand_in }
            }
            Content::Base64(encoded) => {
                let plain = plain_text(&piece.content);
                let mut front = self.base64_marks(encoded);
                let lines = written_lines(&plain, 0)
                    .map(|line| (line.content_span(), self.line(line.content(), std::mem::take(&mut front))));
                encode(replaced(&plain, lines))
            }
        }
    }

    /// What the stand-in of every piece starts with that has this marked beginning.
    pub(super) fn beginning(&self, beginning: &str, is_base64: bool) -> String {
        let tokens = self.beginning_tokens(beginning);
        if is_base64 { encode(tokens.map(padded).collect::<String>()) } else { Vec::from_iter(tokens).join(JOINT) }
    }

    /// What the stand-in of every piece contains that has this marked part.
    pub(super) fn part(&self, part: &str, is_base64: bool) -> String {
        if is_base64 { encode(padded(self.token(part))) } else { self.token(part) }
    }

    /// A beginning sorts before its continuations, so those of one text come the shortest first.
    fn beginning_tokens(&self, text: &str) -> impl Iterator<Item = String> {
        self.beginnings.iter().filter(|beginning| text.starts_with(*beginning)).map(|beginning| self.token(beginning))
    }

    fn part_tokens(&self, text: &str) -> impl Iterator<Item = String> {
        self.parts.get(text).into_iter().flatten().map(|part| self.token(part))
    }

    /// The marks for columns that are found in a value's base64. They come first, where they encode as they do alone.
    fn base64_marks(&self, encoded: &str) -> String {
        self.beginning_tokens(encoded).chain(self.part_tokens(encoded)).map(padded).collect()
    }

    fn line(&self, line: &str, front: String) -> String {
        let own = self.token(line);
        let mut words: Vec<_> = self.beginning_tokens(line).collect();
        words.push(own.clone());
        words.dedup();
        words.extend(self.part_tokens(line).filter(|token| *token != own));
        words.extend(self.kept.get(line).into_iter().flatten().cloned());
        if front.is_empty() && words.len() == 1 { own } else { front + &words.join(JOINT) + JOINT }
    }
}

/// Base64 encodes three bytes at a time.
fn padded(token: String) -> String {
    let padding = JOINT.repeat(3 - token.len() % 3);
    token + &padding
}
