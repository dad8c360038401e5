//! Which parts of an outline are Secrets, and which of their entries are data.

use std::{borrow::Cow, ops::Range};

use driftlens_manifest::Span;

use super::signs::{is_named_secret, is_secret_kind, is_secret_type};
use crate::{
    encoding::{decode, decode_text},
    outline::{EntryId, Outline, ROOT},
    text::is_near,
};

/// The keys of a Secret that hold nothing secret, in lower case.
const OPEN_KEYS: [&str; 5] = ["apiversion", "kind", "metadata", "type", "immutable"];

/// The keys of `metadata`, in lower case.
const METADATA_KEYS: [&str; 15] = [
    "name",
    "namespace",
    "labels",
    "annotations",
    "generatename",
    "uid",
    "resourceversion",
    "generation",
    "creationtimestamp",
    "deletiontimestamp",
    "deletiongraceperiodseconds",
    "finalizers",
    "ownerreferences",
    "managedfields",
    "selflink",
];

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
    outline: &'o Outline<'a>,
    owner: EntryId,
    members: Vec<EntryId>,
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

/// A value of a Secret, or a collection of them.
#[derive(Clone, Copy)]
pub(super) struct Data {
    pub(super) id: EntryId,
    pub(super) is_base64: bool,
}

impl<'a> Object<'_, 'a> {
    /// Its members and all below them.
    pub(super) fn entries(&self) -> Range<EntryId> {
        self.members[0]..self.outline.subtree(self.members[self.members.len() - 1]).end
    }

    /// Its comments. Those above a document's first key are the document's.
    pub(super) fn comments(&self) -> impl Iterator<Item = Span> {
        let Outline { entries, comments, .. } = self.outline;
        let own = self.entries();
        let is_document =
            self.owner == ROOT || (entries[self.owner].parent == ROOT && entries[self.owner].key.is_empty());
        let is_first = own.start == self.owner + 1;
        let start = if is_document && own.start <= 2 {
            0
        } else {
            entries[if is_first { self.owner } else { own.start }].start
        };
        let end = self.span().end;
        let first = comments.partition_point(|comment| comment.start < start);
        comments[first..].iter().take_while(move |comment| comment.start < end).cloned()
    }

    /// The letters of an entry's key, or the first word of a line that has lost its colon.
    fn label(&self, id: EntryId) -> Cow<'a, str> {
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

    /// Whether a member, or an entry just below one, is what a slip has left of `kind: Secret`.
    fn has_damaged_kind(&self) -> bool {
        let mut near = self.members.iter().flat_map(|id| std::iter::once(*id).chain(self.outline.children(*id)));
        near.any(|id| {
            let line = format!("{}{}", self.outline.key(id), self.outline.written(id));
            let is_kind = line.contains("kind") || is_near(&self.outline.key(id), "kind");
            is_kind && !line.contains('\n') && line.contains("Secret")
        })
    }

    fn span(&self) -> Span {
        let Outline { text, entries, .. } = self.outline;
        entries[self.entries().start].start..entries.get(self.entries().end).map_or(text.len(), |next| next.start)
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

    /// The entries that hold this Secret's values.
    pub(super) fn data(&self) -> Vec<Data> {
        let mut data = Vec::new();
        // The section that the last member was in, if it was one of data.
        let mut section = None;
        for &id in &self.members {
            let label = self.label(id);
            let is_open = OPEN_KEYS.iter().any(|key| is_near(&label, key) || label.starts_with(key));
            let holds_entries = self.outline.has_children(id) && !self.outline.entries[id].key.is_empty();
            if is_open {
                section = None;
            } else if is_data_key(&label) || (holds_entries && !is_metadata_key(&label)) {
                section = Some(is_near(&label, "data"));
            }
            match section {
                Some(is_base64) => data.push(Data { id, is_base64 }),
                None => data.extend(self.displaced_data(id)),
            }
        }
        data
    }

    /// The data sections that a slip has moved below a member such as `metadata`.
    fn displaced_data(&self, member: EntryId) -> impl Iterator<Item = Data> {
        let is_kind = |id: EntryId| self.outline.key(id) == "kind" && !is_secret_kind(&self.outline.word(id));
        let is_other_resource = self.outline.children(member).any(is_kind);
        let inside = if is_other_resource { 0..0 } else { self.outline.subtree(member) };
        inside.filter_map(|id| {
            let key = self.outline.key(id);
            let is_section = self.outline.has_children(id) && (key == "data" || key.eq_ignore_ascii_case("stringData"));
            is_section.then(|| Data { id, is_base64: key == "data" })
        })
    }
}

/// A key of `metadata`, or of a label or an annotation.
fn is_metadata_key(key: &str) -> bool {
    key.contains('.') || METADATA_KEYS.iter().any(|known| is_near(key, known))
}

/// `data`, `stringData`, or a misspelling of either.
pub(crate) fn is_data_key(key: &str) -> bool {
    let ends_in_data = (key.ends_with("data") || key.ends_with("Data")) && !key.contains('.');
    (ends_in_data || is_near(key, "data") || is_near(key, "stringdata")) && !is_near(key, "metadata")
}

/// Whether an entry among a Secret's data is one of its other fields, which a slip has moved there.
pub(super) fn is_displaced_field(outline: &Outline<'_>, id: EntryId) -> bool {
    match &*outline.key(id) {
        "apiVersion" => outline.word(id) == "v1",
        "kind" => outline.word(id) == "Secret",
        "type" => is_secret_type(&outline.word(id)),
        "metadata" => outline.children(id).any(|child| outline.key(child) == "name"),
        _ => false,
    }
}
