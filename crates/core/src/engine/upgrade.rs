//! Runs the stages under any release, for the upgrade report.

use std::{cell::RefCell, rc::Rc};

use driftlens_manifest::{Source, Value};
use driftlens_model::{Cure, Edit, Input, Parts, Scenario};

use super::stages::{Stages, first_kind};
use crate::{
    checks::{Analysis, Scope},
    erase::Runner,
    finding::PendingFinding,
    read::{InputText, Inputs, settings::Configuration},
    release::Release,
    upgrade::ReleaseTrials,
};

/// What was read last. The Applications of a set share their rules, and generating them is most of a trial's cost.
#[derive(Default)]
pub(super) struct ReadTexts {
    inputs: Option<Rc<Inputs>>,
    /// What the rules of those inputs come to under each release that was tried.
    configurations: Vec<(Release, Rc<Configuration>)>,
}

pub(super) struct UnderReleases<'a> {
    pub(super) stages: &'a Stages,
    pub(super) last: &'a RefCell<ReadTexts>,
}

fn configure(inputs: &Inputs, release: Release) -> Rc<Configuration> {
    let repository = inputs.scenario.repository.as_ref().map(Value::from).unwrap_or_default();
    let kind = first_kind(&inputs.live, &inputs.desired);
    Rc::new(Configuration::read(&[&*inputs.rules], kind.as_ref(), &repository, release))
}

impl ReadTexts {
    fn keep(&mut self, inputs: &Rc<Inputs>, release: Release) -> Rc<Configuration> {
        let earlier = self.inputs.replace(inputs.clone());
        if earlier.is_none_or(|earlier| !Rc::ptr_eq(&earlier.configuration, &inputs.configuration)) {
            self.configurations.clear();
        }
        if let Some((_, known)) = self.configurations.iter().find(|(tried, _)| *tried == release) {
            return known.clone();
        }
        let configuration = configure(inputs, release);
        self.configurations.push((release, configuration.clone()));
        configuration
    }
}

impl ReleaseTrials for UnderReleases<'_> {
    fn analyse(&self, scenario: &Scenario, edits: &[Edit], release: Release) -> Analysis {
        let mut last = self.last.borrow_mut();
        let read = self.stages.read(scenario.edited(edits), last.inputs.as_deref());
        let configuration = if edits.is_empty() { last.keep(&read, release) } else { configure(&read, release) };
        let inputs = Rc::new(Inputs {
            // A cure's own trials take their release from here.
            scenario: Scenario { argocd_version: release.version.to_string(), ..read.scenario.clone() },
            rules: read.rules.clone(),
            configuration,
            live: read.live.clone(),
            desired: read.desired.clone(),
            crds: read.crds.clone(),
            output: InputText::unparsed(Source::new(Input::Output, "")),
        });
        self.stages.analyse(inputs.clone(), &inputs.wanted_applications(), false)
    }

    fn findings(&self, analysis: &Analysis) -> Vec<PendingFinding> {
        self.stages.check(analysis, 0, |scope| matches!(scope, Scope::Application | Scope::Erasing))
    }

    fn cures(&self, analysis: &Analysis, index: usize) -> Vec<Cure> {
        let parts = Parts { cures: true, focus: Some(index), ..Parts::default() };
        self.stages.reporter(parts).diagnoses(analysis, index).into_iter().flat_map(|found| found.cures).collect()
    }

    fn runner(&self) -> &Runner {
        &self.stages.runner
    }
}
