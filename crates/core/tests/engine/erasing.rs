//! Outcomes, attribution and the truth table, beyond what the conformance cases compare.

use driftlens_core::{Engine, evaluate};
use driftlens_model::{Cell, Outcome, Parts, Probe, Report, RuleId, Scenario};

use crate::support::{erased, finding, on_deployment, resource, scenario};

fn outcomes(report: &Report) -> Vec<String> {
    report.rules.iter().filter(|rule| rule.place.is_some()).map(|rule| rule.outcome.to_string()).collect()
}

fn cells(mut scenario: Scenario, strings: &[&str]) -> Vec<Cell> {
    scenario.strings = strings.iter().map(|text| Probe { text: (*text).into(), ..Probe::default() }).collect();
    evaluate(&scenario).table.combined
}

#[test]
fn each_rule_has_an_outcome() {
    let report = on_deployment(
        "- {group: apps, kind: Deployment, jsonPointers: [/spec/replicas, /spec/paused], managedFieldsManagers: [kubectl],
  jqPathExpressions: ['.metadata.labels[]', '.spec.paused[]', '.spec.(', 'repeat(.)']}
- {kind: Service, jsonPointers: [/spec]}",
    );
    let expected = [
        "erased 1 field",
        "found nothing",
        "needs desired and live",
        "erased 4 fields",
        "failed",
        "does not compile",
        "stopped",
        "selects no resource",
    ];
    assert_eq!(outcomes(&report), expected);
    assert_eq!(report.rules[4].outcome.detail(), Some("cannot iterate over null at `.spec.paused`"));
}

#[test]
fn a_node_knows_every_rule_that_erases_it() {
    let report = on_deployment(
        "jsonPointers: [/spec/replicas, /metadata]\njqPathExpressions: [.spec.replicas, '.metadata.labels[]']",
    );
    let erased = &report.resources[0].live.as_ref().unwrap().erased;
    assert_eq!(erased[1].rules, [RuleId(1), RuleId(3)]);
    assert_eq!(report.rules[3].outcome, Outcome::Erased { fields: 4 }, "a wider rule does not make it fail");
}

#[test]
fn a_split_key_replaces_the_old_key() {
    let report = on_deployment(
        "resource.customizations: |\n  apps/Deployment:\n    ignoreDifferences: |\n      jsonPointers: [/spec]
resource.customizations.ignoreDifferences.apps_Deployment: |\n  jsonPointers: [/spec/replicas]",
    );
    assert_eq!(outcomes(&report), ["never runs", "erased 1 field"]);
    assert_eq!(report.rules[0].place.map(|place| (place.line, place.column)), Some((4, 22)));
}

#[test]
fn of_two_applications_the_tracked_one_counts() {
    let app = |name, field| {
        format!(
            "---\n{{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {{name: {name}}}, spec: {{ignoreDifferences: [{{kind: Pod, jsonPointers: [/{field}]}}]}}}}\n"
        )
    };
    let live = "{apiVersion: v1, kind: Pod, a: 1, b: 2, metadata: {annotations: {argocd.argoproj.io/tracking-id: 'blog:/Pod:x/y'}}}";
    assert_eq!(erased(&evaluate(&scenario(&(app("shop", "a") + &app("blog", "b")), live))), ["/b"]);
}

#[test]
fn the_operator_resource_is_read() {
    let rules = "kind: ArgoCD\napiVersion: argoproj.io/v1beta1\nspec:\n  resourceIgnoreDifferences:
    all: {jsonPointers: [/metadata/labels]}
    resourceIdentifiers: [{group: apps, kind: Deployment, customization: {jsonPointers: [/spec/replicas]}}]";
    assert_eq!(erased(&on_deployment(rules)), ["/metadata/labels", "/spec/replicas"]);
}

#[test]
fn a_secrets_string_data_is_erased_as_data() {
    let secret = "{apiVersion: v1, kind: Secret, stringData: {a: x, b: y}}";
    assert_eq!(erased(&evaluate(&scenario("jsonPointers: [/stringData/a, /data/b]", secret))), ["/stringData/b"]);
}

#[test]
fn bad_jq_under_updates_only_turns_the_filter_off() {
    let report =
        on_deployment("resource.customizations.ignoreResourceUpdates.batch_Job: |\n  jqPathExpressions: ['.(']");
    assert_eq!(finding(&report, "jq-does-not-compile").severity.word(), "warning");
    assert_eq!(report.resources[0].live.as_ref().unwrap().erased_for_updates, []);
}

#[test]
fn selected_lines_are_found_as_pasted() {
    let rules = "jsonPointers: [/spec/template/spec/initContainers/0/args/1, /spec/template/spec/containers/1]";
    let strings = ["- name: sidecar\n  args: [migrate, --wait]", "app.kubernetes.io/version: \"2.4.1\"", "containers:"];
    assert_eq!(
        cells(scenario(rules, &resource("deployment")), &strings),
        [Cell::Erased, Cell::Partly, Cell::Kept, Cell::Kept]
    );
}

#[test]
fn nothing_passes_for_kept_or_absent_while_an_input_is_broken() {
    let live = resource("deployment");
    assert_eq!(
        cells(scenario("jsonPointers: [", &live), &["payments", "readyReplicas"]),
        [Cell::Unknown, Cell::Erased]
    );
    assert_eq!(cells(scenario("", &(live + "---\n[")), &["nginx"]), [Cell::Unknown]);
    assert_eq!(cells(scenario("", ""), &["nginx"]), [Cell::Unknown]);
}

#[test]
fn a_table_with_no_strings_gets_telling_ones() {
    let columns = on_deployment("").table.columns;
    assert_eq!(columns[0].text, "replicas: 3");
    assert_eq!(columns[1].text, "image: registry.example.com/web:2.4.1");
}

#[test]
fn a_skipped_expression_is_not_run_and_the_others_are() {
    let mut engine = Engine::default();
    engine.skip_expressions(&[".spec".into()]);
    let report =
        engine.evaluate(&scenario("jqPathExpressions: [.spec, .metadata]", &resource("deployment")), Parts::default());
    assert_eq!(outcomes(&report), ["stopped", "erased 1 field"]);
    finding(&report, "jq-timeout");
}
