//! Outlines what stands in brackets: JSON, and YAML's flow style.

use driftlens_manifest::Span;

use super::{Entry, EntryId, Outline, tokens::quoted_length};
use crate::text::{Line, is_space, trimmed};

const PUNCTUATION: [char; 6] = ['{', '}', '[', ']', ',', ':'];

/// Reads the collection that opens at `start` as the members of `owner`, and gives the offset after it. If it is not
/// well formed, nothing is added, and the error is the offset at which that showed.
pub(super) fn read_whole(outline: &mut Outline<'_>, owner: EntryId, start: usize) -> Result<usize, usize> {
    let entries = outline.entries.len();
    let comments = outline.comments.len();
    let mut reader = Reader::new(outline.text, outline, owner, start);
    let mut is_sound = reader.step();
    while is_sound && !reader.open.is_empty() {
        is_sound = reader.at < reader.text.len() && reader.step();
    }
    let end = reader.at;
    let rest = Line::at(outline.text, end).text.trim_start();
    if is_sound && (rest.is_empty() || rest.starts_with('#')) {
        return Ok(end);
    }
    outline.entries.truncate(entries);
    outline.comments.truncate(comments);
    Err(end)
}

/// Reads a part of one line as the members of `owner`, whatever is wrong with it.
pub(super) fn read_line(outline: &mut Outline<'_>, owner: EntryId, span: Span) {
    let mut reader = Reader::new(&outline.text[..span.end], outline, owner, span.start);
    while reader.at < span.end {
        reader.step();
    }
}

struct Reader<'o, 'a> {
    outline: &'o mut Outline<'a>,
    text: &'a str,
    at: usize,
    owner: EntryId,
    /// The entries whose brackets are open, each with the bracket that closes it.
    open: Vec<(EntryId, char)>,
    /// The entry that has a key or an anchor, and no value yet.
    waiting: Option<EntryId>,
}

impl<'o, 'a> Reader<'o, 'a> {
    fn new(text: &'a str, outline: &'o mut Outline<'a>, owner: EntryId, at: usize) -> Self {
        Self { outline, text, at, owner, open: Vec::new(), waiting: Some(owner) }
    }

    /// Reads one token, and tells whether it may stand here.
    fn step(&mut self) -> bool {
        let rest = &self.text[self.at..];
        let Some(first) = rest.chars().next() else { return false };
        match first {
            '{' | '[' => {
                let id = self.waiting.take().unwrap_or_else(|| self.add());
                self.open.push((id, if first == '{' { '}' } else { ']' }));
            }
            '}' | ']' => {
                self.waiting = None;
                self.at += 1;
                return self.open.pop().is_some_and(|(_, closer)| closer == first);
            }
            ',' => self.waiting = None,
            '#' if self.text[..self.at].ends_with(is_space) => {
                let end = Line::at(self.text, self.at).end();
                self.outline.comments.push(self.at..end);
                self.at = end;
                return true;
            }
            ':' => {}
            space if is_space(space) => {}
            _ => return self.scalar(),
        }
        self.at += first.len_utf8();
        true
    }

    fn add(&mut self) -> EntryId {
        let parent = self.open.last().map_or(self.owner, |(id, _)| *id);
        let column = self.outline.entries[parent].column + 2;
        self.outline.add(Entry { start: self.at, column, parent, ..Entry::default() })
    }

    fn scalar(&mut self) -> bool {
        let rest = &self.text[self.at..];
        if rest.starts_with(['&', '!']) && self.property(rest) {
            return true;
        }
        let (length, is_sound) = scalar_length(rest);
        let span = trimmed(self.text, self.at..self.at + length);
        let waiting = self.waiting.take();
        let has_key = waiting.is_some_and(|id| !self.outline.entries[id].key.is_empty());
        let after_colon = rest[length..].trim_start_matches(' ').strip_prefix(':');
        let is_key = after_colon.is_some_and(|after| !(has_key && after.starts_with([',', '}'])));
        if is_key {
            let id = self.add();
            self.outline.entries[id].key = span;
            self.waiting = Some(id);
        } else {
            let id = waiting.unwrap_or_else(|| self.add());
            self.outline.entries[id].value = span;
        }
        self.at += length;
        is_sound && !(is_key && has_key)
    }

    /// Reads an anchor or a tag, if a value follows it.
    fn property(&mut self, rest: &str) -> bool {
        let length = rest.find([' ', ',', '}', ']', '\n']).unwrap_or(rest.len());
        if !rest[length..].starts_with(' ') || rest[length..].trim_start().starts_with([',', '}', ']']) {
            return false;
        }
        let id = self.waiting.unwrap_or_else(|| self.add());
        self.waiting = Some(id);
        self.outline.entries[id].is_binary |= &rest[..length] == "!!binary";
        if rest.starts_with('&') {
            self.outline.entries[id].anchor = Some(self.at + 1..self.at + length);
        }
        self.at += length;
        true
    }
}

/// The length of the scalar that starts the text, and whether it is well formed.
fn scalar_length(text: &str) -> (usize, bool) {
    let Some(length) = quoted_length(text) else {
        let length = plain_length(text);
        return (length, !text.starts_with(['"', '\'']) && !text[..length].ends_with('"'));
    };
    let is_between = |character| is_space(character) || PUNCTUATION.contains(&character);
    if text[length..].chars().next().is_none_or(is_between) {
        return (length, true);
    }
    // Its closing quote is missing, and the quote that was found opens the next string.
    let unclosed = text[..length - 1].trim_end_matches(is_between);
    (unclosed.len(), false)
}

fn plain_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let ends_here = |at: &usize| match &bytes[*at - 1..] {
        [_, b',' | b'{' | b'}' | b'[' | b']' | b'\n' | b'\r', ..] | [b' ' | b'\t', b'#', ..] | [b'"', b':', ..] => true,
        [_, b':', after @ ..] => after.first().is_none_or(|next| b" \t\r\n\"{[,}".contains(next)),
        _ => false,
    };
    (1..bytes.len()).find(ends_here).unwrap_or(bytes.len())
}
