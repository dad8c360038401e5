//! `driftlens check`.

use std::fs;
use std::path::Path;

use insta::assert_snapshot;
use serde_json::json;

use crate::folder::{Folder, Run, application, scenario};

const STRINGS: &str = "\
strings:
  - {text: 'replicas: 7', expect: erased}
  - {text: shop/web, expect: kept}
";

fn with_scenario(list: &str, rule: &str, rest: &str) -> Folder {
    Folder::new().with("s.yaml", scenario(&application(list, rule), rest))
}

#[test]
fn every_example_of_the_page_passes() {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../web/examples");
    let paths: Vec<_> = fs::read_dir(examples).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    for path in paths {
        let run = Run::of(Folder::new().command(&["check"]).arg(&path), "");
        run.ends(0, " met");
    }
}

#[test]
fn prints_the_table_and_passes() {
    assert_snapshot!(with_scenario("jsonPointers", "/spec/replicas", STRINGS).run("check s.yaml"));
}

#[test]
fn fails_where_an_expectation_does_not_hold() {
    assert_snapshot!(with_scenario("jsonPointers", "/spec/paused", STRINGS).run("check s.yaml"));
}

#[test]
fn a_string_that_is_not_there_never_passes_for_kept() {
    let folder = Folder::new();
    folder.run("check web.yaml --rules app.yaml --erased replicas --kept shop/web").ends(0, "2 of 2");
    folder.run("check web.yaml --rules app.yaml --kept shop/wbe").ends(1, "absent");
    folder.run("check web.yaml --rules app.yaml --kept=").ends(2, "the string is empty");
}

#[test]
fn rules_from_a_file_replace_those_of_a_scenario() {
    with_scenario("jsonPointers", "/spec", STRINGS).run("check s.yaml --rules app.yaml").ends(0, "2 of 2");
}

#[test]
fn a_finding_points_into_a_scenarios_block_scalar() {
    assert_snapshot!(with_scenario("jqPathExpressions", ".spec | nonsense", "").run("check s.yaml"));
}

#[test]
fn a_finding_points_into_the_right_one_of_several_files() {
    let folder = Folder::new().with("bad.yaml", application("jqPathExpressions", "nonsense"));
    let run = folder.run("check web.yaml --rules app.yaml bad.yaml --format json");
    assert_eq!(
        run.json()["results"][0]["findings"][0]["location"],
        json!({"file": "bad.yaml", "line": 11, "column": 11, "endLine": 11, "endColumn": 19})
    );
}

#[test]
fn warnings_fail_only_when_denied_and_not_expected() {
    const BY_POSITION: &str = "/spec/template/spec/containers/0/name";
    let folder = with_scenario("jsonPointers", BY_POSITION, "");
    folder.run("check s.yaml").ends(0, "warning[list-position]");
    folder.run("check s.yaml --deny warnings").ends(1, "FAILED: s.yaml");
    let folder = with_scenario("jsonPointers", BY_POSITION, "expect: {findings: [list-position]}\n");
    folder.run("check s.yaml --deny warnings").ends(0, "passed: s.yaml");
}

#[test]
fn unreadable_yaml_is_unusable_and_has_its_line() {
    let folder = Folder::new().with("bad.yaml", "apiVersion: v1\nkind: Pod\nmetadata: a: b\n");
    folder.run("check web.yaml bad.yaml --rules app.yaml").ends(2, "bad.yaml:3");
}

#[test]
fn an_empty_pipe_does_not_pass() {
    for format in ["text", "json", "github"] {
        Folder::new().run(&format!("check - --rules app.yaml --format {format}")).ends(2, "no Kubernetes resource");
    }
}

#[test]
fn goes_on_after_a_file_that_cannot_be_used() {
    let run = with_scenario("jsonPointers", "/spec/replicas", STRINGS).run("check missing.yaml s.yaml");
    run.ends(2, "missing.yaml");
    run.ends(2, "passed: s.yaml");
}

#[test]
fn prints_json() {
    assert_snapshot!(with_scenario("jsonPointers", "/spec/paused", STRINGS).run("check s.yaml --format json"));
}

#[test]
fn prints_annotations_for_github() {
    assert_snapshot!(with_scenario("jqPathExpressions", "nonsense", STRINGS).run("check s.yaml --format github"));
}
