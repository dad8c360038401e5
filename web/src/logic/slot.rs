//! Save slots keep work apart: each recent scenario has one, and so has each step of a course.

use std::collections::BTreeMap;
use std::sync::Arc;

use driftlens_model::course::{Course, Step};
use driftlens_model::{Input, Scenario};
use serde::Serialize;
use serde_json::Value;

use super::saved::UnreadableRecord;

/// Names a slot in storage.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum SlotKey {
    /// The page has opened nothing yet.
    #[default]
    None,
    /// A scenario, by its id. It joins the recent ones with its first change.
    Scenario(String),
    /// A learner's answer, by the key of its record.
    Answer(String),
}

/// Where the work is saved, and what it started from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SaveSlot {
    /// Its name in storage.
    pub key: SlotKey,
    /// What it holds at first, and what Reset shows.
    pub start: Arc<Scenario>,
    /// The inputs that may be changed.
    pub editable: Vec<Input>,
    /// Why its saved record cannot be used. That record is only overwritten when the user says so.
    pub unreadable: Option<UnreadableRecord>,
}

impl SaveSlot {
    /// The slot of the scenario with this id.
    pub fn for_scenario(id: String, start: Scenario) -> Self {
        Self { key: SlotKey::Scenario(id), start: Arc::new(start), editable: Input::ALL.into(), unreadable: None }
    }

    /// The slot of a step. When the author changes its start, learners get that and not their answer to the old one.
    pub fn for_step(course: &Course, step: &Step) -> Self {
        let key = SlotKey::Answer(format!("step:{}/{}:{}", course.id, step.id, fingerprint(&step.start)));
        Self { key, start: Arc::new(step.start.clone()), editable: step.editable.clone(), unreadable: None }
    }

    /// The scenario's id, unless the slot is a step's.
    pub fn scenario_id(&self) -> Option<&str> {
        match &self.key {
            SlotKey::Scenario(id) => Some(id),
            SlotKey::None | SlotKey::Answer(_) => None,
        }
    }
}

/// What a fingerprint covers. Stored answers are found by it, so it must never change, whatever [`Scenario`] gains.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FrozenScenario<'a> {
    version: u32,
    #[serde(skip_serializing_if = "str::is_empty")]
    title: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    rules: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    live: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    desired: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    crds: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    output: &'a str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    strings: Vec<FrozenString<'a>>,
    #[serde(skip_serializing_if = "FrozenExpect::is_empty")]
    expect: FrozenExpect<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sync_waves: Option<&'a Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repository: Option<&'a Value>,
    #[serde(skip_serializing_if = "str::is_empty")]
    application: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    argocd_version: &'a str,
    #[serde(flatten)]
    unknown: &'a BTreeMap<String, Value>,
}

#[derive(Serialize)]
struct FrozenString<'a> {
    text: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    expect: Option<&'static str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FrozenExpect<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    findings: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    no_findings: &'a [String],
}

impl FrozenExpect<'_> {
    fn is_empty(&self) -> bool {
        self.status.is_none() && self.findings.is_empty() && self.no_findings.is_empty()
    }
}

/// FNV-1a, which unlike the standard hasher is the same in every release.
fn fingerprint(scenario: &Scenario) -> String {
    let strings = scenario.strings.iter();
    let frozen = FrozenScenario {
        version: 1,
        title: &scenario.title,
        rules: &scenario.rules,
        live: &scenario.live,
        desired: &scenario.desired,
        crds: &scenario.crds,
        output: &scenario.output,
        strings: strings.map(|it| FrozenString { text: &it.text, expect: it.expect.map(|cell| cell.word()) }).collect(),
        expect: FrozenExpect {
            status: scenario.expect.status.map(|status| status.to_string()),
            findings: &scenario.expect.findings,
            no_findings: &scenario.expect.no_findings,
        },
        sync_waves: scenario.sync_waves.as_ref(),
        repository: scenario.repository.as_ref(),
        application: &scenario.application,
        argocd_version: &scenario.argocd_version,
        unknown: &scenario.unknown,
    };
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    for byte in serde_json::to_vec(&frozen).unwrap_or_default() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    format!("{hash:016x}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::examples;
    use crate::logic::fixtures::course;
    use crate::logic::saved::SavedWork;

    /// What the first release stored: an answer to a step, whose start lacks only the learner's comment.
    const FROZEN_STORAGE: &str = include_str!("../../../tests/browser/frozen/storage-1.json");

    #[test]
    fn an_answer_is_found_under_the_key_that_the_first_release_gave_it() {
        let records: BTreeMap<String, String> = serde_json::from_str(FROZEN_STORAGE).unwrap();
        let key = "step:basics/replicas:ac131ecab5c15327";
        let mut course = course("basics", &["replicas"]);
        course.steps[0].start = SavedWork::parse(&records[key]).unwrap().scenario;
        course.steps[0].start.rules = course.steps[0].start.rules.replace("# my attempt", "");
        assert_eq!(SaveSlot::for_step(&course, &course.steps[0]).key, SlotKey::Answer(key.into()));
    }

    #[test]
    fn a_changed_start_gets_a_new_slot() {
        let course = course("lab", &["a"]);
        let changed = Step { start: examples::opening(), ..course.steps[0].clone() };
        assert_ne!(SaveSlot::for_step(&course, &course.steps[0]).key, SaveSlot::for_step(&course, &changed).key);
    }
}
