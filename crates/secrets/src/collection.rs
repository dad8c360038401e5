//! The one collection of secret values, from which redacting and masking both work.

use std::{collections::BTreeSet, rc::Rc};

use driftlens_model::{
    Input, Place, Scenario,
    secrets::{Redaction, WithheldAs},
};
use rustc_hash::FxHashMap;

use crate::{
    encoding::{STAND_IN, decode, decode_text, encode, is_stand_in, stand_in_numbers},
    forms::{Forms, is_structural, json_escaped},
    piece::{Content, Piece, gaps, in_order},
    scenario_texts::{Located, locate_scenario, other_fields, places},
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
    /// A number for each value, and for each part of one.
    numbers: FxHashMap<Rc<str>, usize>,
    /// The numbers of the values, under their base64. One value can be the base64 of another.
    encoded_numbers: FxHashMap<Rc<str>, usize>,
    /// The keys of the values.
    pub(crate) names: BTreeSet<Rc<str>>,
    /// The numbers of the stand-ins that Secrets have already, as they are written.
    pub(crate) earlier_stand_ins: BTreeSet<String>,
    /// Where the values are in a scenario's inputs, in order.
    pub(crate) places: Vec<Place>,
}

impl Secrets {
    /// The secret values of a scenario, in whichever of its fields they are.
    pub fn of(scenario: &Scenario, redaction: Redaction) -> Self {
        let fields = other_fields(scenario);
        let texts = locate_scenario(scenario, &fields, redaction);
        let secrets = Self::collect(&texts);
        Self { places: secret_places(texts), ..secrets }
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
                    secrets.number_piece(piece, &plain);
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
        let next = self.numbers.len() + 1;
        *self.numbers.entry(text.into()).or_insert(next)
    }

    fn number_piece(&mut self, piece: &Piece, plain: &str) {
        if let Some(value) = &piece.starts_value {
            let number = self.number_text(value);
            self.encoded_numbers.insert(encode(&**value).into(), number);
        }
        let number = self.number_text(plain);
        if let Content::Base64(encoded) = &piece.content {
            self.encoded_numbers.insert(encoded.clone(), number);
        }
    }

    /// The number of a value or of a line of one, plain or in base64.
    pub(crate) fn number(&self, text: &str) -> Option<usize> {
        let known = self.encoded_numbers.get(text).or_else(|| self.numbers.get(text));
        known.or_else(|| self.numbers.get(&*decode_text(text)?)).copied()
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
            is_mistyped: false,
            name: form.name.clone(),
            reason: WithheldAs::Copy,
        }));
        in_order(pieces)
    }
}

/// What a piece stands for. A binary value stays in base64, after a character that sets it apart from that text.
pub(crate) fn plain_text(content: &Content) -> String {
    match content {
        Content::Line(line) => line.to_string(),
        Content::Base64(encoded) => {
            let bytes = decode(encoded).unwrap_or_default();
            String::from_utf8(bytes).unwrap_or_else(|_| format!("\0{encoded}"))
        }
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
    vec![form(&json_escaped(value)), form(value), form(&encode(value)), form(piece.content.text())]
}

/// Leaves out the values that the texts also use as a key, a kind or a name. Those are common, here.
fn without_structural(search: Search, texts: &[Located<'_>]) -> Search {
    if !search.forms().iter().any(|form| form.is_word || form.text.contains("/v")) {
        return search;
    }
    let mut structural = BTreeSet::new();
    // A title or a note has no structure.
    for Located { text, pieces } in texts.iter().filter(|located| located.text.contains("kind")) {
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

/// Where the inputs, which come first among the texts, have values that are no stand-ins. The places are in order.
pub(crate) fn secret_places(texts: Vec<Located<'_>>) -> Vec<Place> {
    let mut found = Vec::new();
    for (input, Located { text, pieces }) in Input::ALL.into_iter().zip(texts) {
        let pieces = in_order(pieces).into_iter().filter(|piece| !is_redacted(&piece.content));
        found.extend(places(input, text, pieces.map(|piece| piece.span)));
    }
    found
}

/// Where the inputs, which come first among the texts, have the stand-ins of an earlier redaction.
pub(crate) fn stand_in_places(texts: &[Located<'_>]) -> Vec<Place> {
    let mut found = Vec::new();
    for (input, Located { text, pieces }) in Input::ALL.into_iter().zip(texts) {
        let is_encoded_stand_in = |piece: &&Piece| {
            matches!(piece.content, Content::Base64(_)) && plain_text(&piece.content).starts_with(STAND_IN)
        };
        let mut spans: Vec<_> = pieces.iter().filter(is_encoded_stand_in).map(|piece| piece.span.clone()).collect();
        let plain = memchr::memmem::find_iter(text.as_bytes(), STAND_IN).map(|at| at..at + STAND_IN.len());
        spans.extend(plain.filter(|span| text[span.end..].starts_with(|next: char| next.is_ascii_digit())));
        spans.sort_by_key(|span| span.start);
        found.extend(places(input, text, spans.into_iter()));
    }
    found
}
