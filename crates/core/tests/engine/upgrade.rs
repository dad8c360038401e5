//! The upgrade report.

use driftlens_core::{Engine, evaluate, release::CHANGES};
use driftlens_model::{
    Scenario, SyncStatus,
    upgrade::{CureTiming, UpgradeChange, UpgradeEffect, UpgradeOutcome, UpgradeReport},
};

use crate::releases::{case_of, release_before, scenario_of};

const APP: &str = "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: shop}\nspec:\n  destination: {namespace: shop}\n";

const DEFINITION: &str = "\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: queues.example.com
spec:
  group: example.com
  scope: Namespaced
  preserveUnknownFields: false
  names: {kind: Queue, plural: queues, singular: queue, listKind: QueueList}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
";

fn upgrade(scenario: &Scenario, from: &str, to: &str) -> UpgradeReport {
    Engine::default().upgrade(scenario, from.parse().unwrap(), to.parse().unwrap())
}

fn scenario(rules: &str, desired: &str, live: &str) -> Scenario {
    Scenario { rules: rules.into(), desired: desired.into(), live: live.into(), ..Scenario::default() }
}

fn config_map(name: &str, instance: &str) -> String {
    format!(
        "apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: {name}, namespace: shop, labels: {{app.kubernetes.io/instance: {instance}}}}}\ndata: {{a: x}}\n---\n"
    )
}

fn reasons(change: &UpgradeChange) -> Vec<&str> {
    change.reasons.iter().map(|reason| &*reason.id).collect()
}

fn titles(report: &UpgradeReport) -> Vec<&str> {
    report.changes.iter().map(|change| &*change.title).collect()
}

/// These change only what wakes the controller, or the last-applied copy.
const UNSEEN_ROWS: [&str; 2] = ["DifferencesCountForUpdates", "RespectLeavesStatusOut"];

#[test]
fn each_row_is_found_as_the_reason_in_its_own_case() {
    let mut missed = Vec::new();
    for row in &CHANGES {
        let id = format!("{:?}", row.behaviour);
        let report = upgrade(&scenario_of(&case_of(row), ""), &release_before(row.since[0]), &row.since[0].to_string());
        if !report.changes.iter().any(|change| reasons(change).contains(&&*id)) {
            missed.push(id);
        }
        for change in &report.changes {
            assert!(!change.reasons.is_empty() && (change.effect != UpgradeEffect::Worse || !change.cures.is_empty()));
        }
    }
    assert_eq!(missed, UNSEEN_ROWS);
}

#[test]
fn a_flip_has_its_reasons_and_cures_that_hold_under_both_releases() {
    let live = DEFINITION.replace("  preserveUnknownFields: false\n", "");
    let scenario = scenario(APP, DEFINITION, &live);
    let report = upgrade(&scenario, "2.14", "3.5");
    assert_eq!((report.outcome, titles(&report)), (UpgradeOutcome::Worse, vec!["Synced becomes OutOfSync"]));
    let change = &report.changes[0];
    assert_eq!(reasons(change), ["StatusIgnoredForAll", "PreserveUnknownFieldsCompared"]);
    assert_eq!(change.cures.len(), 2, "{change:#?}");
    for offered in &change.cures {
        assert!(offered.cure.verified && offered.timing == CureTiming::AnyTime);
        for version in ["2.14", "3.5"] {
            let cured = Scenario { argocd_version: version.into(), ..scenario.edited(&offered.cure.edits) };
            assert_eq!(evaluate(&cured).app.unwrap().status, SyncStatus::Synced);
        }
    }
    let back = upgrade(&scenario, "3.5", "2.14");
    assert_eq!((back.outcome, back.changes[0].effect), (UpgradeOutcome::NoWorse, UpgradeEffect::Better));
}

#[test]
fn like_resources_share_a_change_and_what_is_left_over_is_named() {
    let desired = config_map("a", "chart") + &config_map("b", "chart");
    let live = ["a", "b", "old"].map(|name| config_map(name, "shop")).concat();
    let report = upgrade(&scenario(APP, &desired, &live), "2.14", "3.5");
    let [flip, lost, ..] = &report.changes[..] else { panic!("{report:#?}") };
    assert_eq!((flip.subjects.len(), reasons(flip)), (2, vec!["TrackingByAnnotation"]));
    assert_eq!((&*lost.subjects[0].name, lost.effect), ("ConfigMap `shop/old`", UpgradeEffect::Worse));
    assert_eq!(lost.cures[0].timing, CureTiming::Before);

    let pinned = format!("{APP}---\napplication.resourceTrackingMethod: label\n");
    let report = upgrade(&scenario(&pinned, &desired, &live), "2.14", "3.5");
    assert_eq!((report.outcome, report.changes.len()), (UpgradeOutcome::NoWorse, 0));
}

#[test]
fn desired_alone_shows_what_git_causes_and_does_not_pass() {
    assert_eq!(upgrade(&scenario(APP, DEFINITION, ""), "2.14", "3.5").outcome, UpgradeOutcome::Worse);
    let report = upgrade(&scenario(APP, &config_map("a", "shop"), ""), "3.4", "3.5");
    assert_eq!((report.outcome, report.changes.len()), (UpgradeOutcome::Undecided, 0));
    assert!(report.unjudged[0].reason.contains("no live manifest"));
}

#[test]
fn rules_alone_show_which_become_redundant_or_needed() {
    let rules =
        format!("{APP}  ignoreDifferences:\n  - {{group: example.com, kind: Queue, jsonPointers: [/status]}}\n");
    let report = upgrade(&scenario(&rules, "", ""), "2.14", "3.5");
    assert_eq!((report.outcome, titles(&report)), (UpgradeOutcome::Undecided, vec!["A rule becomes redundant"]));
    assert_eq!(report.changes[0].cures[0].timing, CureTiming::After);

    let entry =
        "{group: apiextensions.k8s.io, kind: CustomResourceDefinition, jsonPointers: [/spec/preserveUnknownFields]}";
    let rules = format!("{APP}  ignoreDifferences:\n  - {entry}\n");
    let report = upgrade(&scenario(&rules, DEFINITION, ""), "2.14", "3.5");
    assert_eq!(titles(&report), ["A rule becomes needed: without it the app is OutOfSync"]);
}

#[test]
fn what_cannot_be_judged_never_passes() {
    let manifest = config_map("a", "shop");
    assert_eq!(upgrade(&scenario(APP, &manifest, &manifest), "3.4", "3.5").outcome, UpgradeOutcome::NoWorse);
    let two_apps = format!("{APP}---\n{}", APP.replace("name: shop", "name: other"));
    let other_version = manifest.replace("apiVersion: v1", "apiVersion: v2");
    for (scenario, from) in [
        (scenario(APP, &manifest, &manifest), "2.9"),
        (scenario("", &manifest, &manifest), "3.4"),
        (scenario(&two_apps, &manifest, &manifest), "3.4"),
        (scenario(APP, &manifest, &other_version), "3.4"),
        (scenario(APP, &manifest, "kind: ["), "3.4"),
        (scenario("ignoreDifferences: [", &manifest, &manifest), "3.4"),
        (scenario(APP, "", &manifest), "3.4"),
    ] {
        assert_eq!(upgrade(&scenario, from, "3.5").outcome, UpgradeOutcome::Undecided, "{scenario:?}");
    }
}

#[test]
fn a_secrets_values_stay_out() {
    let secret = |extra: &str, data: &str| {
        format!(
            "apiVersion: v1\nkind: Secret\nmetadata: {{name: s, namespace: shop, labels: {{app.kubernetes.io/instance: shop}}{extra}}}\ndata: {{{data}}}\n"
        )
    };
    let live = secret(", annotations: {argocd.argoproj.io/sync-options: Replace=true}", "a: YQ==, pw: aHVudGVyMnh4");
    let report = upgrade(&scenario(APP, &secret("", "a: Yg=="), &live), "3.2", "3.3");
    assert_eq!(report.changes[0].title, "The sync removes fields that it left alone");
    let json = serde_json::to_string(&report).unwrap();
    assert!(json.contains("data.pw") && !json.contains("aHVudGVy") && !json.contains("Yg=="), "{json}");
}

#[test]
fn a_cluster_that_already_tracks_by_annotation_is_not_told_that_this_changes() {
    let desired = config_map("a", "chart");
    let live =
        desired.replace("labels:", "annotations: {argocd.argoproj.io/tracking-id: 'shop:/ConfigMap:shop/a'}, labels:");
    let report = upgrade(&scenario(APP, &desired, &live), "2.14", "3.5");
    assert_eq!((report.outcome, report.changes.len()), (UpgradeOutcome::Undecided, 0));
    let told = format!("{APP}---\napplication.resourceTrackingMethod: annotation\n");
    assert_eq!(upgrade(&scenario(&told, &desired, &live), "2.14", "3.5").outcome, UpgradeOutcome::NoWorse);
}

#[test]
fn the_exclusions_of_3_0_reach_what_the_old_release_has_applied() {
    let endpoints = "apiVersion: v1\nkind: Endpoints\nmetadata: {name: database, namespace: shop}\n";
    let is_excluded = |data: Option<&str>, from: &str| {
        let settings = data.map(|data| format!("---\nkind: ConfigMap\nmetadata: {{name: argocd-cm}}\ndata: {data}"));
        let report =
            upgrade(&scenario(&format!("{APP}{}", settings.unwrap_or_default()), endpoints, endpoints), from, "3.5");
        report
            .changes
            .iter()
            .any(|change| reasons(change) == ["StockExclusions"] && change.effect == UpgradeEffect::Worse)
    };
    assert!(is_excluded(None, "2.14"));
    assert!(is_excluded(Some("{url: a}"), "2.14"));
    assert!(!is_excluded(Some("{resource.exclusions: ''}"), "2.14"));
    assert!(!is_excluded(None, "3.1"));
}
