//! What changes between two releases of Argo CD.
//!
//! The scenario is worked out under both, and their [`answers`] are held against each other. For each that differs,
//! [`reasons`] finds the rows of the table by flipping them, and [`cures`] tries edits under both releases. That takes
//! about seven evaluations for each distinct reason, and two for each cure.

mod answers;
mod cures;
mod reasons;
mod shift;
mod unjudged;

use driftlens_manifest::to_yaml;
use driftlens_model::{
    Cure, Edit, RequestedVersion, ResourceRole, Scenario,
    upgrade::{Unjudged, UpgradeChange, UpgradeReport},
};

use self::{
    answers::{Answers, Question},
    reasons::Reasons,
    shift::Shift,
};
use crate::{
    checks::Analysis,
    erase::Runner,
    finding::PendingFinding,
    release::{Behaviour, Release},
    support::words::count,
};

/// Of more Applications in one scenario, the rest are reported as unjudged.
const MOST_APPLICATIONS: usize = 200;

const EMPTY_CLUSTER: &str = "apiVersion: v1\nkind: List\nitems: []\n";

/// All that the report needs of the engine.
pub(crate) trait ReleaseTrials {
    /// Works out a scenario with these edits made, under any release.
    fn analyse(&self, scenario: &Scenario, edits: &[Edit], release: Release) -> Analysis;

    /// The findings about its rules and options.
    fn findings(&self, analysis: &Analysis) -> Vec<PendingFinding>;

    /// The cures of a resource that is not Synced, the best first.
    fn cures(&self, analysis: &Analysis, index: usize) -> Vec<Cure>;

    fn runner(&self) -> &Runner;
}

/// One Application under one release.
struct Side {
    release: Release,
    analysis: Analysis,
    answers: Answers,
}

/// One Application under both releases.
struct Upgrade<'a> {
    trials: &'a dyn ReleaseTrials,
    scenario: Scenario,
    old: Side,
    new: Side,
}

/// The answers that change in the same way, for the same reasons.
struct Group {
    shifts: Vec<(Question, Shift)>,
    rows: Vec<Behaviour>,
}

pub(crate) fn report(
    scenario: &Scenario,
    from: RequestedVersion,
    to: RequestedVersion,
    trials: &dyn ReleaseTrials,
) -> UpgradeReport {
    let old = Release::new(from.nearest());
    let [old, new] = [old, Release::new(to.nearest())].map(|release| release.following(old));
    let given = trials.analyse(scenario, &[], old);
    let mut report =
        UpgradeReport { from: old.version.to_string(), to: new.version.to_string(), ..UpgradeReport::default() };
    let mut open = unjudged::of_versions([from, to]);
    if old.changes_to(new).next().is_none() {
        report.assumptions.push("No difference between these two releases is known that bears on an answer.".into());
    } else {
        report.assumptions = unjudged::assumptions(given.app());
        open.extend(unjudged::of_scenario(given.app()));
        let applications = each_application(&given);
        if applications.len() > MOST_APPLICATIONS {
            let left = count(applications.len() - MOST_APPLICATIONS, "more Application");
            open.push(format!("Only {MOST_APPLICATIONS} Applications were judged, and not {left}."));
        }
        for (name, has_manifests) in applications.into_iter().take(MOST_APPLICATIONS) {
            let mut own = if has_manifests { scenario.clone() } else { without_manifests(scenario) };
            own.application = name;
            report.absorb(Upgrade::new(own, old, new, trials).report(has_manifests.then_some(&given)));
        }
    }
    report.unjudged.splice(0..0, open.into_iter().map(|reason| Unjudged { application: None, reason }));
    report.finish();
    report
}

/// Each name, with whether the manifests are its own. It is pinned, as tracking may point to another under the new release.
fn each_application(given: &Analysis) -> Vec<(String, bool)> {
    let app = given.app();
    let in_use = app.settings.application.name().unwrap_or_default();
    let mut all = vec![(in_use.to_owned(), true)];
    if app.inputs.scenario.application.is_empty() {
        let named = app.inputs.configuration.named_applications();
        let others = named.iter().filter(|other| other.name != in_use && !other.installs_argocd);
        all.extend(others.map(|other| (other.name.to_owned(), false)));
    }
    all
}

fn without_manifests(scenario: &Scenario) -> Scenario {
    Scenario { rules: scenario.rules.clone(), repository: scenario.repository.clone(), ..Scenario::default() }
}

/// What a first sync leaves in an empty cluster, as text for live.
fn synced_cluster(analysis: &Analysis) -> String {
    let resources = analysis.app().resources.iter().enumerate();
    let applied = resources.filter(|(_, resource)| resource.role == ResourceRole::Missing);
    let objects = applied.map(|(index, _)| analysis.sync.after.object(index)).filter(|object| !object.is_null());
    let documents = Vec::from_iter(objects.map(|object| to_yaml(&object)));
    if documents.is_empty() { EMPTY_CLUSTER.into() } else { documents.join("\n---\n") }
}

impl<'a> Upgrade<'a> {
    /// With no live, the cluster is taken to be as the old release would have made it.
    fn new(mut scenario: Scenario, old: Release, new: Release, trials: &'a dyn ReleaseTrials) -> Self {
        if scenario.live.trim().is_empty() && !scenario.desired.trim().is_empty() {
            scenario.live = synced_cluster(&trials.analyse(&scenario, &[], old));
        }
        let [old, new] = [old, new].map(|release| {
            let analysis = trials.analyse(&scenario, &[], release);
            Side { release, answers: Answers::of(&analysis, trials), analysis }
        });
        Self { trials, scenario, old, new }
    }

    fn answers(&self, edits: &[Edit], release: Release) -> Answers {
        Answers::of(&self.trials.analyse(&self.scenario, edits, release), self.trials)
    }

    /// `given` is the scenario as it came, unless its manifests are another Application's.
    fn report(&self, given: Option<&Analysis>) -> UpgradeReport {
        let mut report = UpgradeReport::default();
        let application = self.old.analysis.app().settings.application.name().map(str::to_owned);
        let doubt_about_tracking = unjudged::of_tracking(self.old.analysis.app());
        for group in self.groups() {
            if doubt_about_tracking.is_some() && group.rows.contains(&Behaviour::TrackingByAnnotation) {
                continue;
            }
            let (question, first) = &group.shifts[0];
            report.changes.push(UpgradeChange {
                effect: first.effect,
                kind: first.kind,
                title: first.title.into(),
                application: if question.is_global() { None } else { application.clone() },
                reasons: group.rows.iter().map(|row| reasons::describe(*row)).collect(),
                cures: cures::of(self, &group),
                subjects: group.shifts.into_iter().map(|(_, shift)| shift.subject).collect(),
            });
        }
        let mut open = Vec::from_iter(unjudged::of_missing_inputs(given.map(Analysis::app)));
        open.extend(doubt_about_tracking);
        open.extend(unjudged::of_answers(&self.old.answers, &self.new.answers));
        report.unjudged.extend(open.into_iter().map(|reason| Unjudged { application: application.clone(), reason }));
        report
    }

    fn groups(&self) -> Vec<Group> {
        let mut reasons = Reasons::new(self);
        let mut groups: Vec<Group> = Vec::new();
        for (question, shift) in shift::all(&self.old.answers, &self.new.answers) {
            let rows = reasons.of(&question);
            let is_alike = |group: &&mut Group| {
                let (other_question, other) = &group.shifts[0];
                other.title == shift.title && group.rows == rows && other_question.is_global() == question.is_global()
            };
            match groups.iter_mut().find(is_alike) {
                Some(group) => group.shifts.push((question, shift)),
                None => groups.push(Group { shifts: vec![(question, shift)], rows }),
            }
        }
        groups
    }
}
