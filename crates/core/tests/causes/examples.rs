//! Each story of examples.yaml gets its entry of the table and its first cure, and every cure keeps the promises.

use driftlens_core::{Engine, evaluate};
use driftlens_manifest::Value;
use driftlens_model::{Cause, Cure, CureKind, Diagnosis, FindingCode, Parts, Report, Scenario, Severity, SyncStatus};

use crate::story::{Mode, scenario, yaml};

pub fn diagnoses(report: &Report) -> Vec<&Diagnosis> {
    report.resources.iter().flat_map(|resource| &resource.comparison).flat_map(|own| &own.diagnoses).collect()
}

fn word(value: impl serde::Serialize) -> String {
    serde_json::to_value(value).unwrap().as_str().unwrap().into()
}

fn is_from(entry: &Value, diagnosis: &Diagnosis) -> bool {
    word(diagnosis.cause) == entry["cause"].text()
        && entry["says"].text().split("{fields}").all(|piece| diagnosis.explanation.contains(piece))
}

/// What is wrong with a cure, whatever it is for.
pub fn faults_of_cure(scenario: &Scenario, cause: Cause, cure: &Cure) -> Vec<&'static str> {
    let mut faults = Vec::new();
    if cure.verified == (cure.status == SyncStatus::Unknown) || cure.title.is_empty() || cure.summary.is_empty() {
        faults.push("a cure lacks its status, its title or its reason");
    }
    let hides = matches!(cure.kind, CureKind::IgnoreField | CureKind::TrustManager);
    if hides && matches!(cause, Cause::GitAhead | Cause::ManualEdit | Cause::UnknownField) {
        faults.push("a rule hides what must not be hidden");
    }
    let serious = |scenario: &Scenario| {
        let findings = Engine::default().evaluate(scenario, Parts::default()).findings;
        let is_too_broad = |code| code == FindingCode::HidesCriticalField && cure.warning.is_none();
        findings.iter().filter(|finding| finding.severity == Severity::Error || is_too_broad(finding.code)).count()
    };
    if !cure.edits.is_empty() && serious(&scenario.edited(&cure.edits)) > serious(scenario) {
        faults.push("a cure brings an error, or hides a critical field in silence");
    }
    faults
}

fn faults(story: &Value, scenario: &Scenario, found: &[&Diagnosis], table: &Value) -> Vec<String> {
    let expected = story["expect"].items();
    if found.len() != expected.len() {
        return vec![format!("{} diagnoses", found.len())];
    }
    let mut faults = Vec::new();
    for (diagnosis, expected) in found.iter().zip(expected) {
        let (id, first_cure) = expected.text().split_once(' ').unwrap();
        if !is_from(table.items().iter().find(|entry| entry["id"].text() == id).unwrap(), diagnosis) {
            faults.push(format!("not {id}"));
        }
        if word(diagnosis.cures[0].kind) != first_cure {
            faults.push(format!("the first cure is not {first_cure}"));
        }
        for cure in &diagnosis.cures {
            faults.extend(faults_of_cure(scenario, diagnosis.cause, cure).into_iter().map(str::to_owned));
        }
    }
    let first = found.first().map(|first| format!("{} {:?} {:?}", first.explanation, first.warning, first.cures[0]));
    let missing = story["says"].items().iter().filter(|text| !first.as_ref().unwrap().contains(text.text()));
    faults.extend(missing.map(|text| format!("does not say {text}")));
    let cures = format!("{:?}", Vec::from_iter(found.iter().map(|diagnosis| &diagnosis.cures)));
    let leaked = story["never"].items().iter().filter(|text| cures.contains(text.text()));
    faults.extend(leaked.map(|text| format!("a cure has {text}")));
    faults
}

#[test]
fn each_story_gets_its_cause_and_its_first_cure() {
    let table = yaml("data/causes.yaml");
    let mut wrong = Vec::new();
    for (name, story) in yaml("tests/causes/examples.yaml")["stories"].entries() {
        for mode in story["in"].text().split(' ').map(Mode::named) {
            let scenario = scenario(std::slice::from_ref(story), mode);
            let report = evaluate(&scenario);
            let found = diagnoses(&report);
            let faults = faults(story, &scenario, &found, &table);
            if !faults.is_empty() {
                let brief = |one: &&Diagnosis| {
                    let cures = Vec::from_iter(one.cures.iter().map(|cure| (&cure.title, &cure.warning)));
                    format!("{} {cures:?}", one.explanation)
                };
                wrong.push(format!("{name}, {mode:?}: {faults:?}\n    {:?}", Vec::from_iter(found.iter().map(brief))));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn each_entry_of_the_table_has_a_story() {
    let examples = yaml("tests/causes/examples.yaml");
    let expectations = examples["stories"].entries().iter().flat_map(|(_, story)| story["expect"].items());
    let told = Vec::from_iter(expectations.filter_map(|expected| expected.text().split(' ').next()));
    let table = yaml("data/causes.yaml");
    let untold = table.items().iter().map(|entry| entry["id"].text()).filter(|id| !told.contains(id));
    assert_eq!(Vec::from_iter(untold), [""; 0]);
}
