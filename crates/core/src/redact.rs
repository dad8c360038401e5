//! Replaces secret values with stand-ins, so that a scenario can be stored or shared.
//!
//! Equal values get equal stand-ins, also where one is in base64, so a comparison comes out as before. Stand-ins are
//! numbered, not derived from the value. Text that cannot be parsed is redacted line by line, which errs on the side
//! of replacing too much.

use std::{collections::HashMap, rc::Rc};

use base64::prelude::{BASE64_STANDARD, Engine};
use driftlens_manifest::{Node, Source, Span, Style, read};
use driftlens_model::{
    Edit, Scenario,
    worker::{Redacted, Redaction},
};

use crate::{input::Parsed, resource::LAST_APPLIED, rules::holds_settings};

const STAND_IN: &str = "redacted-";

/// Names of fields and variables whose value is secret.
const SECRET_NAMES: [&str; 10] = [
    "password",
    "passwd",
    "secret",
    "token",
    "apikey",
    "accesskey",
    "secretkey",
    "privatekey",
    "credential",
    "credentials",
];

/// What well-known kinds of key and token contain.
const SECRET_MARKS: [&str; 9] =
    ["PRIVATE KEY-----", "ghp_", "github_pat_", "glpat-", "xoxb-", "xoxp-", "AKIA", "sk_live_", "eyJhbGciOi"];

/// The keys of a Secret whose values are not secret.
const OPEN_KEYS: [&str; 6] = ["apiVersion", "kind", "name", "namespace", "type", "immutable"];

struct Redactor {
    redaction: Redaction,
    /// The number of each value's stand-in.
    numbers: HashMap<Vec<u8>, usize>,
    /// New stand-ins count on from here.
    taken: usize,
    /// The highest number among the stand-ins of an earlier redaction.
    highest_met: usize,
    edits: Vec<Edit>,
    replaced: Vec<String>,
}

pub(crate) fn redact(scenario: &Scenario, inputs: &[Rc<Parsed>; 4], redaction: Redaction) -> Redacted {
    let pass = |taken| {
        let mut redactor = Redactor {
            redaction,
            numbers: HashMap::new(),
            taken,
            highest_met: 0,
            edits: Vec::new(),
            replaced: Vec::new(),
        };
        for input in inputs {
            input.documents.iter().for_each(|document| redactor.document(document));
            input.unread.iter().for_each(|(source, span)| redactor.lines(source, span.clone()));
        }
        redactor
    };
    // The first pass only learns which numbers are in use.
    let mut redactor = pass(pass(0).highest_met);
    let mut scenario = scenario.edited(&redactor.edits);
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
    Redacted { scenario, replaced: redactor.replaced }
}

fn is_secret_name(name: &str) -> bool {
    let name = name.to_lowercase().replace(['_', '-', '.'], "");
    !name.ends_with("existingsecret") && SECRET_NAMES.iter().any(|secret| name.ends_with(secret))
}

fn looks_secret(name: &str, value: &str) -> bool {
    let authority = value.split_once("://").and_then(|(_, rest)| rest.split(['/', ' ', '\n']).next()?.split_once('@'));
    let is_reference = value.starts_with(['$', '/']) || value.starts_with("{{");
    (is_secret_name(name) && !is_reference)
        || authority.is_some_and(|(user, _)| user.contains(':'))
        || SECRET_MARKS.iter().any(|mark| value.contains(mark))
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

    fn replace(&mut self, node: &Node, name: &str, is_base64: bool) {
        if !node.value().is_scalar() || node.value().is_null() {
            return;
        }
        // What an alias repeats is replaced at its anchor.
        if node.style() == Style::Alias {
            let root = node.relative(0);
            let anchors =
                root.descendants().filter(|other| other.style() != Style::Alias && other.value() == node.value());
            return anchors.take(1).for_each(|anchor| self.replace(&anchor, name, is_base64));
        }
        let value = node.value().as_str().map_or_else(|| node.value().to_string(), str::to_owned);
        if let Some(stand_in) = self.stand_in(&value, is_base64) {
            let text = if node.style() == Style::DoubleQuoted { format!("\"{stand_in}\"") } else { stand_in };
            let edit = node.source().edit(node.value_span(), &text);
            if self.edits.iter().rev().take(64).all(|made| made.place != edit.place) {
                self.edits.push(edit);
            }
            self.replaced.push(name.into());
        }
    }

    fn document(&mut self, root: &Node) {
        let mut done = 0..0;
        for node in root.descendants() {
            let owner = || node.parent().map(|parent| parent.value().clone()).unwrap_or_default();
            // While a Secret is being typed or cut up, its kind can be missing.
            let is_fragment = || node.parent().is_some_and(|parent| parent.id() == 0) && !holds_settings(node.value());
            let is_secret = || owner()["kind"].as_str().map_or(is_fragment(), |kind| kind == "Secret");
            match node.key() {
                _ if done.contains(&node.id()) => {}
                key @ ("data" | "stringData") if is_secret() => {
                    node.descendants().for_each(|value| self.replace(&value, value.key(), key == "data"));
                    done = node.subtree();
                }
                LAST_APPLIED => {
                    let copy = read(&node.content());
                    copy.documents.iter().for_each(|document| self.document(document));
                    copy.errors.iter().for_each(|error| self.lines(&error.source_text, error.document.clone()));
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
    }

    fn lines(&mut self, source: &Rc<Source>, span: Span) {
        let text = &source.text()[span.clone()];
        let is_secret = text.contains("stringData")
            || (text.contains("data") && text.split(|c: char| !c.is_alphanumeric()).any(|word| word == "Secret"));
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
                self.edits.push(source.edit(at + content.len() - value.len()..at + content.len(), &stand_in));
                self.replaced
                    .extend((!name.is_empty()).then(|| name.into()).or(Some("text that cannot be read".into())));
            }
            at += line.len();
        }
    }
}
