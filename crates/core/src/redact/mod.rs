//! Replaces secret values with stand-ins, so that a scenario can be stored or shared.
//!
//! Equal values get equal stand-ins, also where one is in base64, so a comparison comes out as before. Stand-ins are
//! numbered, not derived from the value. Text that cannot be parsed is redacted line by line, which errs on the side
//! of replacing too much.

mod signs;

use std::rc::Rc;

use base64::prelude::{BASE64_STANDARD, Engine};
use driftlens_manifest::{Node, Source, Span, Style, Value, parse_value, read, to_yaml};
use driftlens_model::{
    Edit, Place, Scenario,
    secrets::{Redacted, Redaction},
};
use litemap::LiteMap;
use rustc_hash::FxHashMap;

use self::signs::{is_secret_kind, looks_secret, mentions_secret};
use crate::{input::Parsed, resource::LAST_APPLIED, rules::holds_settings};

const STAND_IN: &str = "redacted-";

/// The keys of a Secret whose values are not secret.
const OPEN_KEYS: [&str; 6] = ["apiVersion", "kind", "name", "namespace", "type", "immutable"];

struct Redactor {
    redaction: Redaction,
    /// The number of each value's stand-in.
    numbers: FxHashMap<Vec<u8>, usize>,
    /// New stand-ins count on from here.
    taken: usize,
    /// The highest number among the stand-ins of an earlier redaction.
    highest_met: usize,
    /// The values met through an alias, each with its name and whether it is in base64.
    aliased: LiteMap<Value, (String, bool)>,
    edits: LiteMap<Place, Edit>,
    replaced: Vec<String>,
}

pub(crate) fn redact(scenario: &Scenario, inputs: &[Rc<Parsed>; 4], redaction: Redaction) -> Redacted {
    let pass = |taken| {
        let mut redactor = Redactor {
            redaction,
            numbers: FxHashMap::default(),
            taken,
            highest_met: 0,
            aliased: LiteMap::new(),
            edits: LiteMap::new(),
            replaced: Vec::new(),
        };
        for input in inputs {
            input.documents.iter().for_each(|document| redactor.document(document));
            input.unread.iter().for_each(|(source, span)| redactor.unread(source, span.clone()));
            redactor.left_out(input);
        }
        let repository = scenario.repository.as_ref().map(|repository| redactor.repository("", &repository.into()));
        (redactor, repository)
    };
    // Where stand-ins are there already, the first pass only learns which numbers are in use.
    let first = pass(0);
    let (mut redactor, repository) = if first.0.highest_met == 0 { first } else { pass(first.0.highest_met) };
    let mut scenario = scenario.edited(&Vec::from_iter(redactor.edits.values().cloned()));
    scenario.repository = repository.as_ref().map(Into::into);
    for probe in &mut scenario.strings {
        let (key, value) = probe
            .text
            .split_once(": ")
            .map_or(("", &*probe.text), |(key, value)| (&probe.text[..key.len() + 2], value));
        let value = value.trim().trim_matches(['"', '\'']);
        let decoded = BASE64_STANDARD.decode(value).ok().filter(|bytes| redactor.numbers.contains_key(bytes));
        if decoded.is_some() || redactor.numbers.contains_key(value.as_bytes()) {
            probe.text = format!("{key}{}", redactor.stand_in(value, decoded.is_some()).unwrap_or_default());
        }
    }
    redactor.replaced.sort();
    redactor.replaced.dedup();
    Redacted { scenario, replaced: redactor.replaced, withheld: Vec::new() }
}

/// Whether a text is worth parsing for a Secret's values. An escape can spell any key.
fn may_hold_data(text: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    let mut places = memchr::memmem::find_iter(lower.as_bytes(), "data");
    text.contains('\\') || places.any(|at| !lower[..at].ends_with("meta"))
}

impl Redactor {
    /// Nothing, for a value that is empty, masked by Argo CD's web UI, or a stand-in already.
    fn stand_in(&mut self, value: &str, is_base64: bool) -> Option<String> {
        let decoded = BASE64_STANDARD.decode(value.replace(['\n', '\r'], "")).ok().filter(|_| is_base64);
        let plain = decoded.unwrap_or_else(|| value.into());
        if let Some(number) =
            str::from_utf8(&plain).ok().and_then(|plain| plain.strip_prefix(STAND_IN)?.parse::<u32>().ok())
        {
            self.highest_met = self.highest_met.max(number as usize);
            return None;
        }
        if value.bytes().all(|byte| byte == b'+') {
            return None;
        }
        let next = self.taken + self.numbers.len() + 1;
        let stand_in = format!("{STAND_IN}{}", self.numbers.entry(plain).or_insert(next));
        Some(if is_base64 { BASE64_STANDARD.encode(stand_in) } else { stand_in })
    }

    fn edit(&mut self, edit: Edit) {
        self.edits.entry(edit.place).or_insert(edit);
    }

    fn replace(&mut self, node: &Node, name: &str, is_base64: bool) {
        if !node.value().is_scalar() || node.value().is_null() {
            return;
        }
        if node.style() == Style::Alias {
            self.aliased.insert(node.value().clone(), (name.into(), is_base64));
            return;
        }
        let value = node.value().as_str().map_or_else(|| node.value().to_string(), str::to_owned);
        if let Some(stand_in) = self.stand_in(&value, is_base64) {
            let text = if node.style() == Style::DoubleQuoted { format!("\"{stand_in}\"") } else { stand_in };
            self.edit(node.source().edit(node.value_span(), &text));
            self.replaced.push(name.into());
        }
    }

    fn document(&mut self, root: &Node) {
        let mut done = 0..0;
        for node in root.descendants() {
            let owner = || node.parent().map(|parent| parent.value().clone()).unwrap_or_default();
            // While a Secret is being typed or cut up, its kind can be missing.
            let is_fragment = || node.parent().is_some_and(|parent| parent.id() == 0) && !holds_settings(node.value());
            // The items of a SecretList have no kind of their own.
            let is_listed = || root.value()["kind"].text() == "SecretList";
            let is_secret = || owner()["kind"].as_str().map_or(is_fragment() || is_listed(), is_secret_kind);
            match node.key() {
                _ if done.contains(&node.id()) => {}
                key if key.eq_ignore_ascii_case("stringData") || (key == "data" && is_secret()) => {
                    node.descendants().for_each(|value| self.replace(&value, value.key(), key == "data"));
                    self.replaced_entries(&node);
                    done = node.subtree();
                }
                LAST_APPLIED if self.redaction == Redaction::Secrets && !may_hold_data(node.value().text()) => {}
                LAST_APPLIED => {
                    let copy = read(&node.content());
                    copy.documents.iter().for_each(|document| self.document(document));
                    copy.errors.iter().for_each(|error| self.unread(&error.source_text, error.document.clone()));
                }
                key if self.redaction == Redaction::SecretLooking && node.value().as_str().is_some() => {
                    let owner = owner();
                    let name = if key == "value" { owner["name"].text() } else { key };
                    let flag = node.value().text().strip_prefix("--").and_then(|flag| flag.split_once('='));
                    if looks_secret(name, node.value().text())
                        || flag.is_some_and(|(name, value)| looks_secret(name, value))
                    {
                        self.replace(&node, flag.map_or(name, |(name, _)| name), false);
                    }
                }
                _ => {}
            }
        }
        // What an alias repeats is replaced wherever it is written out.
        let aliased = std::mem::take(&mut self.aliased);
        for node in root.descendants().filter(|node| !aliased.is_empty() && node.style() != Style::Alias) {
            if let Some((name, is_base64)) = aliased.get(node.value()) {
                self.replace(&node, name, *is_base64);
            }
        }
    }

    /// The repository holds parameters and no Secrets, so only what looks secret goes. A file's text has keys of its own.
    fn repository(&mut self, name: &str, value: &Value) -> Value {
        match value {
            _ if self.redaction != Redaction::SecretLooking => value.clone(),
            Value::List(items) => items.iter().map(|item| self.repository(name, item)).collect(),
            Value::Map(_) => {
                value.entries().iter().map(|(key, member)| (key.clone(), self.repository(key, member))).collect()
            }
            Value::String(text) => {
                match parse_value(text).ok().filter(|content| !content.is_scalar() && !looks_secret(name, "")) {
                    Some(content) => {
                        let redacted = self.repository(name, &content);
                        if redacted == content { value.clone() } else { to_yaml(&redacted).into() }
                    }
                    None => {
                        let stand_in = looks_secret(name, text).then(|| self.stand_in(text, false)).flatten();
                        self.replaced.extend(stand_in.as_ref().map(|_| name.into()));
                        stand_in.map_or_else(|| value.clone(), Value::from)
                    }
                }
            }
            other => other.clone(),
        }
    }

    /// An entry that a later one with the same key replaces is in the text, and not in the document.
    fn replaced_entries(&mut self, data: &Node) {
        let keys = data.descendants().map(|node| node.lead_span()).chain(data.duplicate_keys());
        let mut starts = Vec::from_iter(keys.map(|key| key.start));
        starts.sort_unstable();
        for key in data.duplicate_keys() {
            let end =
                starts.get(starts.partition_point(|start| *start <= key.start)).copied().unwrap_or(data.span().end);
            self.lines(data.source(), key.start..end.max(key.start), true);
        }
    }

    /// The old side of a diff is not read, and can still hold a Secret's values.
    fn left_out(&mut self, input: &Parsed) {
        let text = input.pasted.text();
        if !input.is_diff() {
            return;
        }
        let (mut at, is_secret) = (0, mentions_secret(text));
        for line in text.split_inclusive('\n') {
            if line.starts_with('-') && !line.starts_with("---") {
                self.lines(&input.pasted, at + 1..at + line.len(), is_secret);
            }
            at += line.len();
        }
    }

    fn unread(&mut self, source: &Rc<Source>, span: Span) {
        self.lines(source, span.clone(), mentions_secret(&source.text()[span]));
    }

    fn lines(&mut self, source: &Rc<Source>, span: Span, is_secret: bool) {
        let text = &source.text()[span.clone()];
        let mut at = span.start;
        for line in text.split_inclusive('\n') {
            let content = line.trim_end();
            let (key, value) =
                content.split_once(": ").filter(|(key, _)| !key.contains('{')).unwrap_or(("", content.trim_start()));
            let name = key.trim_matches([' ', '-', '"']);
            let is_structure =
                value.starts_with(['|', '>']) || (value.ends_with(':') && !value.contains(' ')) || value.len() < 2;
            let is_wanted = if is_secret {
                !OPEN_KEYS.contains(&name)
            } else {
                self.redaction == Redaction::SecretLooking && looks_secret(name, value)
            };
            if let Some(stand_in) = (is_wanted && !is_structure).then(|| self.stand_in(value, false)).flatten() {
                self.edit(source.edit(at + content.len() - value.len()..at + content.len(), &stand_in));
                self.replaced
                    .extend((!name.is_empty()).then(|| name.into()).or(Some("text that cannot be read".into())));
            }
            at += line.len();
        }
    }
}
