use driftlens_core::course_file;

use crate::{SMALL, course, step, with_rules};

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
        ("{rules: /data/b}", "{edit: [{replace: a, with: b}]}", "line 16: `rules` does not have `a`"),
        ("{rules: /data/b}", "{edit: [{in: live, replace: a, with: b}]}", "line 16: `live` has more than one `a`"),
        ("expect: {noFindings: [list-position]}", "ruleTypes: [jq]", "line 15: `ruleTypes` takes jsonPointers,"),
        ("expect: {noFindings: [list-position]}", "cause: hpa", "line 15: unknown name `hpa`, expected one of"),
        ("expect: {noFindings: [list-position]}", "cures: [sync]", "line 13: the learner acts out `sync` and `manual`"),
        ("expect: {noFindings: [list-position]}", "resources: [a]", "line 15: write a resource as `Kind/name`"),
        ("expect: {noFindings: [list-position]}", "sync: {succeed: true}", "line 15: `sync` has no key `succeed`"),
        ("expect: {noFindings: [list-position]}", "later: [{when: x}]", "line 15: an item of `later` needs `live`"),
        ("id: first", "use: basics/replica", "line 7: no built-in step is named `basics/replica`; did you mean"),
        ("{rules: /data/b}", "/data/b", "line 16: `solution` must be a map"),
    ];
    for (right, wrong, message) in cases {
        let error = course_file::read(&SMALL.replace(right, wrong)).expect_err(wrong).to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

fn using(keys: &str) -> driftlens_model::course::Step {
    let text = format!("version: 1\nid: lab\ntitle: Lab\ndefaults: {{desired: unused}}\nsteps:\n  - {{{keys}}}\n");
    course(&text).steps.remove(0)
}

#[test]
fn a_step_that_only_uses_a_built_in_one_is_that_one() {
    assert_eq!(using("use: traps/wildcard"), step("wildcard"));
}

#[test]
fn overrides_replace_keys_and_a_start_builds_on_the_built_in_one() {
    let own = using(
        "use: basics/replicas, id: ours, title: Ours, hints: [], takeaway: null, \
         start: {edit: [{in: live, replace: 'namespace: shop', with: 'namespace: ours'}]}",
    );
    assert_eq!([own.id.as_str(), own.title.as_str()], ["ours", "Ours"]);
    assert!(own.hints.is_empty() && own.takeaway.is_empty());
    assert!(own.solution.live.contains("namespace: ours"));
    assert_eq!(own.wrong_answers.len(), step("replicas").wrong_answers.len());
    assert_eq!(course_file::verify(&own), [""; 0]);
}

#[test]
fn another_goal_does_not_inherit_the_wrong_answers() {
    let own = using("use: basics/replicas, goal: {strings: [{text: 'replicas: 7', expect: erased}]}");
    assert_eq!(own.wrong_answers, []);
    assert_eq!(course_file::verify(&own), [""; 0]);
}

#[test]
fn an_unknown_view_opens_and_fails_the_check() {
    let faults = course_file::verify(&using("use: basics/replicas, view: verdit"));
    assert!(faults[0].starts_with("there is no view `verdit`; the views are `erased`, `verdict`"), "{faults:?}");
}
