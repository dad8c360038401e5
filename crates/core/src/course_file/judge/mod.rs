//! Holds a learner's scenario against a step's goal. Each other file here judges some of a goal's keys.

mod applications;
pub(super) mod cure;
mod git;
mod rules;
mod sync;
mod table;

use driftlens_model::{
    Expectation, Input, Parts, Report, Scenario, Severity,
    course::{Goal, Replacement, Step, Variation, Verdict},
};

use super::changes;
use crate::{engine::Engine, report::expectations::expectation, support::words::code};

/// How far `work` meets the goal. Whatever the learner expects in their own table cannot help them pass.
pub fn judge(step: &Step, work: &Scenario, engine: &mut Engine) -> Verdict {
    let goal = &step.goal;
    let answer = as_the_step_asks(step, work);
    let (report, mut checks) = of_report(step, goal, &answer, &[], engine);
    if goal.in_table {
        let own = engine.evaluate(&answer, Parts::default()).table.columns;
        checks.extend(report.table.columns.iter().filter_map(|wanted| table::has_column(wanted, &own)));
    }
    if let Some(pointers) = &goal.may_change {
        checks.push(git::changes_only(pointers, &step.start, &answer));
    }
    if !goal.cures.is_empty() {
        let before = engine.verdicts(&step.start, Parts::default());
        checks.push(cure::is_of_kind(&goal.cures, &step.start, &before, &answer, &report));
    }
    let works_today = checks.iter().all(|check| check.met);
    for variation in &goal.later {
        let description = format!("it still works when {}", variation.when);
        checks.push(if works_today {
            expectation(description, fault_later(step, variation, &answer, engine))
        } else {
            Expectation { description, met: false, instead: None }
        });
    }
    checks.extend(unexpected_error(goal, &report));
    for input in step.fixed_inputs() {
        if !says_the_same(step.start.text(input), work.text(input)) {
            checks.push(changed(input, step));
        }
    }
    Verdict { passed: checks.iter().all(|check| check.met), checks }
}

/// The start, with what the learner may change. Another choice on the page, such as a look at another Application,
/// counts only where the solution makes one too.
fn as_the_step_asks(step: &Step, work: &Scenario) -> Scenario {
    let Step { start, solution, .. } = step;
    let mut answer = Scenario { strings: work.strings.clone(), ..start.clone() };
    for input in &step.editable {
        work.text(*input).clone_into(answer.text_mut(*input));
    }
    if solution.application != start.application {
        answer.application.clone_from(&work.application);
    }
    if solution.repository != start.repository {
        answer.repository.clone_from(&work.repository);
    }
    if solution.sync_waves != start.sync_waves {
        answer.sync_waves.clone_from(&work.sync_waves);
    }
    if solution.argocd_version != start.argocd_version {
        answer.argocd_version.clone_from(&work.argocd_version);
    }
    answer
}

/// The parts of a goal that the engine's report decides, after these changes to the answer.
fn of_report(
    step: &Step,
    goal: &Goal,
    answer: &Scenario,
    replacements: &[Replacement],
    engine: &mut Engine,
) -> (Report, Vec<Expectation>) {
    let mut right = Vec::new();
    if goal.nothing_else || goal.same_applications {
        for scenario in [&step.solution].into_iter().chain(step.right_answers.iter().map(|right| &right.scenario)) {
            right.push(evaluate(goal, scenario, replacements, engine));
        }
    }
    let report = evaluate(goal, answer, replacements, engine);
    let mut checks = report.expectations.clone();
    if let Some(cause) = goal.cause {
        checks.push(cure::is_gone(cause, &report));
    }
    checks.extend(sync::checks(&goal.sync, &report));
    if !goal.rule_types.is_empty() {
        checks.push(rules::are_of_types(&goal.rule_types, &report));
    }
    if !goal.managers.is_empty() {
        checks.push(rules::trust_exactly(&goal.managers, &report));
    }
    if goal.nothing_else {
        checks.push(rules::ignore_no_more(&report, &right));
    }
    if goal.same_applications {
        checks.push(applications::are_the_same(&report, &right));
    }
    if !goal.resources.is_empty() {
        checks.push(git::has_resources(&goal.resources, &report));
    }
    (report, checks)
}

fn evaluate(goal: &Goal, answer: &Scenario, replacements: &[Replacement], engine: &mut Engine) -> Report {
    let mut trial = Scenario { strings: goal.strings.clone(), expect: goal.expect.clone(), ..answer.clone() };
    for Replacement { input, old, new } in replacements {
        let text = trial.text_mut(*input);
        *text = old.as_ref().map_or_else(|| new.clone(), |old| text.replacen(old, new, 1));
    }
    // A step is about the Application in use, whatever others there are.
    if trial.application.is_empty() {
        trial.application = engine.verdicts(&trial, Parts::default()).application_in_use.unwrap_or_default();
    }
    engine.evaluate(&trial, Parts { sync: goal.sync.status_after.is_some(), ..Parts::default() })
}

fn fault_later(step: &Step, variation: &Variation, answer: &Scenario, engine: &mut Engine) -> Option<String> {
    let Variation { replacements, goal, .. } = variation;
    // An edit that finds nothing would try the same day again.
    let has_new_live = replacements.iter().any(|replacement| replacement.old.is_none());
    for Replacement { input, old, .. } in replacements {
        if let Some(old) = old
            && !has_new_live
            && !answer.text(*input).contains(old)
        {
            return Some(format!("`{}` has no {} to try it with", input.key(), code(old)));
        }
    }
    let (report, checks) = of_report(step, goal, answer, replacements, engine);
    let unmet = checks.into_iter().chain(unexpected_error(goal, &report)).find(|check| !check.met)?;
    Some(format!("“{}” fails then: {}", unmet.description, unmet.instead.unwrap_or_default()))
}

/// A lesson may be about an error. Then its goal names it.
fn unexpected_error(goal: &Goal, report: &Report) -> Option<Expectation> {
    let mut errors = report.findings.iter().filter(|finding| finding.severity == Severity::Error);
    let first = errors.find(|finding| !goal.expect.findings.contains(&finding.code.to_string()))?;
    Some(expectation("no finding is an error".into(), Some(format!("{} is one", code(first.code)))))
}

fn changed(input: Input, step: &Step) -> Expectation {
    let subject = match input {
        Input::Rules => "the text of the rules",
        Input::Live if step.start.desired.is_empty() => "the manifest",
        Input::Live => "live",
        Input::Desired => "desired",
        Input::Crds => "the text of the definitions",
        Input::Output => "the printed output",
    };
    expectation(format!("{subject} is as the step gave it"), Some("it was changed".into()))
}

/// Comments and layout are the learner's to change.
fn says_the_same(given: &str, edited: &str) -> bool {
    given == edited || changes::documents(given).is_some_and(|given| Some(given) == changes::documents(edited))
}
