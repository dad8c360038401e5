//! The one collection of secret values, from which redacting and masking both work.

use std::{collections::BTreeSet, rc::Rc};

use driftlens_manifest::{Source, Span};
use driftlens_model::{
    Input, Place, Scenario,
    secrets::{Redaction, WithheldAs},
};
use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::{
    encoding::{decode_text, encode, is_stand_in, stand_in_numbers},
    forms::{Forms, is_structural, json_escaped},
    locate::{is_named_secret, locate, whole_value},
    piece::{Content, Piece, gaps, in_order},
    search::{Form, Search},
    text::written_lines,
};

/// The secret values of a scenario or of some files. The default has none, and so masks nothing.
#[derive(Default)]
pub struct Secrets {
    /// The forms that are looked for in any text.
    pub(crate) search: Search,
    /// Every value in double quotes, as jq's errors have it, the short ones too.
    pub(crate) quoted: Search,
    /// A number for each value, under its text and under its base64.
    numbers: FxHashMap<Rc<str>, usize>,
    count: usize,
    /// The keys of the values.
    pub(crate) names: BTreeSet<Rc<str>>,
    /// The numbers of the stand-ins that Secrets have already, as they are written.
    pub(crate) earlier_stand_ins: BTreeSet<String>,
    /// Where the values are in a scenario's inputs, in order.
    pub(crate) places: Vec<Place>,
}

/// A text with the pieces that are secret for where they stand, in no order.
pub(crate) struct Located<'a> {
    pub(crate) text: &'a str,
    pub(crate) pieces: Vec<Piece>,
}

impl<'a> Located<'a> {
    pub(crate) fn new(text: &'a str, redaction: Redaction) -> Self {
        Self { text, pieces: locate(text, redaction) }
    }

    /// A string that stands under a key in one of a scenario's other fields.
    pub(crate) fn field(key: &str, text: &'a str, redaction: Redaction) -> Self {
        if redaction == Redaction::SecretLooking && is_named_secret(key, text) {
            return Self { text, pieces: whole_value(key, text, WithheldAs::SecretLooking) };
        }
        Self::new(text, redaction)
    }
}

impl Secrets {
    /// The secret values of a scenario, in whichever of its fields they are.
    pub fn of(scenario: &Scenario, redaction: Redaction) -> Self {
        let fields = other_fields(scenario);
        let texts = locate_scenario(scenario, &fields, redaction);
        let mut secrets = Self::collect(&texts);
        for (input, located) in Input::ALL.into_iter().zip(texts) {
            let pieces = in_order(located.pieces);
            secrets.places.extend(places(input, located.text, pieces.iter().map(|piece| piece.span.clone())));
        }
        secrets
    }

    /// The values of the Secrets in manifests, scenario files or Markdown, whether or not those can be parsed.
    pub fn in_texts<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let texts: Vec<_> = texts.into_iter().map(|text| Located::new(text, Redaction::Secrets)).collect();
        Self::collect(&texts)
    }

    /// Whether there is nothing to withhold.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// The last check of outgoing text: the key of a value that it still holds.
    pub fn find_in(&self, text: &str) -> Option<&str> {
        self.search.find(text, 0..text.len()).first().map(|(_, form)| &*form.name)
    }

    pub(crate) fn collect(texts: &[Located<'_>]) -> Self {
        let mut secrets = Self::default();
        let mut forms = Forms::new();
        let mut quoted = Vec::new();
        for Located { text, pieces } in texts {
            let mut pieces: Vec<_> = pieces.iter().collect();
            pieces.sort_by_key(|piece| piece.span.start);
            for piece in pieces {
                let plain = plain_text(&piece.content);
                secrets.earlier_stand_ins.extend(stand_in_numbers(&plain).map(str::to_owned));
                if !is_redacted(&piece.content) {
                    secrets.names.insert(piece.name.clone());
                    secrets.number_value(piece.starts_value.as_deref().unwrap_or(&plain));
                    secrets.number_value(&plain);
                    forms.add(piece, &text[piece.span.clone()]);
                    quoted.extend(quoted_forms(piece, &plain));
                }
            }
        }
        let forms = forms.into_vec();
        for form in &forms {
            if let Content::Line(line) = &form.content {
                secrets.number_text(line);
            }
        }
        secrets.search = without_structural(Search::new(forms), texts);
        secrets.quoted = Search::new(quoted);
        secrets
    }

    fn number_text(&mut self, text: &str) -> usize {
        *self.numbers.entry(text.into()).or_insert_with(|| {
            self.count += 1;
            self.count
        })
    }

    fn number_value(&mut self, plain: &str) {
        let number = self.number_text(plain);
        self.numbers.entry(encode(plain).into()).or_insert(number);
    }

    /// The number of a value or of a line of one, plain or in base64.
    pub(crate) fn number(&self, text: &str) -> Option<usize> {
        self.numbers.get(text).or_else(|| self.numbers.get(&*decode_text(text)?)).copied()
    }

    /// All that is withheld of a text, in order: its own pieces, and copies of any value between them.
    pub(crate) fn pieces(&self, Located { text, pieces }: Located<'_>) -> Vec<Piece> {
        let mut pieces = in_order(pieces);
        let copies: Vec<_> = gaps(&pieces, text.len()).flat_map(|gap| self.search.find(text, gap)).collect();
        pieces.retain(|piece| !is_redacted(&piece.content));
        pieces.extend(copies.into_iter().map(|(span, form)| Piece {
            span,
            content: form.content.clone(),
            starts_value: None,
            name: form.name.clone(),
            reason: WithheldAs::Copy,
        }));
        in_order(pieces)
    }
}

/// What a piece stands for. A binary value stays in base64.
pub(crate) fn plain_text(content: &Content) -> String {
    match content {
        Content::Line(line) => line.to_string(),
        Content::Base64(encoded) => decode_text(encoded).unwrap_or_else(|| encoded.to_string()),
    }
}

/// Whether a piece has nothing but stand-ins and white space.
fn is_redacted(content: &Content) -> bool {
    written_lines(&plain_text(content), 0).all(|line| is_stand_in(line.content()))
}

fn quoted_forms(piece: &Piece, plain: &str) -> Vec<Form> {
    let value = match (&piece.content, &piece.starts_value) {
        (Content::Base64(_), _) => plain,
        (Content::Line(_), Some(value)) => value,
        (Content::Line(_), None) => return Vec::new(),
    };
    let form = |text: &str| Form {
        text: format!("\"{text}\"").into(),
        content: Content::Line(value.into()),
        name: piece.name.clone(),
        is_word: false,
    };
    vec![form(&json_escaped(value)), form(value), form(&encode(value))]
}

/// Leaves out the values that the texts also use as a key, a kind or a name. Those are common, here.
fn without_structural(search: Search, texts: &[Located<'_>]) -> Search {
    if !search.forms().iter().any(|form| form.is_word || form.text.contains("/v")) {
        return search;
    }
    let mut structural = BTreeSet::new();
    for Located { text, pieces } in texts {
        for gap in gaps(&in_order(pieces.clone()), text.len()) {
            for (span, form) in search.find(text, gap) {
                if is_structural(&text[..span.start], &text[span.clone()], &text[span.end..]) {
                    structural.insert(form.text.clone());
                }
            }
        }
    }
    if structural.is_empty() {
        return search;
    }
    Search::new(search.forms().iter().filter(|form| !structural.contains(&form.text)).cloned().collect())
}

/// A scenario as JSON, with its inputs and the texts of its strings left empty.
pub(crate) fn other_fields(scenario: &Scenario) -> Value {
    let mut rest = scenario.clone();
    for input in Input::ALL {
        rest.text_mut(input).clear();
    }
    for probe in &mut rest.strings {
        probe.text.clear();
    }
    serde_json::to_value(rest).unwrap_or_default()
}

/// The inputs, then the strings of the other fields.
pub(crate) fn locate_scenario<'a>(scenario: &'a Scenario, fields: &'a Value, redaction: Redaction) -> Vec<Located<'a>> {
    let mut texts = Vec::from(Input::ALL.map(|input| Located::new(scenario.text(input), redaction)));
    texts.extend(strings("", fields).into_iter().map(|(key, text)| Located::field(key, text, redaction)));
    texts
}

/// Every string in a value, with the nearest key above it.
fn strings<'a>(key: &'a str, value: &'a Value) -> Vec<(&'a str, &'a str)> {
    match value {
        Value::String(text) => vec![(key, text)],
        Value::Array(items) => items.iter().flat_map(|item| strings(key, item)).collect(),
        Value::Object(members) => members.iter().flat_map(|(key, member)| strings(key, member)).collect(),
        _ => Vec::new(),
    }
}

/// The places of these spans of an input.
pub(crate) fn places(input: Input, text: &str, spans: impl Iterator<Item = Span>) -> impl Iterator<Item = Place> {
    let mut source = None;
    spans.map(move |span| source.get_or_insert_with(|| Source::new(input, text)).place(span))
}
