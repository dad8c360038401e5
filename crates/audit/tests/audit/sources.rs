//! Where an app's manifests come from.

use std::sync::Mutex;

use driftlens_audit::{Audit, Options, RenderError, RenderRequest, UpgradeQuestion};
use driftlens_model::audit::{AuditReport, Verdict};

use crate::support::{DEPLOYMENT, REPLICAS, application, audit, audit_with, chart, checkout, findings, given};

const MAP: &str = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}";

fn verdict(report: &AuditReport) -> Verdict {
    report.rules[0].verdict
}

#[test]
fn a_source_is_read_as_argo_cd_reads_it() {
    for (source, verdict_wanted) in [
        ("path: plain", Verdict::Dead),
        ("path: ./plain/, directory: {recurse: true}", Verdict::Ok),
        ("path: plain, directory: {recurse: true, exclude: 'deep/*'}", Verdict::Dead),
        ("path: plain, directory: {recurse: true, include: '{*.yml,*.json}'}", Verdict::Ok),
        ("path: plain, plugin: {}", Verdict::NeedsLive),
        ("path: absent", Verdict::NeedsLive),
        ("path: listed", Verdict::Ok),
        ("path: patched", Verdict::NeedsLive),
        ("path: circle", Verdict::NeedsLive),
    ] {
        let report = audit(&[
            ("app.yaml", &application("shop", source, &[REPLICAS])),
            ("plain/map.yaml", MAP),
            ("plain/deep/web.yml", DEPLOYMENT),
            ("listed/kustomization.yaml", "resources: [../plain/deep/web.yml]"),
            ("patched/kustomization.yaml", "resources: [../plain/map.yaml]\ncomponents: [../more]"),
            ("circle/kustomization.yaml", "resources: [.]"),
        ]);
        assert_eq!(verdict(&report), verdict_wanted, "{source}");
    }
}

#[test]
fn the_remotes_can_show_that_a_source_is_elsewhere() {
    let files = [("app.yaml", &*application("shop", "path: shop", &[REPLICAS])), ("shop/map.yaml", MAP)];
    for (remote, wanted) in
        [("git@git.example.com:platform", Verdict::Dead), ("git@git.example.com:other", Verdict::NeedsLive)]
    {
        let checkout = checkout(&files).with_remotes([remote]);
        assert_eq!(verdict(&Audit::new(&checkout, &Options::default()).report()), wanted);
    }
}

#[test]
fn a_chart_is_rendered_by_the_caller_once() {
    let app = application("shop", "path: chart, helm: {valueFiles: [../prod.yaml], valuesObject: {a: 1}}", &[REPLICAS]);
    let files = [
        ("a.yaml", &*app),
        ("b.yaml", &*app),
        ("chart/Chart.yaml", "name: a"),
        ("prod.yaml", ""),
        ("chart/templates/a.yaml", "a: {{ .Values.a }}"),
        ("chart/templates/jobs/templates/b.yaml", "b: {{ .Values.b }}"),
        ("chart/charts/cache/templates/c.yaml", "c: {{ .Values.c }}"),
    ];
    let unrendered = audit(&files);
    assert_eq!((unrendered.summary.need_rendering, unrendered.skipped.len()), (2, 3));

    let requests = Mutex::new(Vec::new());
    let render = |request: &RenderRequest| {
        requests
            .lock()
            .unwrap()
            .push(format!("{} {} {:?} {}", request.folder, request.release, request.value_files, request.values));
        Ok(DEPLOYMENT.to_owned())
    };
    let rendered = audit_with(&files, &Options { render: Some(&render), ..Options::default() });
    assert_eq!((verdict(&rendered), rendered.skipped.len()), (Verdict::Ok, 0));
    assert_eq!(*requests.lock().unwrap(), ["chart shop [\"prod.yaml\"] a: 1\n"]);
    let version = "3.5".parse().unwrap();
    let question = UpgradeQuestion { from: "2.14".parse().unwrap(), to: version, shows_secret_values: false };
    let options = Options { render: Some(&render), ..Options::default() };
    let unjudged = Audit::new(&checkout(&files), &options).upgrade(question).report.unjudged;
    assert!(unjudged.iter().all(|open| !open.reason.contains("not rendered")), "{unjudged:?}");

    let fail = |_: &RenderRequest| Err(RenderError::Failed("no such value".into()));
    let report = audit_with(&files, &Options { render: Some(&fail), ..Options::default() });
    assert_eq!((verdict(&report), findings(&report)), (Verdict::NeedsLive, vec!["render-failed a.yaml:1".into()]));
}

#[test]
fn given_manifests_go_to_their_app() {
    let files = [("a.yaml", &*chart("shop", &[REPLICAS])), ("b.yaml", &*chart("blog", &[REPLICAS]))];
    let verdicts = |options: Options<'_>| {
        Vec::from_iter(
            audit_with(&files, &options).rules.into_iter().map(|row| format!("{} {}", row.verdict, row.apps.join(" "))),
        )
    };
    let desired = given(&[("out/shop.yaml", DEPLOYMENT), ("out/blog/all.yaml", MAP)]);
    assert_eq!(verdicts(Options { desired: Some(&desired), ..Options::default() }), ["dead blog", "ok shop"]);

    let list = "{apiVersion: v1, kind: List, items: [{apiVersion: apps/v1, kind: Deployment, spec: {replicas: 3},
      metadata: {name: web, namespace: shop, annotations: {argocd.argoproj.io/tracking-id: 'blog:apps/Deployment:shop/web'}}}]}";
    assert_eq!(
        verdicts(Options { live: Some(&given(&[("dump.yaml", list)])), ..Options::default() }),
        ["needs-live shop", "ok blog"]
    );
}

#[test]
fn a_git_generator_reads_the_checkouts_files() {
    let set = "apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: all}
spec:
  goTemplate: true
  generators: [{git: {repoURL: x, files: [{path: 'teams/**/app.json'}]}}]
  template:
    metadata: {name: '{{ .name }}'}
    spec: {ignoreDifferences: [{kind: '{{ .kind }}', jsonPointers: [/data]}]}
";
    let report = audit(&[("set.yaml", set), ("teams/a/app.json", r#"{"name": "shop", "kind": "Secret"}"#)]);
    assert_eq!((verdict(&report), &report.rules[0].apps[..]), (Verdict::TooBroad, &["shop".to_owned()][..]));
    assert!(audit(&[("set.yaml", set)]).skipped[0].has_unchecked_rules);
}
