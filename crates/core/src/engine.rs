//! Evaluation with a memory: parsed inputs, compiled expressions and each rule's result outlive a call.

use std::rc::Rc;

use driftlens_model::{
    Input, Parts, Report, Scenario,
    worker::{Answer, Query},
};

use crate::{
    analysis::Analysis,
    checks::{self, Draft},
    code_block, compare, course_file,
    erase::Runner,
    input::Parsed,
    propose, redact, report, scenario_file, sync,
};

/// Answers exactly as [`evaluate`](crate::evaluate) does, and faster when little has changed since the last call.
#[derive(Default)]
pub struct Engine {
    inputs: [Option<Rc<Parsed>>; 4],
    pub(crate) runner: Runner,
}

impl Engine {
    /// The report, with the costly parts that are asked for.
    pub fn evaluate(&mut self, scenario: &Scenario, parts: Parts) -> Report {
        let analysis = self.begin(scenario);
        let mut drafts = checks::run(&analysis, &mut self.runner);
        if parts.fixes {
            checks::verify_fixes(&mut drafts, scenario, self);
        }
        report::assemble(&analysis, drafts, parts, self)
    }

    /// Answers one of the page's queries.
    pub fn answer(&mut self, scenario: &Scenario, query: Query) -> Answer {
        match query {
            Query::Evaluate(parts) => Answer::Report(self.evaluate(scenario, parts).into()),
            Query::ProposeRule(place) => match propose::at(&self.begin(scenario), place, self) {
                Ok(proposal) => Answer::Proposal(proposal.into()),
                Err(reason) => Answer::Refused(reason.into()),
            },
            Query::Cures { resource, difference } => {
                Answer::Cures(compare::cures(&self.begin(scenario), resource, difference, self))
            }
            Query::SetSyncOption { option, on } => {
                Answer::Edits(sync::known_options::set(&self.begin(scenario), &option, on))
            }
            Query::DesiredFromLive => match self.keep_inputs(scenario)[Input::Live as usize].manifests().last_applied()
            {
                Some(text) => Answer::Text(text),
                None => Answer::Refused(
                    "No live resource has a last-applied annotation. Server-side apply does not write one.".into(),
                ),
            },
            Query::Redact(redaction) => {
                Answer::Redacted(redact::redact(scenario, &self.keep_inputs(scenario), redaction).into())
            }
            Query::ReadBlock(text) => match code_block::read(&text) {
                Ok(block) => Answer::Scenario(Some(block.scenario.into())),
                Err(error) => Answer::Refused(error.to_string()),
            },
            Query::ReadCourse(text) => match course_file::read(&text) {
                Ok(course) => Answer::Course(course.into()),
                Err(error) => Answer::Refused(error.to_string()),
            },
            Query::JudgeStep(step) => Answer::Verdict(course_file::judge(&step, scenario, self)),
            Query::ReadScenario(text) if course_file::is_course(&text) => {
                self.answer(scenario, Query::ReadCourse(text))
            }
            Query::ReadScenario(text) if !scenario_file::is_scenario(&text) => Answer::Scenario(None),
            Query::ReadScenario(text) => match scenario_file::read(&text) {
                Ok(scenario) => Answer::Scenario(Some(scenario.into())),
                Err(error) => Answer::Refused(error.to_string()),
            },
            Query::WriteScenario => Answer::Text(scenario_file::write(scenario)),
            Query::ReadRepository(text) => match scenario_file::read_repository(&text) {
                Ok(repository) => Answer::Repository(repository),
                Err(error) => Answer::Refused(error.to_string()),
            },
            Query::WriteRepository => Answer::Text(
                scenario.repository.iter().map(|repository| driftlens_manifest::to_yaml(&repository.into())).collect(),
            ),
        }
    }

    /// Reports these jq expressions as stopped, without running them. They are those that took a worker down.
    pub fn skip_expressions(&mut self, expressions: &[String]) {
        self.runner.skipped = expressions.to_vec();
    }

    /// Calls `observer` with each jq expression before it is compiled or run, and with `None` afterwards.
    pub fn on_expression(&mut self, observer: impl Fn(Option<&str>) + 'static) {
        self.runner.observer = Some(Box::new(observer));
    }

    /// Starts a call about this scenario.
    fn begin<'a>(&mut self, scenario: &'a Scenario) -> Analysis<'a> {
        self.runner.turn();
        Analysis::new(scenario, self.keep_inputs(scenario), &mut self.runner)
    }

    /// Works out a variant of the current scenario, such as one with a fix made, and does not keep its inputs.
    pub(crate) fn try_out<'a>(&mut self, variant: &'a Scenario) -> (Analysis<'a>, Vec<Draft>) {
        let analysis = Analysis::new(variant, self.parse(variant), &mut self.runner);
        let drafts = checks::run(&analysis, &mut self.runner);
        (analysis, drafts)
    }

    fn keep_inputs(&mut self, scenario: &Scenario) -> [Rc<Parsed>; 4] {
        let inputs = self.parse(scenario);
        self.inputs = inputs.clone().map(Some);
        inputs
    }

    fn parse(&self, scenario: &Scenario) -> [Rc<Parsed>; 4] {
        Input::ALL.map(|input| {
            let text = scenario.text(input);
            let kept = self.inputs[input as usize].clone().filter(|kept| kept.pasted.text() == text);
            kept.unwrap_or_else(|| Rc::new(Parsed::new(input, text)))
        })
    }
}
