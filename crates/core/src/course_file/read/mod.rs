//! From a course file's text to a [`Course`]. A key that is not known is refused, so that a typo cannot weaken a goal.

mod fields;
mod goal;
mod overlay;
mod step;

use driftlens_manifest::Node;
use driftlens_model::{
    Input, MAX_INPUT_BYTES, Scenario,
    course::{COURSE_VERSION, Course, Step},
};

use self::fields::{Result, id, items, known_keys, line, optional, prose, required};
use super::built_in;
use crate::{
    read::scenario_file::{check_version, checked_document, document, error, has_key},
    support::words::code,
};

const COURSE_KEYS: [&str; 7] = ["version", "id", "title", "summary", "minutes", "defaults", "steps"];

const MAX_STEPS: usize = 200;
/// Bounds the memory that copies of the defaults take, in all starts, solutions and answers together.
const MAX_COURSE_BYTES: usize = 16 * MAX_INPUT_BYTES;

/// Whether a text is meant as a course. It may still be a broken one.
pub fn is_course(text: &str) -> bool {
    !has_key(text, "kind:")
        && text.contains("steps")
        && match document(text) {
            Ok(root) => root.get("steps").is_some() && root.get("kind").is_none(),
            Err(_) => has_key(text, "steps:"),
        }
}

/// The line on which each step starts.
pub fn step_lines(text: &str) -> Vec<u32> {
    let steps = document(text).ok().and_then(|root| root.get("steps"));
    steps.iter().flat_map(Node::members).map(|step| step.place().line).collect()
}

/// The courses that ship with Driftlens, in the order in which they are taught.
pub fn built_in_courses() -> Vec<Course> {
    built_in::COURSES.iter().filter_map(|(_, text)| read(text).ok()).collect()
}

/// Reads a course file. A newer version is refused by name.
pub fn read(text: &str) -> Result<Course> {
    let root = checked_document(text)?;
    check_version(&root, "course", COURSE_VERSION)?;
    let listed = required(&root, "a course", "steps")?;
    known_keys(&root, "a course", &COURSE_KEYS)?;
    let id = id(&root, "a course")?;
    let title = line(&required(&root, "a course", "title")?)?;
    let steps = steps(&listed, &overlay::defaults(&root)?)?;
    let minutes = optional(&root, "minutes").map(|node| {
        let minutes = node.value().as_i64().and_then(|minutes| u32::try_from(minutes).ok());
        minutes.ok_or_else(|| error(&node, "`minutes` must be a whole number"))
    });
    Ok(Course { id, title, summary: prose(optional(&root, "summary"))?, minutes: minutes.transpose()?, steps })
}

fn steps(listed: &Node, defaults: &Scenario) -> Result<Vec<Step>> {
    let mut steps: Vec<Step> = Vec::new();
    let mut bytes = 0;
    for node in items(listed)? {
        let step = step::read(&node, defaults)?;
        bytes += text_bytes(&step);
        if steps.iter().any(|earlier| earlier.id == step.id) {
            return Err(error(&node, format!("an earlier step has the id {} too", code(&step.id))));
        } else if steps.len() == MAX_STEPS {
            return Err(error(&node, format!("a course can have {MAX_STEPS} steps")));
        } else if bytes > MAX_COURSE_BYTES {
            let limit = MAX_COURSE_BYTES >> 20;
            return Err(error(
                &node,
                format!("a course's starts, solutions and answers can have {limit} MiB together"),
            ));
        }
        steps.push(step);
    }
    if steps.is_empty() {
        return Err(error(listed, "a course needs at least one step"));
    }
    Ok(steps)
}

fn text_bytes(step: &Step) -> usize {
    let answers = step.right_answers.iter().chain(&step.wrong_answers).map(|answer| &answer.scenario);
    let scenarios = [&step.start, &step.solution].into_iter().chain(answers);
    scenarios.flat_map(|scenario| Input::ALL.map(|input| scenario.text(input).len())).sum()
}
