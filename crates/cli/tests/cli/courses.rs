//! `check` on course files.

use std::fs;

use crate::folder::{Folder, Run};

/// A course whose only step starts on line 7.
fn course(start: &str, solution: &str) -> String {
    format!(
        "version: 1
id: lab
title: Lab
defaults:
  live: '{{apiVersion: v1, kind: ConfigMap, metadata: {{name: a}}, data: {{b: c}}}}'
steps:
  - id: first
    title: First
    task: Erase it.
    start: {{rules: {start}}}
    goal: {{strings: [{{text: 'b: c', expect: erased}}]}}
    solution: {{rules: {solution}}}
"
    )
}

#[test]
fn every_course_of_ours_passes() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/lessons")).unwrap();
    let run = Run::of(Folder::new().command(&["check"]).args(files.map(|file| file.unwrap().path())), "");
    run.ends(0, "ok    truth-table");
    run.ends(0, "ok    silent-jq");
}

#[test]
fn a_start_that_passes_fails_the_course() {
    let run = Folder::new().with("lab.yaml", course("/data/b", "/data/b")).run("check lab.yaml");
    run.ends(1, "FAIL  first (lab.yaml:7): the start passes already");
}

#[test]
fn a_solution_that_fails_says_why_in_every_format() {
    let folder = Folder::new().with("lab.yaml", course("/data/x", "/data/y"));
    let why = "the solution fails: expected that `b: c` is erased, but it is kept";
    folder.run("check lab.yaml").ends(1, why);
    folder.run("check lab.yaml --format github").ends(1, &format!("::error file=lab.yaml,line=7,title=first::{why}"));
    assert_eq!(folder.run("check lab.yaml --format json").json()["courses"][0]["steps"][0]["faults"][0], why);
}

#[test]
fn a_broken_course_names_its_line() {
    let broken = course("/data/x", "/data/b").replace("Erase it.", "See <img src=a>.");
    Folder::new().with("lab.yaml", broken).run("check lab.yaml").ends(2, "lab.yaml:9");
}

#[test]
fn an_option_that_no_course_takes_does_not_pass_for_checked() {
    let folder = Folder::new().with("lab.yaml", course("/data/x", "/data/b"));
    folder.run("check lab.yaml").ends(0, "passed: lab.yaml");
    folder.run("check lab.yaml --kept b").ends(2, "`--kept` does not apply to a course");
    folder.run("check lab.yaml --rules app.yaml").ends(2, "`--rules` does not apply to a course");
}

#[test]
fn other_commands_say_what_a_course_is_for() {
    Folder::new().with("lab.yaml", course("/data/x", "/data/b")).run("erase lab.yaml").ends(2, "only `check` takes");
}
