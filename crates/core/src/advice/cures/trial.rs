//! Runs a cure on one resource alone, so that the cost of all cures grows only with the number of resources.

use std::rc::Rc;

use driftlens_manifest::Source;
use driftlens_model::{Edit, Input, Place, Scenario, apply_edits};
use driftlens_secrets::Secrets;

use super::prescription::{Prescription, edits_between};
use crate::{
    advice::{Part, Trials, causes::Surroundings},
    checks::Analysis,
    compare::ComparedResource,
    read::{AppResource, InputText, Manifest, ManifestInput},
};

/// Stands for a text of which a part has only the parsed manifests. An empty one would mean that nothing was pasted.
const LEFT_OUT: &str = "# left out\n";

/// A manifest's lines may hold so many bytes of others, as in JSON on one line. Past that it is not cut out.
const MOST_BESIDE: usize = 20_000;

/// Where cures are tried.
#[derive(Clone, Copy)]
pub(super) struct Bench<'a> {
    pub(super) analysis: &'a Analysis,
    pub(super) trials: &'a dyn Trials,
    pub(super) surroundings: &'a Surroundings,
    /// The scenario as [`without_manifests`] leaves it.
    pub(super) bare: &'a Scenario,
    pub(super) secrets: &'a Secrets,
}

/// A cure that has been made in a copy of one resource.
pub(super) struct Trial {
    /// Its edits to the whole scenario.
    pub(super) edits: Vec<Edit>,
    pub(super) after: Analysis,
    pub(super) index: usize,
}

/// Why there is no [`Trial`].
pub(super) enum TrialError {
    /// The edits leave a text that does not read as it should.
    Broken,
    /// The manifest cannot be cut out of its text, so these edits could not be run.
    NotRun(Vec<Edit>),
}

impl Trial {
    pub(super) fn compared(&self) -> &ComparedResource {
        &self.after.compared.resources[self.index]
    }
}

pub(super) fn without_manifests(analysis: &Analysis) -> Scenario {
    let app = analysis.app();
    let mut scenario = app.inputs.scenario.clone();
    for input in Input::ALL.into_iter().filter(|input| *input != Input::Rules) {
        *scenario.text_mut(input) = String::new();
    }
    scenario.live = LEFT_OUT.into();
    scenario.desired = LEFT_OUT.into();
    if let Some(name) = app.settings.application.name() {
        scenario.application = name.into();
    }
    scenario
}

impl Bench<'_> {
    /// Whether a text repeats the value of one of the scenario's Secrets.
    pub(super) fn has_secret(&self, text: &str) -> bool {
        self.secrets.mask(text) != text
    }

    fn part_with_rules(&self, rules: &str) -> Part {
        Part { scenario: Scenario { rules: rules.into(), ..self.bare.clone() }, ..Part::default() }
    }

    fn rules_text(&self, prescription: &Prescription) -> String {
        let read = |rules: &str| self.trials.read_part(self.analysis, self.part_with_rules(rules));
        prescription.rules_text(self.analysis.app(), read)
    }

    fn edits_to(&self, rules: &str, prescription: &Prescription) -> Vec<Edit> {
        let old = &self.analysis.app().inputs.rules.pasted;
        let to_rules = if old.text() == rules { Vec::new() } else { edits_between(old, rules) };
        [to_rules, prescription.git_edits.clone()].concat()
    }

    /// All edits of a prescription, to the whole scenario.
    pub(super) fn edits(&self, prescription: &Prescription) -> Vec<Edit> {
        self.edits_to(&self.rules_text(prescription), prescription)
    }

    pub(super) fn run(&self, resource: &AppResource, prescription: &Prescription) -> Result<Trial, TrialError> {
        let rules = self.rules_text(prescription);
        let edits = self.edits_to(&rules, prescription);
        let mut desired = resource.desired.clone();
        if !prescription.git_edits.is_empty()
            && let Some(manifest) = &resource.desired
        {
            desired = self.edited(manifest, &prescription.git_edits);
            if desired.is_none() {
                let can_be_cut_out = self.edited(manifest, &[]).is_some();
                return Err(if can_be_cut_out { TrialError::Broken } else { TrialError::NotRun(edits) });
            }
        }
        let part = Part {
            live: resource.live.clone(),
            desired,
            definition: self.surroundings.definition(&resource.identity).cloned(),
            ..self.part_with_rules(&rules)
        };
        let after = self.trials.analyse_read(self.analysis, self.trials.read_part(self.analysis, part));
        let is_it = |other: &Rc<AppResource>| other.desired.is_some() == resource.desired.is_some();
        let index = after.app().resources.iter().position(is_it).ok_or(TrialError::Broken)?;
        Ok(Trial { edits, after, index })
    }

    /// Git's manifest with these edits made in a copy of its own lines.
    fn edited(&self, manifest: &Manifest, edits: &[Edit]) -> Option<Rc<Manifest>> {
        let pasted = &self.analysis.app().inputs.desired.text.pasted;
        let place = manifest.node.place();
        let span = pasted.span_at(place);
        let lines = &pasted.text()[pasted.line_at(span.start).start..pasted.line_at(span.end).end];
        if lines.len() > span.len() + MOST_BESIDE {
            return None;
        }
        let move_up = |edit: &Edit| {
            let line = edit.place.line.checked_sub(place.line)? + 1;
            let end_line = edit.place.end_line - place.line + 1;
            Some(Edit { place: Place { line, end_line, ..edit.place }, text: edit.text.clone() })
        };
        let moved = edits.iter().map(move_up).collect::<Option<Vec<_>>>()?;
        // An item of a list in JSON ends in a comma.
        let text = apply_edits(lines, Input::Desired, &moved);
        let read = ManifestInput::read(InputText::read(Source::new(Input::Desired, text.trim_end_matches(','))), None);
        let found = read.manifests.iter().find(|other| other.identity == manifest.identity);
        if read.is_incomplete() { None } else { found.cloned() }
    }
}
