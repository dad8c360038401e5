//! Writes a step from a start and its solution, with a goal that says what the solution does.

use driftlens_manifest::{Value, to_yaml};
use driftlens_model::{
    Cause, Cell, Input, Parts, Report, Scenario, Severity,
    course::{COURSE_VERSION, Course, DraftedStep, StepDraft},
};
use serde_json::json;

use super::{changes, judge, read, step_lines};
use crate::{
    engine::Engine,
    read::scenario_file::{self, ScenarioError},
};

/// Why a step cannot be written.
#[derive(Debug, thiserror::Error)]
pub enum DraftError {
    /// A title is empty.
    #[error("The course and the step each need a title.")]
    NoTitle,
    /// Something that the trainer wrote is refused, such as HTML in the task.
    #[error("The step cannot be written: {}.", .0.message)]
    Step(ScenarioError),
    /// The course to add it to has a form that text cannot be appended to.
    #[error("A step can only be added to a course whose file ends with its `steps`, each after a dash.")]
    Course,
}

/// The course with this step at its end, and the verdicts on the step as it reads back from there.
pub fn draft(draft: &StepDraft, solution: &Scenario, engine: &mut Engine) -> Result<DraftedStep, DraftError> {
    if draft.title.trim().is_empty() || draft.course_title.trim().is_empty() {
        return Err(DraftError::NoTitle);
    }
    let earlier = read(&draft.course_text).ok();
    let step = step_text(draft, solution, earlier.as_ref(), engine);
    let alone = course_head(&draft.course_title) + &list_item(&step, 2);
    read(&alone).map_err(DraftError::Step)?;
    let course_text = match earlier {
        Some(_) => appended(&draft.course_text, &step).ok_or(DraftError::Course)?,
        None => alone,
    };
    let step = read(&course_text).ok().and_then(|mut course| course.steps.pop()).ok_or(DraftError::Course)?;
    Ok(DraftedStep {
        start: judge(&step, &step.start, engine),
        solution: judge(&step, &step.solution, engine),
        course_text,
    })
}

fn course_head(title: &str) -> String {
    let mut id = slug(title, "course");
    // With a built-in course's id it would take that one's place.
    if super::built_in::COURSES.iter().any(|(built_in, _)| *built_in == id) {
        id += "-2";
    }
    format!("version: {COURSE_VERSION}\n{}{}steps:\n", entry("id", json!(id)), entry("title", json!(title.trim())))
}

fn appended(course: &str, step: &str) -> Option<String> {
    let last_step =
        course.lines().take(*step_lines(course).last()? as usize).filter(|it| it.trim_start().starts_with('-'));
    let indentation = last_step.last()?.find('-')?;
    let line_break = if course.ends_with('\n') { "" } else { "\n" };
    Some(format!("{course}{line_break}{}", list_item(step, indentation)))
}

fn step_text(draft: &StepDraft, solution: &Scenario, course: Option<&Course>, engine: &mut Engine) -> String {
    let start = &draft.start;
    let mut editable: Vec<_> = Input::ALL.into_iter().filter(|it| start.text(*it) != solution.text(*it)).collect();
    if editable.is_empty() {
        editable.push(Input::Rules);
    }
    let mut text = entry("id", json!(free_id(&draft.title, course))) + &entry("title", json!(draft.title.trim()));
    text += &entry("task", json!(draft.task.trim()));
    text += &entry("view", json!(draft.view));
    text += &entry("editable", json!(editable));
    text += &format!("start:{}", overlay(None, start));
    text += &entry("goal", goal(start, solution, engine));
    if !draft.hint.trim().is_empty() {
        text += &entry("hints", json!([draft.hint.trim()]));
    }
    text + &format!("solution:{}", overlay(Some(start), solution))
}

/// The keys that make `scenario` of `base`, to follow a key's colon. Without a base, every input is written, since a
/// course's defaults must not show through.
fn overlay(base: Option<&Scenario>, scenario: &Scenario) -> String {
    let as_json = |scenario: &Scenario| serde_json::to_value(scenario).unwrap_or_default();
    let own = as_json(scenario);
    let base = base.map(as_json);
    let mut text = String::new();
    for key in scenario_file::KEYS.into_iter().filter(|key| !["version", "title", "strings", "expect"].contains(key)) {
        let is_needed = match &base {
            Some(base) => base.get(key) != own.get(key),
            None => own.get(key).is_some() || ["rules", "live", "desired"].contains(&key),
        };
        if is_needed {
            text += &entry(key, own[key].clone());
        }
    }
    if text.is_empty() { " {}\n".into() } else { format!("\n{}", indented(&text, 2)) }
}

fn goal(start: &Scenario, solution: &Scenario, engine: &mut Engine) -> serde_json::Value {
    let before = engine.evaluate(start, Parts::default());
    let after = engine.evaluate(solution, Parts::default());
    let columns = after.table.columns.iter().zip(&after.table.combined).filter(|(_, cell)| **cell != Cell::Absent);
    let strings: Vec<_> = columns.map(|(column, cell)| json!({"text": column.text, "expect": cell})).collect();
    let mut goal = json!({"strings": strings, "nothingElse": true});

    let mut expect = solution.expect.clone();
    expect.unknown.clear();
    expect.status = after.app.as_ref().map(|app| app.status);
    let remaining = finding_codes(&after, Severity::Note);
    for code in finding_codes(&before, Severity::Warning) {
        if !remaining.contains(&code) && !expect.no_findings.contains(&code) {
            expect.no_findings.push(code);
        }
    }
    if !expect.is_empty() {
        goal["expect"] = json!(expect);
    }
    let remaining = causes(&after);
    if let Some(ended) =
        causes(&before).into_iter().find(|cause| *cause != Cause::Unknown && !remaining.contains(cause))
    {
        goal["cause"] = json!(ended);
    }
    if before.applications != after.applications {
        goal["sameApplications"] = json!(true);
    }
    if let Some(pointers) = changed_in_git(start, solution) {
        goal["mayChange"] = json!(pointers);
    }
    goal
}

fn causes(report: &Report) -> Vec<Cause> {
    let comparisons = report.resources.iter().flat_map(|resource| &resource.comparison);
    comparisons.flat_map(|comparison| &comparison.diagnoses).map(|diagnosis| diagnosis.cause).collect()
}

fn finding_codes(report: &Report, least: Severity) -> Vec<String> {
    report.findings.iter().filter(|finding| finding.severity <= least).map(|finding| finding.code.to_string()).collect()
}

/// Nothing, where desired is as it was or loses a manifest.
fn changed_in_git(start: &Scenario, solution: &Scenario) -> Option<Vec<String>> {
    if start.desired == solution.desired {
        return None;
    }
    let edited = changes::manifests(&solution.desired);
    let mut pointers = Vec::new();
    for given in changes::manifests(&start.desired) {
        let changed = changes::between(&given, changes::counterpart(&given, &edited)?);
        pointers.extend(changed.iter().map(|change| change.path.to_string()));
    }
    Some(pointers)
}

fn free_id(title: &str, course: Option<&Course>) -> String {
    let plain = slug(title, "step");
    let mut id = plain.clone();
    let mut number = 1;
    while course.is_some_and(|course| course.position(&id).is_some()) {
        number += 1;
        id = format!("{plain}-{number}");
    }
    id
}

fn slug(title: &str, otherwise: &str) -> String {
    let words: Vec<_> = title.split(|it: char| !it.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { otherwise.into() } else { words.join("-").to_ascii_lowercase() }
}

fn entry(key: &str, value: serde_json::Value) -> String {
    to_yaml(&Value::from(&json!({ key: value })))
}

fn indented(text: &str, depth: usize) -> String {
    let margin = " ".repeat(depth);
    text.split_inclusive('\n').map(|line| if line == "\n" { line.into() } else { format!("{margin}{line}") }).collect()
}

fn list_item(text: &str, depth: usize) -> String {
    format!("{}- {}", " ".repeat(depth), indented(text, depth + 2).trim_start())
}
