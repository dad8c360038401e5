//! Scenario files.

use driftlens_core::{code_block, course_file, evaluate, scenario_file};
use driftlens_model::Scenario;
use proptest::prelude::*;

use crate::support::{finding, scenario, seeded};

#[test]
fn a_refusal_has_its_line() {
    let refusal = |text| scenario_file::read(text).unwrap_err().to_string();
    assert!(refusal("title: x\nversion: 2").starts_with("line 2: this scenario is of version 2"));
    assert!(refusal("version: 1\nlive:\n  kind: Pod").starts_with("line 2: `live` must be text"));
    assert!(
        refusal("version: 1\nstrings:\n- text: a\n- {text: b, expect: gone}")
            .starts_with("line 4: unknown variant `gone`")
    );
}

#[test]
fn an_unknown_key_warns_and_survives_saving() {
    let scenario = scenario_file::read("version: 1\nrule: x\nstrings: [{text: 1.10, note: y}]").unwrap();
    assert!(finding(&evaluate(&scenario), "unknown-key").message.ends_with("Write `rules`."));
    assert_eq!(scenario.strings[0].text, "1.10");
    assert_eq!(scenario_file::read(&scenario_file::write(&scenario)).unwrap(), scenario);
}

#[test]
fn a_key_twice_is_refused_with_its_line() {
    let refusal = scenario_file::read("version: 1\nstrings: [a]\nlive: x\nstrings: [b]").unwrap_err();
    assert_eq!(refusal.to_string(), "line 2: the key `strings` comes again further down in the same map");
}

/// The samples are as the first release read them. Never edit one: add another.
#[test]
fn a_course_and_a_code_block_of_the_first_release_still_work() {
    let course = course_file::read(include_str!("../frozen/course-1.yaml")).unwrap();
    assert_eq!(course.steps.len(), 9);
    assert_eq!(Vec::from_iter(course.steps.iter().flat_map(course_file::verify)), [""; 0]);

    let scenario = code_block::read(include_str!("../frozen/code-block-1.txt")).unwrap().scenario;
    assert_eq!(scenario.title, "Replicas");
    assert_eq!(Vec::from_iter(evaluate(&scenario).expectations.iter().map(|expected| expected.met)), [true, true]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_saved_scenario_opens_whole(text in "([ \t\n#:|\"é]|\r\n|---|```|a|\u{a0}|\u{feff}|\\.\\.\\.){0,16}") {
        let scenario = Scenario { title: text.clone(), ..scenario(&text, &text) };
        prop_assert_eq!(scenario_file::read(&scenario_file::write(&scenario)), Ok(scenario));
    }
}
