//! Reading course files, and judging work against their goals.

use driftlens_core::{Engine, course_file};
use driftlens_model::course::{Course, Step};
use driftlens_model::{Cell, Input, Probe, Scenario};

const BASICS: &str = include_str!("../../../web/lessons/basics.yaml");
const TRAPS: &str = include_str!("../../../web/lessons/traps.yaml");

const SMALL: &str = "version: 1
id: lab
title: Lab
defaults:
  live: '{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {b: c}}'
steps:
  - id: first
    title: First
    task: |
      Erase it.

      Then rest.
    goal:
      strings: [{text: 'b: c', expect: erased}]
      expect: {noFindings: [list-position]}
    solution: {rules: /data/b}
";

fn course(text: &str) -> Course {
    course_file::read(text).expect("the course is readable")
}

fn step(id: &str) -> Step {
    course(BASICS).steps.into_iter().find(|step| step.id == id).expect("the step is there")
}

fn unmet(step: &Step, work: &Scenario) -> Vec<String> {
    let verdict = course_file::judge(step, work, &mut Engine::default());
    let unmet: Vec<_> = verdict.checks.into_iter().filter(|check| !check.met).map(|check| check.description).collect();
    assert_eq!(verdict.passed, unmet.is_empty());
    unmet
}

fn with_rules(step: &Step, rules: &str) -> Scenario {
    Scenario { rules: rules.into(), ..step.start.clone() }
}

#[test]
fn each_of_our_starts_fails_and_each_solution_passes() {
    for step in [BASICS, TRAPS].into_iter().flat_map(|text| course(text).steps) {
        assert_eq!(course_file::verify(&step), [""; 0], "{}", step.id);
    }
}

#[test]
fn ignoring_the_whole_spec_passes_none_of_our_steps() {
    for step in [BASICS, TRAPS].into_iter().flat_map(|text| course(text).steps) {
        let work = Scenario { rules: "# Why.\n- /spec\n- /metadata/annotations".into(), ..step.solution.clone() };
        assert!(!unmet(&step, &work).is_empty(), "{}", step.id);
    }
}

#[test]
fn any_right_answer_passes() {
    let step = step("replicas");
    assert_eq!(unmet(&step, &with_rules(&step, "jqPathExpressions: [.spec.replicas]")), [""; 0]);
}

#[test]
fn the_other_cures_that_the_hints_name_pass_too() {
    let diff = "  annotations: {argocd.argoproj.io/compare-options: ServerSideDiff=true}\nspec:\n";
    let rule =
        "spec:\n  ignoreDifferences: [{group: '*', kind: '*', jqPathExpressions: ['.spec.http[]?.route[]?.weight']}]\n";
    let apply = "metadata:\n  annotations: {argocd.argoproj.io/sync-options: ServerSideApply=true}\n";
    let claim = "    - apiVersion: v1\n      kind: PersistentVolumeClaim\n      metadata:\n";
    let cures = [
        ("defaulted-weight", Input::Rules, "spec:\n", diff),
        ("defaulted-weight", Input::Rules, "spec:\n", rule),
        ("ignored-but-overwritten", Input::Desired, "  replicas: 2\n", ""),
        ("crd-too-long", Input::Desired, "metadata:\n", apply),
        ("noise-after-the-cure", Input::Desired, "    - metadata:\n", claim),
    ];
    let steps = course(TRAPS).steps;
    for (id, input, from, to) in cures {
        let step = steps.iter().find(|step| step.id == id).expect(id);
        let mut work = step.start.clone();
        *work.text_mut(input) = step.start.text(input).replacen(from, to, 1);
        assert_eq!(unmet(step, &work), [""; 0], "{id}");
    }
}

#[test]
fn an_error_keeps_a_step_from_passing() {
    let step = step("replicas");
    let rules = format!("{}---\nbroken: [", step.solution.rules);
    assert!(unmet(&step, &with_rules(&step, &rules)).contains(&"no finding is an error".to_owned()));
}

#[test]
fn the_manifest_may_get_comments_and_no_other_change() {
    let step = step("replicas");
    let with_live = |live| Scenario { live, ..step.solution.clone() };
    assert_eq!(unmet(&step, &with_live(format!("# Mine.\n{}", step.start.live))), [""; 0]);
    let moved = step.start.live.replace("  replicas: 7\n", "") + "  replicas: 7\n";
    assert_eq!(unmet(&step, &with_live(moved)), ["the manifest is as the step gave it"]);
}

#[test]
fn a_column_counts_if_it_finds_the_same_lines_and_expects_the_same() {
    let step = step("truth-table");
    let mut work = step.solution.clone();
    work.strings[1] = Probe { text: "image: mesh".into(), expect: Some(Cell::Erased), ..Probe::default() };
    assert_eq!(unmet(&step, &work), [""; 0]);
    work.strings[1].expect = None;
    assert_eq!(unmet(&step, &work), ["your table expects `mesh/proxy:1.22` to be erased"]);
}

#[test]
fn a_start_builds_on_the_defaults_and_a_solution_on_the_start() {
    let step = &course(SMALL).steps[0];
    assert!(step.start.live.contains("ConfigMap") && step.start.rules.is_empty());
    assert_eq!(step.start.strings, step.goal.strings);
    assert_eq!(step.solution, with_rules(step, "/data/b"));
}

#[test]
fn a_fault_is_named_with_its_line() {
    let cases = [
        ("version: 1", "version: 2", "line 1: this course is of version 2"),
        ("id: lab", "id: My Lab", "line 2: an id goes into links"),
        ("    title: First\n", "", "line 7: a step needs `title`"),
        ("Then rest.", "Then <b>rest</b>.", "line 12: a lesson cannot have HTML"),
        ("strings:", "string:", "line 14: a goal has no key `string`; did you mean `strings`?"),
        (", expect: erased", "", "line 14: a goal's string needs `text` and `expect`"),
        ("noFindings", "noFinding", "line 15: `expect` has no key `noFinding`"),
        ("list-position", "list-positon", "line 15: no finding has the code `list-positon`; did you mean"),
        ("{rules: /data/b}", "/data/b", "line 16: `solution` must be a map"),
    ];
    for (right, wrong, message) in cases {
        let error = course_file::read(&SMALL.replace(right, wrong)).expect_err(wrong).to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
