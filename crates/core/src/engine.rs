//! Evaluation with a memory: parsed inputs, compiled expressions and each rule's result outlive a call.

use std::rc::Rc;

use driftlens_model::{
    Input, Parts, Report, Resource, Scenario, same_input,
    worker::{Answer, Query, Stage},
};

use crate::{
    analysis::Analysis,
    checks::{self, Draft, Tried},
    code_block, compare, course_file,
    erase::{Runner, Spending},
    input::Parsed,
    propose, redact, report, scenario_file, sync,
};

/// From this size on, reading an input is a stage of its own.
const LARGE_INPUT_BYTES: usize = 200_000;

/// Answers exactly as [`evaluate`](crate::evaluate) does, and faster when little has changed since the last call.
#[derive(Default)]
pub struct Engine {
    inputs: [Option<Rc<Parsed>>; 4],
    last: Option<Last>,
    /// A scenario of which only the verdicts have been asked for.
    compared: Option<(Analysis, Spending)>,
    pub(crate) runner: Runner,
    on_stage: Option<Box<dyn Fn(Stage)>>,
}

/// The scenario that was worked out last. Other views of it, its fixes and its cures start from here.
struct Last {
    analysis: Rc<Analysis>,
    drafts: Vec<Draft>,
    tried: Tried,
    spending: Spending,
}

impl Engine {
    /// The report, with the costly parts that are asked for.
    pub fn evaluate(&mut self, scenario: &Scenario, parts: Parts) -> Report {
        let analysis = self.begin(scenario);
        let mut drafts = self.last.as_ref().map(|last| last.drafts.clone()).unwrap_or_default();
        while parts.fixes && self.try_next_fix() {}
        if let Some(last) = self.last.as_ref().filter(|_| parts.fixes) {
            // All that it could ask for has been tried.
            let _ = checks::choose_fixes(&mut drafts, &last.tried);
        }
        report::assemble(&analysis, drafts, parts, self)
    }

    /// The resources of the report, one at a time, for a caller that does not want to hold all their documents.
    pub fn resources(&mut self, scenario: &Scenario, parts: Parts) -> impl Iterator<Item = Resource> + use<'_> {
        let analysis = self.begin(scenario);
        (0..analysis.resources.len()).map(move |index| report::resource(&analysis, index, parts, self))
    }

    /// Answers one of the page's queries.
    pub fn answer(&mut self, scenario: &Scenario, query: Query) -> Answer {
        match query {
            Query::Evaluate(parts) => Answer::Report(self.evaluate(scenario, parts).into()),
            Query::Compare(parts) => {
                let analysis = self.compare(scenario);
                let spending = self.runner.spending.clone();
                let report = report::verdicts(&analysis, parts, self);
                self.compared = Some((analysis, spending));
                Answer::Report(report.into())
            }
            Query::TryFix => {
                self.begin(scenario);
                Answer::Tried(self.try_next_fix())
            }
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
            Query::Mask { .. } => Answer::Refused("This engine cannot mask a text.".into()),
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
        if self.runner.skipped != expressions {
            (self.runner.skipped, self.last, self.compared) = (expressions.to_vec(), None, None);
        }
    }

    /// Calls `observer` with each jq expression that might take long, before it is compiled or run, and with `None` afterwards.
    pub fn on_expression(&mut self, observer: impl Fn(Option<&str>) + 'static) {
        self.runner.observer = Some(Box::new(observer));
    }

    /// Calls `observer` now and then while a large scenario is worked out.
    pub fn on_stage(&mut self, observer: impl Fn(Stage) + 'static) {
        self.on_stage = Some(Box::new(observer));
    }

    /// Starts a call about this scenario.
    fn begin(&mut self, scenario: &Scenario) -> Rc<Analysis> {
        let last = self.last.take().filter(|last| *last.analysis.scenario == *scenario).unwrap_or_else(|| {
            let analysis = Rc::new(self.compare(scenario).with_sync(&mut self.runner));
            let drafts = checks::run(&analysis, &mut self.runner);
            Last { analysis, drafts, tried: Tried::new(), spending: self.runner.spending.clone() }
        });
        self.runner.spending = last.spending.clone();
        self.last.insert(last).analysis.clone()
    }

    /// The first half of an analysis: the one that is kept, or a new one.
    fn compare(&mut self, scenario: &Scenario) -> Analysis {
        self.last = None;
        if let Some((analysis, spending)) = self.compared.take().filter(|(kept, _)| *kept.scenario == *scenario) {
            self.runner.spending = spending;
            return analysis;
        }
        self.runner.turn();
        let (inputs, tell) = (self.keep_inputs(scenario), self.on_stage.as_deref().unwrap_or(&|_| ()));
        Analysis::compared(scenario.clone().into(), inputs, &mut self.runner, tell)
    }

    /// Tries one more of the current scenario's fixes, and says whether there was one.
    fn try_next_fix(&mut self) -> bool {
        let Some(mut last) = self.last.take() else { return false };
        let untried = checks::choose_fixes(&mut last.drafts.clone(), &last.tried).err();
        let tried = untried.map(|edits| (self.try_out(last.analysis.scenario.edited(&edits)).1, edits));
        let was_one = tried.is_some();
        last.tried.extend(tried.map(|(after, edits)| (edits, after.into())));
        self.last = Some(last);
        was_one
    }

    /// Works out a variant of the current scenario, such as one with a fix made, and does not keep its inputs.
    pub(crate) fn try_out(&mut self, variant: Scenario) -> (Analysis, Vec<Draft>) {
        let inputs = self.parse(&variant);
        let analysis =
            Analysis::compared(variant.into(), inputs, &mut self.runner, &|_| ()).with_sync(&mut self.runner);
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
            let kept = self.inputs[input as usize].clone().filter(|kept| same_input(kept.pasted.text(), text));
            kept.unwrap_or_else(|| {
                self.on_stage
                    .iter()
                    .filter(|_| text.len() >= LARGE_INPUT_BYTES)
                    .for_each(|tell| tell(Stage::Reading(input)));
                Rc::new(Parsed::new(input, text))
            })
        })
    }
}
