//! What holds for cures, whatever the cause and however the manifests are written.

use driftlens_core::{Engine, evaluate};
use driftlens_manifest::{Value, parse_value, to_yaml};
use driftlens_model::{Cause, CureKind, Parts, Scenario, SyncStatus};

use crate::{
    examples::{diagnoses, faults_of_cure},
    story::{Mode, scenario, story},
};

/// The states were recorded on a real API server with no webhook or chart, and their names tell what was done.
#[test]
fn recorded_states_get_no_wrong_cause_and_no_faulty_cure() {
    let folder = format!("{}/../../tests/conformance/states", env!("CARGO_MANIFEST_DIR"));
    let mut wrong = Vec::new();
    for state in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = state.file_name().unwrap().to_str().unwrap();
        let read = |side| std::fs::read_to_string(state.join(side)).unwrap();
        let rules = if name.ends_with(".ssa") { "syncPolicy: {syncOptions: [ServerSideApply=true]}" } else { "" };
        let scenario = Scenario {
            rules: rules.into(),
            desired: read("desired.yaml"),
            live: read("live.yaml"),
            ..Scenario::default()
        };
        let report = Engine::default().evaluate(&scenario, Parts { cures: true, ..Parts::default() });
        let found = diagnoses(&report);
        assert_eq!(found.is_empty(), report.app.as_ref().unwrap().status != SyncStatus::OutOfSync, "{name}");
        for diagnosis in found {
            let is_right = match diagnosis.cause {
                Cause::ManualEdit => scenario.live.contains("manager: kubectl"),
                Cause::Autoscaler => name.contains("scaled"),
                Cause::Injected | Cause::AggregatedRole | Cause::Unknown => {
                    !name.starts_with("git-") && !name.contains("untouched")
                }
                Cause::GitAhead => !name.contains("untouched") && diagnosis.is_likely == name.ends_with(".ssa"),
                Cause::Default | Cause::Respelling => diagnosis.cures[0].kind != CureKind::IgnoreField,
                _ => false,
            };
            let faults = diagnosis.cures.iter().flat_map(|cure| faults_of_cure(&scenario, diagnosis.cause, cure));
            if !is_right || faults.count() > 0 {
                wrong.push(format!("{name}: {diagnosis:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn causes_come_with_every_report_and_cures_only_when_asked_for() {
    let scenario = scenario(&[story("the only key edited"), story("hpa, server-side")], Mode::ClientSide);
    let has_cures = |parts| {
        let report = Engine::default().evaluate(&scenario, parts);
        Vec::from_iter(diagnoses(&report).iter().map(|diagnosis| !diagnosis.cures.is_empty()))
    };
    assert_eq!(has_cures(Parts::default()), [false, false]);
    assert_eq!(has_cures(Parts { cures: true, focus: Some(1), ..Parts::default() }), [false, true]);
    assert_eq!(has_cures(Parts::ALL), [true, true]);
    assert_eq!(diagnoses(&Engine::default().verdicts(&scenario, Parts::default())).len(), 2);
}

#[test]
fn a_cure_edits_git_however_it_is_written() {
    let plain = scenario(&[story("the only key edited"), story("hpa, server-side")], Mode::ClientSide);
    let items: Value = plain.desired.split("---\n").skip(1).map(|text| parse_value(text).unwrap()).collect();
    let list = Value::from_iter([("apiVersion", "v1".into()), ("kind", "List".into()), ("items", items)]);
    let pretty = serde_json::to_string_pretty(&serde_json::Value::from(&list)).unwrap();
    let after_prompt = format!("$ helm template .\n{}", plain.desired);
    for desired in [to_yaml(&list), list.to_string(), pretty, plain.desired.replace('\n', "\r\n"), after_prompt] {
        let scenario = Scenario { desired, ..plain.clone() };
        let cure = Engine::default().cures(&scenario, 1, 0).remove(0);
        assert_eq!((cure.kind, cure.status), (CureKind::LeaveOutOfGit, SyncStatus::Synced), "{}", scenario.desired);
        let cured = scenario.edited(&cure.edits);
        assert!(!cured.desired.contains("replicas") && evaluate(&cured).unreadable.is_empty(), "{}", cured.desired);
    }
}

#[test]
fn a_rule_and_its_option_go_into_any_form_of_the_rules() {
    let set = "apiVersion: argoproj.io/v1alpha1\nkind: ApplicationSet\nspec:\n  goTemplate: true
  generators: [{list: {elements: [{name: shop}, {name: cart}]}}]
  template:\n    metadata: {name: '{{.name}}'}\n    spec:\n      destination: {namespace: shop}\n";
    let with_policy = "spec:\r\n  syncPolicy:\r\n    automated: {}\r\n";
    for rules in ["", "- kind: Service\n  jsonPointers: [/spec/x]\n", "spec: {project: default}", with_policy, set] {
        let scenario = Scenario {
            rules: rules.into(),
            ..scenario(&[story("an operator's field that is required")], Mode::ClientSide)
        };
        let cure = Engine::default().cures(&scenario, 0, 0).remove(0);
        let cured = scenario.edited(&cure.edits);
        let report = evaluate(&cured);
        assert_eq!(report.app.unwrap().status, SyncStatus::Synced, "{}", cured.rules);
        assert_eq!(report.resources[0].sync.as_ref().unwrap().write.changes, [], "{}", cured.rules);
    }
}
