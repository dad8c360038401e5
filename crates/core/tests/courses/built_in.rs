use std::fs;

use driftlens_core::course_file;
use driftlens_model::Scenario;

use crate::{built_in_steps, course, unmet};

#[test]
fn every_course_file_is_built_in_and_can_be_read() {
    let mut files = Vec::new();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/lessons")).unwrap() {
        files.push(course(&fs::read_to_string(file.unwrap().path()).unwrap()));
    }
    let built_in = course_file::built_in_courses();
    assert!(files.len() == built_in.len() && files.iter().all(|file| built_in.contains(file)));
}

#[test]
fn each_step_has_wrong_answers_and_judges_all_its_samples_truly() {
    let mut faults = Vec::new();
    for step in built_in_steps() {
        assert!(step.wrong_answers.len() >= 2, "{}", step.id);
        faults.extend(course_file::verify(&step).iter().map(|fault| format!("{}: {fault}", step.id)));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_solution_that_also_ignores_the_whole_spec_passes_no_step() {
    let global = "\n---\nkind: ConfigMap\napiVersion: v1\nmetadata: {name: argocd-cm}\n\
        data: {resource.customizations.ignoreDifferences.all: 'jsonPointers: [/spec, /data, /rules, /webhooks]'}\n";
    for step in built_in_steps() {
        let work = Scenario { rules: step.solution.rules.clone() + global, ..step.solution.clone() };
        assert!(!unmet(&step, &work).is_empty(), "{}", step.id);
    }
}

/// Browsers hold answers under these keys. A change to a step's start, title or goal strings would lose them.
#[test]
fn saved_answers_are_still_found() {
    let mut keys = Vec::new();
    for course in course_file::built_in_courses() {
        keys.extend(course.steps.iter().map(|step| format!("{}/{}:{}", course.id, step.id, step.fingerprint())));
    }
    for frozen in include_str!("../frozen/answer-keys-1.txt").lines() {
        assert!(keys.iter().any(|key| key == frozen), "{frozen}");
    }
}
