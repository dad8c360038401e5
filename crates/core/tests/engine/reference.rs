//! `docs/findings.md` is made from the opening comment of each check. `UPDATE_DOCS=1 cargo test` writes it.

use driftlens_core::{evaluate, scenario_file};

use crate::support::{finding, project_path};

const INTRODUCTION: &str = "# Findings

An `error` means that Argo CD or the API server would refuse the input. A `warning` means that it runs, and probably
does not do what was meant. A `note` is anything else. A fix is offered only after the engine has made it and seen the
finding go.

This page is generated from `crates/core/src/checks/`, and a test runs each example. The examples are
[scenarios](scenarios.md) without their `version`. Those with no manifest of their own use this one:
";

const MANIFEST: &str = "apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  annotations: {deployment.kubernetes.io/revision: '7'}
spec:
  replicas: 3
  template:
    spec:
      containers:
      - {name: app, image: web, env: [{name: LOG_LEVEL, value: info}]}
      - {name: sidecar, image: proxy}
      - {name: shipper, image: shipper}
";

/// Each check's code and opening comment.
fn checks() -> Vec<(String, String)> {
    let files = std::fs::read_dir(project_path("crates/core/src/checks")).unwrap().map(|entry| entry.unwrap().path());
    let check = |path: std::path::PathBuf| {
        let source = std::fs::read_to_string(&path).ok()?;
        let code = path.file_stem()?.to_str()?.replace('_', "-");
        code.parse::<driftlens_model::FindingCode>().ok()?;
        assert_eq!(path.file_stem()?.to_str()?, code.replace('-', "_"));
        let comment = source.lines().map_while(|line| line.strip_prefix("//!"));
        Some((code, comment.map(|line| format!("{}\n", line.strip_prefix(' ').unwrap_or(line))).collect()))
    };
    let mut checks: Vec<_> = files.filter_map(check).collect();
    checks.sort();
    checks
}

#[test]
fn each_example_has_its_finding() {
    for (code, comment) in checks() {
        let example = comment.split_once("```yaml\n").unwrap().1.split("```").next().unwrap();
        let mut scenario =
            scenario_file::read(&format!("version: 1\nexpect: {{findings: [{code}]}}\n{example}")).unwrap();
        if scenario.live.is_empty() && scenario.desired.is_empty() {
            scenario.live = MANIFEST.into();
        }
        let report = evaluate(&scenario);
        finding(&report, &code);
        assert!(report.expectations[0].met, "{code} is missing from the list of codes");
    }
}

#[test]
fn the_page_is_up_to_date() {
    let sections: String = checks().iter().map(|(code, comment)| format!("\n## {code}\n\n{comment}")).collect();
    let (page, path) =
        (format!("{INTRODUCTION}\n```yaml\n{MANIFEST}```\n{sections}"), project_path("docs/findings.md"));
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == page,
        "docs/findings.md is stale: run `UPDATE_DOCS=1 cargo test`"
    );
}
