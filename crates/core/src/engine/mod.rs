//! Evaluation with a memory: parsed inputs, compiled expressions and each resource's results outlive a call.

mod applications;
pub mod repository;
mod stages;
mod upgrade;

use std::{cell::RefCell, rc::Rc};

use driftlens_model::{
    Cure, Edit, Parts, Place, Proposal, Report, RequestedVersion, Resource, Scenario, secrets::Redaction,
    upgrade::UpgradeReport, worker::Stage,
};
use driftlens_secrets::Secrets;

use self::{
    stages::Stages,
    upgrade::{ReadTexts, UnderReleases},
};
use crate::{
    advice::{ProposalError, fixes::FixTrials, proposal},
    checks::Analysis,
    compare::ComparedApp,
    explain::Explanation,
    report::expectations::ApplicationAnswer,
    support::cache::CacheEvent,
    sync::options,
};

/// Answers exactly as [`evaluate`](crate::evaluate) does, and faster when little has changed since the last call.
///
/// Its values are shared without locks, so it stays on the thread that made it. Give each thread one of its own.
#[derive(Default)]
pub struct Engine {
    stages: Stages,
    /// The scenario that was compared last.
    compared: Option<Rc<ComparedApp>>,
    /// The rest of that scenario, once it has been asked for. Other views, fixes and cures start from here.
    checked: Option<Checked>,
    read_for_upgrade: RefCell<ReadTexts>,
    shows_secret_values: bool,
}

struct Checked {
    analysis: Analysis,
    fixes: FixTrials,
    answers: Vec<ApplicationAnswer>,
    explanation: Explanation,
}

impl Engine {
    /// An engine whose messages and differences quote the values of Secrets, for a caller that masks them itself or
    /// was asked to show them.
    pub fn with_secret_values() -> Self {
        Self { shows_secret_values: true, ..Self::default() }
    }

    /// The report, with the costly parts that are asked for.
    pub fn evaluate(&mut self, scenario: &Scenario, parts: Parts) -> Report {
        let (stages, checked) = self.check(scenario);
        while parts.fixes && checked.fixes.try_next(&checked.analysis, stages) {}
        let findings = if parts.fixes { checked.fixes.with_fixes() } else { checked.fixes.without_fixes() };
        let mut report = stages.reporter(parts).whole(&checked.analysis, findings, &checked.answers);
        checked.explanation.add_to(&mut report);
        self.secrets_to_mask(scenario).mask_report_for_program(&mut report);
        report
    }

    /// The start of that report: rules and verdicts, without the erased lines. [`Engine::evaluate`] goes on from there.
    pub fn verdicts(&mut self, scenario: &Scenario, parts: Parts) -> Report {
        let compared = self.compare(scenario);
        let mut report = self.stages.reporter(parts).verdicts(&compared);
        self.secrets_to_mask(scenario).mask_report_for_program(&mut report);
        report
    }

    /// The resources of the report, one at a time, for a caller that does not want to hold all their documents.
    pub fn resources(&mut self, scenario: &Scenario, parts: Parts) -> impl Iterator<Item = Resource> + use<'_> {
        let secrets = self.secrets_to_mask(scenario);
        let (stages, checked) = self.check(scenario);
        let Checked { analysis, explanation, .. } = &*checked;
        let pasted = (0..analysis.app().resources.len()).map(move |index| {
            let mut resource = stages.reporter(parts).resource(analysis, index);
            explanation.complete(index, &mut resource);
            resource
        });
        pasted.chain(explanation.added()).map(move |mut resource| {
            secrets.mask_resource_for_program(&mut resource);
            resource
        })
    }

    /// What changes when Argo CD goes from one release to another. The scenario's own version is not read.
    ///
    /// This takes tens of evaluations, so it is nothing for a keystroke.
    pub fn upgrade(&mut self, scenario: &Scenario, from: RequestedVersion, to: RequestedVersion) -> UpgradeReport {
        self.stages.notify(CacheEvent::NextCall);
        let trials = UnderReleases { stages: &self.stages, last: &self.read_for_upgrade };
        let mut report = crate::upgrade::report(scenario, from, to, &trials);
        self.secrets_to_mask(scenario).mask_upgrade_for_display(&mut report);
        report
    }

    /// Tries one more of the scenario's fixes, and says whether there was one. Once none is left, a report with fixes
    /// is as quick as one without.
    pub fn try_next_fix(&mut self, scenario: &Scenario) -> bool {
        let (stages, checked) = self.check(scenario);
        checked.fixes.try_next(&checked.analysis, stages)
    }

    /// A rule for the field that starts at this place, or else for the innermost one on its line.
    pub fn propose_rule(&mut self, scenario: &Scenario, place: Place) -> Result<Proposal, ProposalError> {
        let (stages, checked) = self.check(scenario);
        proposal::at(&checked.analysis, place, stages)
    }

    /// The cures of the diagnosis that has a difference, the best first. Both numbers are indices in the report.
    pub fn cures(&mut self, scenario: &Scenario, resource: usize, difference: usize) -> Vec<Cure> {
        let (stages, checked) = self.check(scenario);
        if resource >= checked.analysis.app().resources.len() {
            return Vec::new();
        }
        let parts = Parts { cures: true, focus: Some(resource), ..Parts::default() };
        let mut diagnoses = stages.reporter(parts).diagnoses(&checked.analysis, resource).into_iter();
        diagnoses.find(|diagnosis| diagnosis.differences.contains(&difference)).map_or(Vec::new(), |found| found.cures)
    }

    /// Edits to the rules that give the Application a sync option, or take it away.
    pub fn set_sync_option(&mut self, scenario: &Scenario, option: &str, on: bool) -> Vec<Edit> {
        options::set(&self.compare(scenario).app, option, on)
    }

    /// The last-applied copies of the live resources as text for desired, if any has one.
    pub fn desired_from_live(&mut self, scenario: &Scenario) -> Option<String> {
        self.compare(scenario).app.inputs.live.last_applied()
    }

    /// Reports these jq expressions as stopped, without running them. They are those that took a worker down.
    pub fn skip_expressions(&mut self, expressions: &[String]) {
        if self.stages.skip_expressions(expressions) {
            self.compared = None;
            self.checked = None;
        }
    }

    /// Calls `observer` with each jq expression that might take long, before it is compiled or run, and with `None` afterwards.
    pub fn on_expression(&mut self, observer: impl Fn(Option<&str>) + 'static) {
        self.stages.runner.observer = Some(Box::new(observer));
    }

    /// Calls `observer` now and then while a large scenario is worked out.
    pub fn on_stage(&mut self, observer: impl Fn(Stage) + 'static) {
        self.stages.on_stage = Some(Box::new(observer));
    }

    fn secrets_to_mask(&self, scenario: &Scenario) -> Secrets {
        if self.shows_secret_values { Secrets::default() } else { Secrets::of(scenario, Redaction::Secrets) }
    }

    fn compare(&mut self, scenario: &Scenario) -> Rc<ComparedApp> {
        if let Some(compared) = self.compared.as_ref().filter(|compared| compared.app.inputs.scenario == *scenario) {
            return compared.clone();
        }
        self.checked = None;
        let earlier = self.compared.take().map(|compared| compared.app.inputs.clone());
        self.compared.insert(self.stages.start_call(scenario, earlier)).clone()
    }

    fn check(&mut self, scenario: &Scenario) -> (&Stages, &mut Checked) {
        let compared = self.compare(scenario);
        let stages = &self.stages;
        let checked = self.checked.get_or_insert_with(|| {
            let analysis = stages.sync(compared);
            let (findings, answers) = applications::judge_each(&analysis, stages);
            let explanation = Explanation::of(&analysis.compared);
            Checked { analysis, fixes: FixTrials::new(findings), answers, explanation }
        });
        (stages, checked)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn editing_one_of_a_thousand_resources_works_out_one() {
        let config_map = |number: usize| {
            format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: c{number}}}\ndata: {{a: b{number}.}}\n---\n")
        };
        let manifests: String = (0..1_000).map(config_map).collect();
        let mut scenario = Scenario {
            rules: "jsonPointers: [/data/x]".into(),
            live: manifests.clone(),
            desired: manifests,
            ..Scenario::default()
        };
        let mut engine = Engine::default();
        engine.evaluate(&scenario, Parts::default());
        assert_eq!(engine.stages.worked_out(), [1_000; 3]);

        scenario.live = scenario.live.replace("b500.}", "other}\n# All that follows moves down.");
        let report = engine.evaluate(&scenario, Parts::default());
        assert_eq!(engine.stages.worked_out(), [1_001; 3]);
        assert_eq!(report, Engine::default().evaluate(&scenario, Parts::default()));
    }
}
