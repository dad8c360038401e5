//! Holds a learner's scenario against a step's goal.

use driftlens_manifest::{Source, read as read_yaml};
use driftlens_model::{
    Column, Expectation, Input, Parts, Report, Scenario, Severity,
    course::{Step, Verdict},
};

use crate::{engine::Engine, report::expectations::expectation, support::words::code};

/// How far `work` meets the goal. Whatever the learner expects in their own table cannot help them pass.
pub fn judge(step: &Step, work: &Scenario, engine: &mut Engine) -> Verdict {
    let mut trial = Scenario { strings: step.goal.strings.clone(), expect: step.goal.expect.clone(), ..work.clone() };
    // A step is about the Application in use, whatever others there are.
    if trial.application.is_empty() {
        trial.application = engine.verdicts(&trial, Parts::default()).application_in_use.unwrap_or_default();
    }
    let report = engine.evaluate(&trial, Parts::default());
    let mut checks = report.expectations.clone();
    if step.goal.in_table {
        let own = engine.evaluate(work, Parts::default()).table.columns;
        checks.extend(report.table.columns.iter().filter_map(|wanted| has_column(wanted, &own)));
    }
    checks.extend(error(step, &report));
    let fixed = Input::ALL.into_iter().filter(|input| !step.editable.contains(input));
    checks.extend(
        fixed
            .filter(|input| !says_the_same(step.start.text(*input), work.text(*input)))
            .map(|input| changed(input, step)),
    );
    Verdict { passed: checks.iter().all(|check| check.met), checks }
}

/// What is wrong with a step: its start must fail, and its solution must pass.
pub fn verify(step: &Step) -> Vec<String> {
    let mut engine = Engine::default();
    let mut problems = Vec::new();
    if judge(step, &step.start, &mut engine).passed {
        problems.push("the start passes already, so there is nothing to do".to_owned());
    }
    let unmet = judge(step, &step.solution, &mut engine).checks.into_iter().filter(|check| !check.met);
    problems.extend(unmet.map(|Expectation { description, instead, .. }| {
        format!("the solution fails: expected that {description}, but {}", instead.unwrap_or_default())
    }));
    problems
}

/// Any string will do that is found on the same lines.
fn has_column(wanted: &Column, own: &[Column]) -> Option<Expectation> {
    let expected = wanted.expect?;
    let lines = |column: &Column| {
        let mut lines = Vec::from_iter(column.places.iter().map(|place| (place.input, place.line)));
        lines.dedup();
        lines
    };
    let is_same = |column: &&Column| {
        column.probe.is_some()
            && (column.text == wanted.text || (!wanted.places.is_empty() && lines(column) == lines(wanted)))
    };
    let expectations: Vec<_> = own.iter().filter(is_same).map(|column| column.expect).collect();
    let instead = match expectations.first() {
        _ if expectations.contains(&Some(expected)) => None,
        None => Some("it has no such column".into()),
        Some(None) => Some("the column expects nothing".into()),
        Some(Some(other)) => Some(format!("the column expects {}", other.word())),
    };
    Some(expectation(format!("your table expects {} to be {}", code(&wanted.text), expected.word()), instead))
}

/// A lesson may be about an error. Then its goal names it.
fn error(step: &Step, report: &Report) -> Option<Expectation> {
    let mut errors = report.findings.iter().filter(|finding| finding.severity == Severity::Error);
    let first = errors.find(|finding| !step.goal.expect.findings.contains(&finding.code.to_string()))?;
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
    let values = |text: &str| {
        let stream = read_yaml(&Source::new(Input::Live, text));
        stream.errors.is_empty().then(|| stream.documents.iter().map(|node| node.value().clone()).collect::<Vec<_>>())
    };
    given == edited || values(given).is_some_and(|given| Some(given) == values(edited))
}
