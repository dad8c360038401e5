//! `docs/findings.md` is made from the opening comment of each check. `UPDATE_DOCS=1 cargo test` writes it.

use driftlens_core::{evaluate, scenario_file};
use driftlens_model::FindingCode;

use crate::support::{finding, project_path};

const INTRODUCTION: &str = "# Findings

An `error` means that Argo CD or the API server would refuse the input. A `warning` means that it runs, and probably
does not do what was meant. A `note` is anything else. A fix is offered only after the engine has made it and seen the
finding go.

`driftlens check` fails for a finding whose `failsCheck` is true: an error, a rule that hides a critical field or can
never work as written, or something that kept the check from looking at everything. Listing the code under a scenario's
`expect.findings` accepts it.

This page is generated from `crates/core/src/checks/`. Each example is a [scenario](scenarios.md), and a test runs it.
";

/// For the examples that have no manifest of their own.
const LIVE: &str = "live: |
  apiVersion: apps/v1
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

/// A check's entry, with its example as a whole scenario. It fails if the example lacks the finding.
fn section(code: FindingCode) -> String {
    let path = project_path(&format!("crates/core/src/checks/{}.rs", code.as_str().replace('-', "_")));
    let source = std::fs::read_to_string(path).unwrap();
    let lines = source.lines().map_while(|line| line.strip_prefix("//!"));
    let comment: String = lines.map(|line| format!("{}\n", line.strip_prefix(' ').unwrap_or(line))).collect();
    let (prose, example) = comment.split_once("```yaml\n").unwrap();
    let mut text = format!("version: 1\n{}", example.trim_end().trim_end_matches('`'));
    let has = |key: &str| example.lines().any(|line| line.starts_with(key));
    let is_about_set = example.contains("ApplicationSet");
    if !has("live:") && !has("desired:") && !is_about_set {
        text += LIVE;
    }
    let report = evaluate(&scenario_file::read(&text).unwrap());
    finding(&report, code.as_str());
    let mut expected = vec![code.as_str()];
    for other in report.findings.iter().filter(|other| other.fails_check) {
        if !expected.contains(&other.code.as_str()) {
            expected.push(other.code.as_str());
        }
    }
    let options = match (is_about_set, has("desired:"), has("live:")) {
        (true, ..) => "view=applications",
        (_, true, true) => "view=verdict",
        (_, true, false) => "view=sync",
        (_, false, _) => "panels=rules,manifest,findings",
    };
    format!("\n## {code}\n\n{prose}```driftlens {options}\n{text}expect:\n  findings: [{}]\n```\n", expected.join(", "))
}

#[test]
fn each_example_has_its_finding_and_the_page_is_up_to_date() {
    let page = INTRODUCTION.to_owned() + &FindingCode::ALL.iter().copied().map(section).collect::<String>();
    let path = project_path("docs/findings.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == page,
        "docs/findings.md is stale: run `UPDATE_DOCS=1 cargo test`"
    );
}
