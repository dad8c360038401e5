//! Reading course files, and judging work against their goals.

mod built_in;
mod drafting;
mod judging;
mod reading;

use driftlens_core::{Engine, course_file};
use driftlens_model::Scenario;
use driftlens_model::course::{Course, Step};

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

fn built_in_steps() -> impl Iterator<Item = Step> {
    course_file::built_in_courses().into_iter().flat_map(|course| course.steps)
}

fn step(id: &str) -> Step {
    built_in_steps().find(|step| step.id == id).expect("the step is there")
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
