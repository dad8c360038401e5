//! The keys, values and comments of a document, nested as its author most likely meant them.
//!
//! Unlike a parser, this never fails, and a slip affects only the line that it is in. Valid YAML and JSON get the
//! structure that a parser would give them. Entries that a later key replaces are kept.

mod block;
mod flow;
mod scalar;
mod slips;
mod tokens;

use std::{borrow::Cow, ops::Range};

use driftlens_manifest::Span;

pub(crate) use self::scalar::Scalar;

/// An entry's position in its outline. Entries count in the order of the text, so a subtree is a range.
pub(crate) type EntryId = usize;

/// The entry that stands for the whole document.
pub(crate) const ROOT: EntryId = 0;

/// Anything nested deeper is listed at this depth, which bounds every walk towards the root.
const MAX_DEPTH: usize = 128;

/// A key with its value, a list item, or text that has no key.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    pub(crate) start: usize,
    pub(crate) column: usize,
    /// Empty where there is none.
    pub(crate) key: Span,
    /// A scalar as it is written, with its quotes or its header. Empty where there is none.
    pub(crate) value: Span,
    /// The name after `&`.
    pub(crate) anchor: Option<Span>,
    /// Whether it has the tag `!!binary`.
    pub(crate) is_binary: bool,
    pub(crate) parent: EntryId,
    depth: usize,
    after_subtree: EntryId,
}

/// One document.
pub(crate) struct Outline<'a> {
    pub(crate) text: &'a str,
    pub(crate) entries: Vec<Entry>,
    /// From each `#` to the end of its line.
    pub(crate) comments: Vec<Span>,
}

impl<'a> Outline<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let mut outline = Self { text, entries: vec![Entry::default()], comments: Vec::new() };
        block::read(&mut outline);
        for id in (0..outline.entries.len()).rev() {
            let end = outline.entries[id].after_subtree.max(id + 1);
            outline.entries[id].after_subtree = end;
            let parent = outline.entries[id].parent;
            outline.entries[parent].after_subtree = outline.entries[parent].after_subtree.max(end);
        }
        outline
    }

    fn add(&mut self, mut entry: Entry) -> EntryId {
        if self.entries[entry.parent].depth == MAX_DEPTH {
            entry.parent = self.entries[entry.parent].parent;
        }
        entry.depth = self.entries[entry.parent].depth + 1;
        self.entries.push(entry);
        self.entries.len() - 1
    }

    /// This entry and all below it.
    pub(crate) fn subtree(&self, id: EntryId) -> Range<EntryId> {
        id..self.entries[id].after_subtree
    }

    pub(crate) fn children(&self, id: EntryId) -> impl Iterator<Item = EntryId> {
        let end = self.subtree(id).end;
        let within = move |child: EntryId| (child < end).then_some(child);
        std::iter::successors(within(id + 1), move |child| within(self.subtree(*child).end))
    }

    pub(crate) fn has_children(&self, id: EntryId) -> bool {
        self.subtree(id).len() > 1
    }

    /// The key, without quotes.
    pub(crate) fn key(&self, id: EntryId) -> Cow<'a, str> {
        let key = self.unquoted(self.entries[id].key.clone());
        if key.contains('\n') { key.replace(['\n', '\r'], "").into() } else { key }
    }

    /// The value as it is written.
    pub(crate) fn written(&self, id: EntryId) -> &'a str {
        &self.text[self.entries[id].value.clone()]
    }

    /// A short value such as a kind, without quotes. It may stand alone on the next line.
    pub(crate) fn word(&self, id: EntryId) -> Cow<'a, str> {
        let is_below = self.written(id).is_empty() && self.has_children(id) && self.entries[id + 1].key.is_empty();
        self.unquoted(self.entries[if is_below { id + 1 } else { id }].value.clone())
    }

    pub(crate) fn scalar(&self, id: EntryId) -> Scalar<'a> {
        Scalar::new(self.text, self.entries[id].value.clone(), self.entries[id].column)
    }

    fn unquoted(&self, span: Span) -> Cow<'a, str> {
        let written = &self.text[span.clone()];
        if written.contains('\\') || written.starts_with(['|', '>']) {
            return Scalar::new(self.text, span, 0).text().trim().to_owned().into();
        }
        written.trim_matches(['"', '\'', ',', ' ']).into()
    }
}
