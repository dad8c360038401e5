//! Which parts of an outline are Secrets.

use std::{borrow::Cow, ops::Range};

use driftlens_manifest::Span;

use super::signs::{is_data_key, is_named_secret, is_secret_kind, is_secret_type};
use crate::{
    encoding::{decode, decode_text},
    outline::{EntryId, Outline, ROOT},
    text::{Line, is_near, lines_from},
};

/// What is known about a text from the text around it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    /// It was pasted, so it may be a part of a Secret that has no kind.
    Pasted,
    /// It is a string or a comment in some other resource, and only its kind makes it a Secret.
    Embedded,
    /// It is a string in a Secret, such as the last-applied copy.
    InSecret,
}

/// The entries of one map, which may be a resource.
pub(super) struct Object<'o, 'a> {
    pub(super) outline: &'o Outline<'a>,
    owner: EntryId,
    pub(super) members: Vec<EntryId>,
}

/// The Secrets of a document, in the order of the text. None lies in another.
pub(super) fn secrets<'o, 'a>(outline: &'o Outline<'a>, context: Context) -> Vec<Object<'o, 'a>> {
    let mut secrets = Vec::new();
    let mut waiting = vec![(ROOT, Surroundings::Nothing)];
    while let Some((owner, around)) = waiting.pop() {
        for object in objects(outline, owner) {
            if object.is_secret(around, context) {
                secrets.push(object);
            } else {
                let inside = object.kind().map_or(around, |kind| Surroundings::of(&kind));
                waiting.extend(object.members.iter().filter(|id| outline.has_children(**id)).map(|id| (*id, inside)));
            }
        }
    }
    secrets.sort_by_key(|secret| secret.entries().start);
    secrets
}

/// The nearest resource around an object.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Surroundings {
    Nothing,
    SecretList,
    OtherResource,
}

impl Surroundings {
    fn of(kind: &str) -> Self {
        match kind {
            "SecretList" => Self::SecretList,
            "List" => Self::Nothing,
            _ => Self::OtherResource,
        }
    }
}

/// The members of an entry. A second `apiVersion` or `kind` starts another object: the `---` before it is damaged.
fn objects<'o, 'a>(outline: &'o Outline<'a>, owner: EntryId) -> Vec<Object<'o, 'a>> {
    let mut objects = Vec::new();
    let mut members = Vec::new();
    let mut seen = Vec::new();
    for id in outline.children(owner) {
        let key = outline.key(id);
        if let Some(marker) = ["apiVersion", "kind"].into_iter().find(|marker| key.ends_with(marker)) {
            if seen.contains(&marker) {
                let next_members = without_repeated_data(outline, &mut members);
                objects.push(Object { outline, owner, members: std::mem::replace(&mut members, next_members) });
                seen.clear();
            }
            seen.push(marker);
        }
        members.push(id);
    }
    if !members.is_empty() {
        objects.push(Object { outline, owner, members });
    }
    objects
}

/// kubectl writes `data` before `kind`, so a second `data` right before a second `kind` belongs with that.
fn without_repeated_data(outline: &Outline<'_>, members: &mut Vec<EntryId>) -> Vec<EntryId> {
    let is_data = |id: &EntryId| outline.key(*id) == "data";
    match members.split_last() {
        Some((last, earlier)) if is_data(last) && earlier.iter().any(is_data) => members.split_off(earlier.len()),
        _ => Vec::new(),
    }
}

impl<'a> Object<'_, 'a> {
    /// Its members and all below them.
    pub(super) fn entries(&self) -> Range<EntryId> {
        self.members[0]..self.outline.subtree(self.members[self.members.len() - 1]).end
    }

    pub(super) fn comments(&self) -> impl Iterator<Item = Span> {
        let span = self.span();
        let first = self.outline.comments.partition_point(|comment| comment.start < span.start);
        self.outline.comments[first..].iter().take_while(move |comment| comment.start < span.end).cloned()
    }

    /// The letters of an entry's key, or the first word of a line that has lost its colon.
    pub(super) fn label(&self, id: EntryId) -> Cow<'a, str> {
        if !self.outline.entries[id].key.is_empty() {
            let key = self.outline.key(id);
            let is_plain = key.chars().all(char::is_alphabetic);
            return if is_plain {
                key
            } else {
                key.replace(|sign: char| !sign.is_alphabetic() && sign != '.', "").into()
            };
        }
        let written = self.outline.written(id).trim_start_matches('"');
        written.split([' ', ':', '"']).next().unwrap_or_default().into()
    }

    fn member(&self, key: &str) -> Option<EntryId> {
        self.members.iter().copied().find(|id| self.outline.key(*id).eq_ignore_ascii_case(key))
    }

    /// Its kind, unless that is missing or damaged.
    fn kind(&self) -> Option<Cow<'a, str>> {
        let kind = self.outline.word(self.member("kind")?);
        (!kind.is_empty() && kind.chars().all(char::is_alphanumeric)).then_some(kind)
    }

    fn data_sections(&self) -> impl Iterator<Item = EntryId> {
        self.members.iter().copied().filter(|id| is_data_key(&self.label(*id)))
    }

    fn is_secret(&self, around: Surroundings, context: Context) -> bool {
        let has_data = self.data_sections().next().is_some();
        match self.kind() {
            Some(kind) if !is_secret_kind(&kind) => false,
            // An entry of ignoreDifferences or a reference has neither data nor metadata. Other groups have Secrets too.
            Some(_) => {
                let is_foreign = self.member("apiVersion").is_some_and(|id| self.outline.word(id).contains('/'));
                has_data || (!is_foreign && self.members.iter().any(|id| is_near(&self.label(*id), "metadata")))
            }
            None if !has_data => false,
            None if context == Context::InSecret || around == Surroundings::SecretList => true,
            None if self.has_damaged_kind() => true,
            None => context == Context::Pasted && around == Surroundings::Nothing && self.looks_like_secret(),
        }
    }

    /// Whether a slip has left something of `kind: Secret`: a line next to the members, or an entry at most one below.
    fn has_damaged_kind(&self) -> bool {
        let outline = self.outline;
        let is_damaged_entry = |id: EntryId| {
            let entry = format!("{}{}", outline.key(id), outline.written(id));
            let is_kind = entry.contains("kind") || is_near(&outline.key(id), "kind");
            is_kind && !entry.contains('\n') && entry.contains("Secret")
        };
        let column = outline.entries[self.members[0]].column;
        let is_damaged_line = |line: Line<'_>| {
            let letters: String = line.text.chars().filter(|letter| letter.is_alphabetic()).collect();
            let is_second_half = letters.ends_with("Secret") && "kindSecret".ends_with(&letters);
            line.indentation() <= column + 1 && (is_second_half || is_near(&letters, "kindsecret"))
        };
        let mut entries = self.members.iter().flat_map(|id| std::iter::once(*id).chain(outline.children(*id)));
        let span = self.span();
        entries.any(is_damaged_entry) || lines_from(&outline.text[..span.end], span.start).any(is_damaged_line)
    }

    /// Its text, up to the next entry. The first object of a document has the comments above it too.
    fn span(&self) -> Span {
        let Outline { text, entries, .. } = self.outline;
        let own = self.entries();
        let opens_document = own.start == ROOT + 1 || (own.start == ROOT + 2 && entries[self.owner].key.is_empty());
        let first = if own.start == self.owner + 1 { self.owner } else { own.start };
        let start = if opens_document { 0 } else { entries[first].start };
        start..entries.get(own.end).map_or(text.len(), |next| next.start)
    }

    /// Whether an object with data and no kind is a part of a Secret, and not of a ConfigMap.
    fn looks_like_secret(&self) -> bool {
        let outline = self.outline;
        let is_setting = |id: EntryId| outline.key(id).starts_with("resource.");
        let is_secret_value = |id: EntryId| {
            let value = outline.word(id);
            let is_encoded = match value.len() {
                0..8 => false,
                8..24 => decode_text(&value).is_some(),
                _ => decode(&value).is_some(),
            };
            is_encoded || (is_named_secret(&outline.key(id), &value) && !is_setting(id))
        };
        let is_top = self.owner == ROOT || outline.entries[self.owner].key.is_empty();
        let has_type = self.member("type").is_some_and(|id| is_secret_type(&outline.word(id)));
        let is_secret_data = |id: EntryId| {
            let key = outline.key(id);
            let is_data = is_top && key == "data";
            key.eq_ignore_ascii_case("stringData") || has_type || (is_data && outline.children(id).any(is_secret_value))
        };
        self.data_sections().any(is_secret_data) && (has_type || !outline.text[self.span()].contains("ConfigMap"))
    }
}
