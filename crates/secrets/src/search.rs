//! Finds many forms in a text, in one pass.
//!
//! The automaton knows only the first bytes of each form, so that it stays small for a Secret of a megabyte. A binary
//! search among the sorted forms settles each of its matches.

use std::{cell::OnceCell, rc::Rc};

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use driftlens_manifest::Span;

use crate::piece::Content;

/// A shorter value would be found in too much other text.
pub(crate) const SHORTEST_FORM: usize = 6;

/// So many bytes from the start of a form count as a copy of it. That also bounds the cost of a near miss.
const TELLING_LENGTH: usize = 256;

/// What follows a value that a message cuts short.
const ELLIPSES: [&str; 3] = ["…", "...", " ..."];

/// One way to write a secret value, or a part of one.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    pub(crate) text: Rc<str>,
    /// What it says.
    pub(crate) content: Content,
    /// The key of the value.
    pub(crate) name: Rc<str>,
    /// Whether it counts only as a whole word.
    pub(crate) is_word: bool,
}

#[derive(Default)]
pub(crate) struct Search {
    /// Sorted by their text.
    forms: Vec<Form>,
    /// Made for the first search.
    automaton: OnceCell<Option<AhoCorasick>>,
}

impl Search {
    pub(crate) fn new(mut forms: Vec<Form>) -> Self {
        forms.sort_by(|left, right| left.text.cmp(&right.text));
        forms.dedup_by(|later, earlier| later.text == earlier.text);
        Self { forms, automaton: OnceCell::new() }
    }

    /// Building fails only for two thousand million states. Every offset is tried then.
    fn build_automaton(&self) -> Option<AhoCorasick> {
        let mut beginnings: Vec<_> =
            self.forms.iter().map(|form| &form.text.as_bytes()[..form.text.len().min(SHORTEST_FORM)]).collect();
        beginnings.dedup();
        let mut builder = AhoCorasick::builder();
        builder.kind(Some(AhoCorasickKind::ContiguousNFA)).dense_depth(1).match_kind(MatchKind::LeftmostFirst);
        builder.build(beginnings).ok()
    }

    pub(crate) fn forms(&self) -> &[Form] {
        &self.forms
    }

    /// The forms in a stretch of a text, in order. Of two that start together, the longer counts.
    pub(crate) fn find(&self, text: &str, within: Span) -> Vec<(Span, &Form)> {
        let text = &text[..within.end];
        let mut found = Vec::new();
        let mut at = within.start;
        while let Some(start) = self.next_candidate(text, at) {
            if let Some((length, form)) = self.form_at(text, start) {
                found.push((start..start + length, form));
                at = start + length;
            } else {
                at = text.ceil_char_boundary(start + 1);
            }
        }
        found
    }

    fn next_candidate(&self, text: &str, from: usize) -> Option<usize> {
        if self.forms.is_empty() || from >= text.len() {
            return None;
        }
        match self.automaton.get_or_init(|| self.build_automaton()) {
            Some(automaton) => Some(from + automaton.find(&text[from..])?.start()),
            None => Some(from),
        }
    }

    fn form_at(&self, text: &str, start: usize) -> Option<(usize, &Form)> {
        let rest = &text[start..];
        let (shared, form) = self.nearest(rest)?;
        let is_cut_short = shared >= SHORTEST_FORM && ELLIPSES.iter().any(|dots| rest[shared..].starts_with(dots));
        if is_cut_short || shared >= TELLING_LENGTH {
            return Some((shared, form));
        }
        if let Some(found) = self.folded_form(rest, shared) {
            return Some(found);
        }
        // A form that starts the text sorts before it, and before every longer form that starts the text.
        let mut candidate = &rest[..shared];
        loop {
            let form = &self.forms[self.count_up_to(candidate).checked_sub(1)?];
            let shared = shared_length(form, candidate);
            let is_whole = shared == form.text.len();
            if is_whole && (!form.is_word || stands_alone(text, start..start + shared)) {
                return Some((shared, form));
            }
            candidate = &rest[..rest.floor_char_boundary(shared - usize::from(is_whole))];
        }
    }

    /// A form with spaces that YAML has folded over several lines, the first time after `first_line` bytes.
    fn folded_form(&self, text: &str, first_line: usize) -> Option<(usize, &Form)> {
        if !text[first_line..].starts_with(['\n', '\r']) {
            return None;
        }
        let beginning = format!("{} ", &text[..first_line]);
        let form = self.forms.get(self.count_up_to(&beginning))?;
        let mut rest = &text[first_line..];
        for word in form.text.strip_prefix(&beginning)?.split(' ').take(TELLING_LENGTH) {
            rest = rest.trim_start().strip_prefix(word)?;
        }
        Some((text.len() - rest.len(), form))
    }

    /// How many forms sort before a text, or equal it.
    fn count_up_to(&self, text: &str) -> usize {
        self.forms.partition_point(|form| &*form.text <= text)
    }

    /// The form that shares the longest beginning with a text, and the length of that.
    pub(crate) fn nearest(&self, text: &str) -> Option<(usize, &Form)> {
        let neighbours = self.forms[self.count_up_to(text).saturating_sub(1)..].iter().take(2).rev();
        neighbours.map(|form| (shared_length(form, text), form)).max_by_key(|(shared, _)| *shared)
    }
}

fn shared_length(form: &Form, text: &str) -> usize {
    text.floor_char_boundary(form.text.bytes().zip(text.bytes()).take_while(|(own, other)| own == other).count())
}

fn stands_alone(text: &str, span: Span) -> bool {
    let before = &text[..span.start];
    let follows_escape = before.ends_with("\\n") || before.ends_with("\\t");
    (follows_escape || !before.ends_with(char::is_alphanumeric)) && !text[span.end..].starts_with(char::is_alphanumeric)
}
