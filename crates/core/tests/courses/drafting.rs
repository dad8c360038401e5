use driftlens_core::{Engine, course_file};
use driftlens_model::Scenario;
use driftlens_model::course::{DraftedStep, Step, StepDraft};

use crate::{SMALL, built_in_steps, course, step, unmet};

fn draft_of(step: &Step, course_text: &str) -> StepDraft {
    StepDraft {
        course_text: course_text.into(),
        course_title: "Our lab: 1".into(),
        title: "First".into(),
        task: "Do it.\n\n- Then `rest`.".into(),
        hint: "no".into(),
        view: "erased".into(),
        start: step.start.clone(),
    }
}

fn drafted(step: &Step, course_text: &str) -> DraftedStep {
    course_file::draft(&draft_of(step, course_text), &step.solution, &mut Engine::default())
        .expect("the step can be written")
}

#[test]
fn a_step_that_is_built_by_solving_it_has_a_failing_start_and_a_passing_solution() {
    // These two change nothing that a report shows as a fault.
    for step in built_in_steps().filter(|step| !["reasons", "truth-table"].contains(&step.id.as_str())) {
        let DraftedStep { course_text, start, solution } = drafted(&step, "");
        assert!(!start.passed && solution.passed, "{}: {start:?} {solution:?}", step.id);
        let written = course(&course_text).steps.remove(0);
        assert_eq!([&written.start.rules, &written.solution.desired], [&step.start.rules, &step.solution.desired]);
    }
}

#[test]
fn its_goal_refuses_an_answer_that_erases_more() {
    let step = step("replicas");
    let written = course(&drafted(&step, "").course_text).steps.remove(0);
    for wrong in &step.wrong_answers {
        assert!(!unmet(&written, &wrong.scenario).is_empty(), "{}", wrong.what);
    }
}

#[test]
fn it_is_appended_under_an_id_of_its_own_and_without_the_courses_defaults() {
    let text = drafted(&step("crd-too-long"), SMALL.trim_end()).course_text;
    assert!(text.starts_with(SMALL));
    let added = course(&text).steps.remove(1);
    assert_eq!([added.id.as_str(), added.start.live.as_str()], ["first-2", ""]);
}

#[test]
fn what_cannot_be_written_says_why() {
    let refusal =
        |draft| course_file::draft(&draft, &Scenario::default(), &mut Engine::default()).unwrap_err().to_string();
    let step = step("replicas");
    assert!(refusal(StepDraft { title: " ".into(), ..draft_of(&step, "") }).contains("need a title"));
    assert!(refusal(StepDraft { task: "<b>x</b>".into(), ..draft_of(&step, "") }).contains("cannot have HTML"));
    assert!(refusal(draft_of(&step, &format!("{SMALL}minutes: 5\n"))).contains("ends with its `steps`"));
}
