//! The rows and the other findings.

use driftlens_audit::{Audit, Options};
use driftlens_model::audit::Level;

use crate::support::{
    ALL_SECRETS, DEPLOYMENT, REPLICAS, application, audit, audit_with, chart, checkout, findings, rows,
};

const GLOBAL: &str = "configs:
  cm:
    resource.customizations.ignoreDifferences.apps_Deployment: |
      jsonPointers: [/spec/replicas]
";

#[test]
fn each_verdict_has_its_row_and_the_worst_come_first() {
    let app = application(
        "shop",
        "path: shop",
        &[
            REPLICAS,
            "{group: apps, kind: Deployment, jsonPointers: [/spec/paused]}",
            "{group: batch, kind: CronJob, jsonPointers: [/spec/suspend]}",
            "{group: apps, kind: Deployment, jsonPointers: [/status]}",
            ALL_SECRETS,
            "{group: apps, kind: Deployment, jsonPointers: [/spec/containers]}",
        ],
    );
    let report = audit(&[("app.yaml", &app), ("shop/web.yaml", DEPLOYMENT)]);
    assert_eq!(
        rows(&report),
        [
            "broken /spec/containers app.yaml:13",
            "too-broad /data app.yaml:12",
            "redundant /status app.yaml:11",
            "dead /spec/suspend app.yaml:10",
            "needs-live /spec/paused app.yaml:9",
            "ok /spec/replicas app.yaml:8",
        ]
    );
    assert_eq!([Level::Deny, Level::Warn].map(|level| report.count(level)), [2, 2]);
    assert!(report.fails() && report.findings.is_empty());
}

#[test]
fn a_copied_rule_has_one_row_with_any_number_of_threads() {
    let apps = Vec::from_iter(
        (0..40).map(|number| (format!("{number:02}.yaml"), chart(&format!("a{number}"), &[ALL_SECRETS]))),
    );
    let files = Vec::from_iter(apps.iter().map(|(path, text)| (path.as_str(), text.as_str())));
    let report = audit(&files);
    assert_eq!((report.rules.len(), report.rules[0].places.len(), report.rules[0].apps.len()), (1, 40, 40));
    assert_eq!(report, audit_with(&files, &Options { threads: 3, ..Options::default() }));
}

#[test]
fn a_global_rule_covers_an_apps_and_is_ok_once_it_erases_something() {
    let app = application("shop", "path: shop", &[REPLICAS]);
    let report = audit(&[("app.yaml", &app), ("shop/web.yaml", DEPLOYMENT), ("argocd/values.yaml", GLOBAL)]);
    assert_eq!(rows(&report), ["redundant /spec/replicas app.yaml:8", "ok /spec/replicas argocd/values.yaml:4"]);
    assert!(report.rules[0].message.contains("argocd/values.yaml:4"));
    assert_eq!(report.rules[1].apps, ["shop"]);
}

#[test]
fn another_clusters_settings_cover_nothing() {
    let report = audit(&[
        ("east/values.yaml", GLOBAL),
        ("west/values.yaml", &GLOBAL.replace("replicas", "paused")),
        ("west/app.yaml", &chart("shop", &[REPLICAS])),
    ]);
    assert_eq!(report.count(Level::Warn), 0);
}

#[test]
fn a_sets_rule_is_dead_only_if_it_is_so_in_every_app() {
    let set = "apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: all}
spec:
  generators: [{git: {repoURL: x, directories: [{path: apps/*}]}}]
  template:
    metadata: {name: '{{path.basename}}'}
    spec:
      source: {repoURL: x, path: '{{path}}'}
      ignoreDifferences:
      - {group: apps, kind: Deployment, jsonPointers: [/spec/replicas]}
      - {group: batch, kind: CronJob, jsonPointers: [/spec/suspend]}
";
    let map = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}";
    let files = |set| [("set.yaml", set), ("apps/a/map.yaml", map), ("apps/b/web.yaml", DEPLOYMENT)];
    let report = audit(&files(set));
    assert_eq!(rows(&report), ["dead /spec/suspend set.yaml:12", "ok /spec/replicas set.yaml:11"]);
    assert_eq!(report.rules[0].apps, ["a", "b"]);

    let with_unknown_apps = set.replace("]}}]", "]}}, {pullRequest: {github: {}}}]");
    assert_eq!(rows(&audit(&files(&with_unknown_apps)))[0], "needs-live /spec/suspend set.yaml:12");
}

#[test]
fn other_findings_come_once_at_their_line() {
    let with_options =
        |name| application(name, "path: shop", &[REPLICAS]) + "  syncPolicy: {syncOptions: [serverSideApply=true]}\n";
    let manifest = DEPLOYMENT
        .replace("{name: web}", "{name: web, annotations: {argocd.argoproj.io/compare-options: IgnoreExtranous}}");
    let report = audit(&[
        ("a.yaml", &with_options("a")),
        ("b.yaml", &with_options("b")),
        ("shop/a.yaml", &format!("# Web\n---\n{manifest}")),
    ]);
    assert_eq!(findings(&report), ["unknown-compare-option shop/a.yaml:5", "unknown-sync-option a.yaml:9"]);
    assert_eq!(Vec::from_iter(report.findings.iter().map(|finding| finding.places.len())), [1, 2]);
    assert_eq!(report.compare_options[0].text, "IgnoreExtranous");
    assert!(!report.fails());
}

#[test]
fn a_row_opens_as_a_scenario_that_says_the_same() {
    let app = application("shop", "path: shop", &[REPLICAS]);
    let checkout = checkout(&[("app.yaml", &app), ("shop/web.yaml", DEPLOYMENT), ("values.yaml", GLOBAL)]);
    let scenario = Audit::new(&checkout, &Options::default()).scenario("app.yaml", 8).unwrap();
    let report = driftlens_core::evaluate(&scenario);
    assert_eq!(report.resources.len(), 1);
    assert!(report.findings.iter().any(|finding| finding.code.as_str() == "redundant-rule"));
}

#[test]
fn an_app_of_apps_repeats_nothing() {
    let report =
        audit(&[("root.yaml", &application("root", "path: apps", &[])), ("apps/a.yaml", &chart("a", &[ALL_SECRETS]))]);
    assert_eq!(rows(&report), ["too-broad /data apps/a.yaml:8"]);
    assert_eq!(findings(&report), [""; 0]);
}

#[test]
fn an_oversized_manifest_is_an_error_and_no_secret_is_quoted() {
    let secret = "{apiVersion: v1, kind: Secret, metadata: {name: a}, data: {password: hunter2-not-base64}}";
    let large =
        format!("{{apiVersion: v1, kind: ConfigMap, metadata: {{name: a}}, data: {{a: {}}}}}", "x".repeat(300_000));
    let report =
        audit(&[("app.yaml", &application("a", "path: a", &[])), ("a/large.yaml", &large), ("a/secret.yaml", secret)]);
    assert_eq!(findings(&report), ["annotations-too-long a/large.yaml:1", "sync-fails a/secret.yaml:1"]);
    assert!(report.fails() && !format!("{report:?}").contains("hunter2"));
}
