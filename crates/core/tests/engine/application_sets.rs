//! An ApplicationSet's Applications drive the rest of a report, and are changed one at a time.

use driftlens_core::{Engine, evaluate};
use driftlens_model::{
    Place, Report, Scenario,
    worker::{Answer, Query, Redaction},
};

use crate::support::{erased, finding, scenario};

const SET: &str = "\
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: all, namespace: argocd}
spec:
  goTemplate: true
  generators:
  - list:
      elements: [{name: shop}, {name: cart}]
  template:
    metadata:
      name: '{{ .name }}'
    spec:
      project: default
      syncPolicy:
        syncOptions: [CreateNamespace=true]
      ignoreDifferences:
      - kind: ConfigMap
        jsonPointers: [/data/a] # the operator writes it
";
const LIVE: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\ndata:\n  a: x\n  b: y\n";
const PATCH: &str = "  templatePatch: |
    {{- if eq .name \"cart\" }}
    spec:
      ignoreDifferences:
      - kind: ConfigMap
        jsonPointers: [/data/b]
    {{- end }}
";

fn choosing(application: &str, rules: &str) -> Scenario {
    Scenario { application: application.into(), ..scenario(rules, LIVE) }
}

fn options(report: &Report) -> Vec<String> {
    report.applications.iter().map(|application| application.spec["syncPolicy"]["syncOptions"].to_string()).collect()
}

fn with_option(scenario: &Scenario, option: &str, on: bool) -> Scenario {
    match Engine::default().answer(scenario, Query::SetSyncOption { option: option.into(), on }) {
        Answer::Edits(edits) => scenario.edited(&edits),
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_chosen_application_gives_the_rules_at_their_own_lines() {
    for (chosen, pointer, line) in [("", "/data/a", 18), ("cart", "/data/b", 24), ("gone", "/data/a", 18)] {
        let report = evaluate(&choosing(chosen, &format!("{SET}{PATCH}")));
        assert_eq!(erased(&report), [pointer]);
        assert_eq!(report.rules[0].place.unwrap().line, line);
    }
}

#[test]
fn a_patch_that_drops_the_templates_rule_is_reported() {
    let report = evaluate(&choosing("", &format!("{SET}{PATCH}")));
    assert_eq!(finding(&report, "patch-surprise").place.unwrap().line, 22);
    assert!(report.applications[0].patch_changes.is_empty() && !report.applications[1].patch_changes.is_empty());
}

#[test]
fn an_option_is_set_for_one_application_and_keeps_the_others() {
    let once = with_option(&choosing("cart", SET), "ServerSideApply=true", true);
    let (before, after) = (r#"["CreateNamespace=true"]"#, r#"["CreateNamespace=true","ServerSideApply=true"]"#);
    assert_eq!(options(&evaluate(&once)), [before, after]);

    let twice = with_option(&once, "CreateNamespace=true", false);
    assert_eq!(options(&evaluate(&twice)), [before, r#"["ServerSideApply=true"]"#]);
    assert_eq!(twice.rules.matches("{{- if").count(), 1);

    let other = with_option(&Scenario { application: "shop".into(), ..twice }, "ServerSideApply=true", true);
    assert_eq!(options(&evaluate(&other)), [after, r#"["ServerSideApply=true"]"#]);
}

#[test]
fn a_proposed_rule_is_a_patch_that_repeats_the_list() {
    let scenario = choosing("cart", SET);
    let place = evaluate(&scenario).resources[0].live.as_ref().unwrap().place;
    let place = Place { line: 6, end_line: 6, column: 3, ..place };
    let Answer::Proposal(proposal) = Engine::default().answer(&scenario, Query::ProposeRule(place)) else { panic!() };
    assert!(proposal.application.snippet.starts_with("templatePatch: |"));
    let rules = scenario.edited(&proposal.application.edits).rules;
    assert_eq!(erased(&evaluate(&choosing("cart", &rules))), ["/data/a", "/data/b"]);
    assert_eq!(erased(&evaluate(&choosing("shop", &rules))), ["/data/a"]);
}

#[test]
fn a_patch_of_the_rules_that_cannot_be_run_gives_no_verdict() {
    let rules = format!("{SET}{}", PATCH.replace("eq .name \"cart\"", "now"));
    let report = evaluate(&Scenario { desired: LIVE.into(), ..choosing("", &rules) });
    assert_eq!(finding(&report, "template-unsupported").place.unwrap().line, 20);
    assert_eq!(report.app.unwrap().status, driftlens_model::SyncStatus::Unknown);
}

#[test]
fn a_repository_is_a_map_or_nothing() {
    let read = |text: &str| Engine::default().answer(&Scenario::default(), Query::ReadRepository(text.into()));
    assert_eq!(read("# none yet\n"), Answer::Repository(None));
    assert_eq!(read("directories: [a]"), Answer::Repository(Some(serde_json::json!({"directories": ["a"]}))));
    assert!(matches!(read("\n- a"), Answer::Refused(why) if why.starts_with("line 2:")));
}

#[test]
fn a_changed_list_is_told_by_its_items() {
    let report = evaluate(&with_option(&choosing("cart", SET), "ServerSideApply=true", true));
    assert_eq!(report.applications[1].patch_changes, ["Adds `ServerSideApply=true` to `spec.syncPolicy.syncOptions`."]);
}

#[test]
fn a_misspelt_key_of_the_repository_is_reported() {
    let report = evaluate(&Scenario { repository: Some(serde_json::json!({"cluster": []})), ..Scenario::default() });
    assert!(finding(&report, "unknown-key").message.ends_with("Write `clusters`."));
}

#[test]
fn what_looks_secret_in_the_repository_is_replaced_for_sharing() {
    let repository = |password: &str| {
        Some(
            serde_json::json!({"files": {"a.yaml": format!("password: {password}\n"), "b.yaml": "name: b # kept"}, "parameters": [{"token": password}]}),
        )
    };
    let scenario = Scenario { repository: repository("hunter2"), ..Scenario::default() };
    let Answer::Redacted(redacted) = Engine::default().answer(&scenario, Query::Redact(Redaction::SecretLooking))
    else {
        panic!()
    };
    assert_eq!(redacted.scenario.repository, repository("redacted-1"));
    assert_eq!(redacted.replaced, ["password", "token"]);
}
