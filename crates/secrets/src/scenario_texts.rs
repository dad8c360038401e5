//! The texts of a scenario, and the places in them.

use driftlens_manifest::{Source, Span};
use driftlens_model::{
    Input, Place, Probe, Scenario,
    secrets::{Redaction, WithheldAs},
};
use serde_json::Value;

use crate::{
    locate::{has_private_key, is_named_secret, locate, whole_value},
    piece::Piece,
};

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
        if redaction == Redaction::SecretLooking && (is_named_secret(key, text) || has_private_key(text)) {
            return Self { text, pieces: whole_value(key, text, WithheldAs::SecretLooking) };
        }
        Self::new(text, redaction)
    }
}

/// A scenario as JSON, with its inputs and the texts of its strings left empty.
pub(crate) fn other_fields(scenario: &Scenario) -> Value {
    let without_text = |probe: &Probe| Probe { text: String::new(), ..probe.clone() };
    let rest = Scenario {
        version: scenario.version,
        title: scenario.title.clone(),
        rules: String::new(),
        live: String::new(),
        desired: String::new(),
        crds: String::new(),
        output: String::new(),
        strings: scenario.strings.iter().map(without_text).collect(),
        expect: scenario.expect.clone(),
        sync_waves: scenario.sync_waves.clone(),
        repository: scenario.repository.clone(),
        application: scenario.application.clone(),
        argocd_version: scenario.argocd_version.clone(),
        unknown: scenario.unknown.clone(),
    };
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
