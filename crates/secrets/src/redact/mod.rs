//! Replaces secret values with stand-ins, so that a scenario can be stored or shared and still evaluates as before.

mod columns;
mod stand_ins;

use std::collections::{BTreeMap, BTreeSet};

use driftlens_model::{
    Expect, Input, Probe, Scenario,
    secrets::{Redacted, Redaction, Withheld, WithheldAs},
};
use serde_json::Value;

use self::{
    columns::{Inputs, Rewrite},
    stand_ins::StandIns,
};
use crate::{
    collection::{Secrets, stand_in_places},
    encoding::stand_in_numbers,
    scenario_texts::{Located, locate_scenario, other_fields, places},
    text::{replaced, written_lines},
};

/// Each column costs a pass over the inputs. Further ones, which no table shows, only have their copies replaced.
const MAX_PLANNED_COLUMNS: usize = 2_000;

/// The scenario with a stand-in wherever it has a secret value, in any of its fields. A second redaction changes nothing.
pub fn redact(scenario: &Scenario, redaction: Redaction) -> Redacted {
    let fields = other_fields(scenario);
    let located = locate_scenario(scenario, &fields, redaction);
    let secrets = Secrets::collect(&located);
    let earlier = stand_in_places(&located);
    if secrets.is_empty() {
        return Redacted { scenario: scenario.clone(), replaced: Vec::new(), withheld: Vec::new(), earlier };
    }
    let texts: Vec<_> =
        located.into_iter().map(|text| Located { text: text.text, pieces: secrets.pieces(text) }).collect();
    let inputs = &texts[..Input::ALL.len()];

    let mut redactor = Redactor { secrets: &secrets, redaction, stand_ins: StandIns::default() };
    redactor.note(scenario, &texts);
    let strings = redactor.strings(scenario, inputs);
    let mut redacted = redactor.other_fields(scenario, strings);
    let mut withheld = Vec::new();
    for (input, text) in Input::ALL.into_iter().zip(inputs) {
        *redacted.text_mut(input) = redactor.text(text);
        let places = places(input, text.text, text.pieces.iter().map(|piece| piece.span.clone()));
        withheld.extend(places.zip(&text.pieces).map(|(place, piece)| Withheld { place, reason: piece.reason }));
    }
    let pieces = texts.iter().flat_map(|text| &text.pieces).filter(|piece| piece.reason != WithheldAs::Copy);
    let names: BTreeSet<_> = pieces.map(|piece| piece.name.to_string()).collect();
    Redacted { scenario: redacted, replaced: names.into_iter().collect(), withheld, earlier }
}

struct Redactor<'a> {
    secrets: &'a Secrets,
    redaction: Redaction,
    stand_ins: StandIns,
}

impl Redactor<'_> {
    /// Numbers the pieces in the order of the text, after the stand-ins that are there already.
    fn note(&mut self, scenario: &Scenario, texts: &[Located<'_>]) {
        let written = texts.iter().map(|text| text.text).chain(scenario.strings.iter().map(|probe| &*probe.text));
        let earlier =
            written.flat_map(stand_in_numbers).chain(self.secrets.earlier_stand_ins.iter().map(String::as_str));
        earlier.for_each(|digits| self.stand_ins.avoid(digits));
        texts.iter().flat_map(|text| &text.pieces).for_each(|piece| self.stand_ins.note(&piece.content));
    }

    /// The texts of the scenario's strings. This settles the stand-ins.
    fn strings(&mut self, scenario: &Scenario, inputs: &[Located<'_>]) -> Vec<String> {
        if scenario.strings.is_empty() {
            return Vec::new();
        }
        let inputs = Inputs::new(inputs, self.secrets);
        let no_inputs = Inputs::new(&[], self.secrets);
        let columns = scenario.strings.iter().flat_map(|probe| written_lines(&probe.text, 0));
        let mut rewrites: Vec<(&str, Rewrite)> = Vec::new();
        for column in columns.map(|line| line.content()) {
            let inputs = if rewrites.len() < MAX_PLANNED_COLUMNS { &inputs } else { &no_inputs };
            rewrites.push((column, inputs.plan(column, &mut self.stand_ins)));
        }
        for (column, rewrite) in &rewrites {
            rewrite.settle(column, &mut self.stand_ins);
        }
        let mut rewritten = rewrites.iter().map(|(column, rewrite)| rewrite.apply(column, &self.stand_ins));
        let mut texts = Vec::new();
        for probe in &scenario.strings {
            let spans = written_lines(&probe.text, 0).map(|line| line.content_span());
            texts.push(replaced(&probe.text, spans.zip(&mut rewritten)));
        }
        texts
    }

    fn text(&self, text: &Located<'_>) -> String {
        replaced(text.text, text.pieces.iter().map(|piece| (piece.span.clone(), self.stand_ins.of(piece))))
    }

    fn string(&self, located: Located<'_>) -> String {
        self.text(&Located { text: located.text, pieces: self.secrets.pieces(located) })
    }

    /// The scenario without its inputs. The format's own keys and words stay, even where a Secret has one as its value.
    fn other_fields(&self, scenario: &Scenario, strings: Vec<String>) -> Scenario {
        let probe = |(probe, text): (&Probe, String)| Probe {
            text,
            expect: probe.expect,
            unknown: self.members(&probe.unknown),
        };
        let codes = |codes: &[String]| codes.iter().map(|code| self.field("", code)).collect();
        Scenario {
            title: self.field("title", &scenario.title),
            strings: scenario.strings.iter().zip(strings).map(probe).collect(),
            expect: Expect {
                status: scenario.expect.status,
                findings: codes(&scenario.expect.findings),
                no_findings: codes(&scenario.expect.no_findings),
                unknown: self.members(&scenario.expect.unknown),
            },
            sync_waves: scenario.sync_waves.as_ref().map(|waves| self.json("syncWaves", waves)),
            repository: scenario.repository.as_ref().map(|repository| self.json("repository", repository)),
            application: self.field("application", &scenario.application),
            argocd_version: self.field("argocdVersion", &scenario.argocd_version),
            unknown: self.members(&scenario.unknown),
            version: scenario.version,
            rules: String::new(),
            live: String::new(),
            desired: String::new(),
            crds: String::new(),
            output: String::new(),
        }
    }

    fn field(&self, key: &str, text: &str) -> String {
        self.string(Located::field(key, text, self.redaction))
    }

    fn without_copies(&self, text: &str) -> String {
        self.string(Located { text, pieces: Vec::new() })
    }

    fn member(&self, (key, value): (&String, &Value)) -> (String, Value) {
        (self.without_copies(key), self.json(key, value))
    }

    fn members(&self, members: &BTreeMap<String, Value>) -> BTreeMap<String, Value> {
        members.iter().map(|member| self.member(member)).collect()
    }

    fn json(&self, key: &str, value: &Value) -> Value {
        match value {
            Value::String(text) => self.field(key, text).into(),
            Value::Array(items) => items.iter().map(|item| self.json(key, item)).collect(),
            Value::Object(members) => members.iter().map(|member| self.member(member)).collect(),
            Value::Number(number) if self.secrets.find_in(&number.to_string()).is_some() => {
                self.without_copies(&number.to_string()).into()
            }
            other => other.clone(),
        }
    }
}
