//! Whether a step can be taught, and judges truly.

use driftlens_model::{
    Parts,
    course::{SampleAnswer, Step},
};

use super::judge::{cure, judge};
use crate::engine::Engine;

/// What is wrong with a step. Its start and its wrong answers must fail, and its solution and right answers pass.
pub fn verify(step: &Step) -> Vec<String> {
    let engine = &mut Engine::default();
    let mut problems = Vec::from_iter(step.unknown_view());
    if judge(step, &step.start, engine).passed {
        problems.push("the start passes already, so there is nothing to do".to_owned());
    }
    if let Some(cause) = step.goal.cause
        && cure::with_cause(&engine.evaluate(&step.start, Parts::default()), cause).is_none()
    {
        problems.push(format!("the start has no difference with the goal's cause ({})", cause.label()));
    }
    problems.extend(judge(step, &step.solution, engine).faults().map(|fault| format!("the solution fails: {fault}")));
    for (index, answer) in step.right_answers.iter().enumerate() {
        let name = name("right", index, answer);
        problems.extend(judge(step, &answer.scenario, engine).faults().map(|fault| format!("{name} fails: {fault}")));
    }
    for (index, answer) in step.wrong_answers.iter().enumerate() {
        let name = name("wrong", index, answer);
        if judge(step, &answer.scenario, engine).passed {
            problems.push(format!("{name} passes"));
        } else if let Some(input) = engine.evaluate(&answer.scenario, Parts::default()).unreadable.first() {
            // A slip in its indentation would make any answer fail.
            problems.push(format!("{name} tests nothing, since its `{}` cannot be read", input.key()));
        }
    }
    problems
}

fn name(kind: &str, index: usize, answer: &SampleAnswer) -> String {
    let number = index + 1;
    match answer.what.trim_end_matches('.') {
        "" => format!("{kind} answer {number}"),
        what => format!("{kind} answer {number} ({what})"),
    }
}
