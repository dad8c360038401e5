//! All that one release says about an Application, as answers to questions that hold under any release and any edit.

use std::collections::BTreeSet;

use driftlens_manifest::Value;
use driftlens_model::{
    Action, ApplyMethod, Edit, FindingCode, Place, ResourceRole, RuleId, RuleSource, StepKind, SyncStatus,
};
use rustc_hash::FxHashMap;

use super::ReleaseTrials;
use crate::{
    checks::Analysis,
    compare::{ComparedResource, Visibility, differences, explain::transition},
    erase::Runner,
    finding::PendingFinding,
    read::{App, AppResource, settings::Unused},
    support::{identity::Identity, words::code},
    sync::{
        Written, next_status, obstacles,
        options::{self, PruneSetting},
    },
    unknown::UnknownReason,
};

/// How many fields of one resource are named.
pub(super) const MOST_FIELDS: usize = 10;

pub(super) const TRACKING_ID: &str = "argocd.argoproj.io/tracking-id";
const MARK_ANNOTATIONS: [&str; 2] = [TRACKING_ID, "argocd.argoproj.io/installation-id"];
const INSTANCE_LABEL: &str = "app.kubernetes.io/instance";

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Topic {
    /// What does a set make under this name?
    Application(String),
    /// Does a sync start at all?
    Start,
    Status(Identity),
    StatusAfterSync(Identity),
    /// What does a sync make of it, besides its marks?
    Write(Identity),
    /// How does a sync mark it as the app's?
    Marks(Identity),
    Prune(Identity),
    /// What does the rule with this name do?
    Rule(RuleSource, String),
    /// Is the option with this text ignored?
    Setting(String),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Question {
    pub(super) topic: Topic,
    /// How many with the same topic come before it.
    pub(super) repeat: usize,
}

impl Question {
    /// Whether it is the same for each Application of a scenario.
    pub(super) fn is_global(&self) -> bool {
        matches!(self.topic, Topic::Application(_) | Topic::Rule(RuleSource::ArgocdCm, _))
    }
}

#[derive(Clone, PartialEq)]
pub(super) enum Answer {
    /// The inputs do not tell.
    Undecided,
    /// The comparison or the sync fails.
    Fails,
    Starts,
    Synced,
    OutOfSync,
    Extraneous,
    Excluded,
    Untracked,
    Written {
        object: Value,
        method: ApplyMethod,
        is_recreated: bool,
    },
    Marked(Value),
    Unmarked,
    PrunedAutomatically,
    PrunedOnRequest,
    PrunedOnceConfirmed,
    NeverPruned,
    HidesDifference,
    HidesNothing,
    Covered,
    NeverRuns,
    Ignored,
    Generated(Value),
}

/// An answer, with what to say about it.
pub(super) struct Entry {
    pub(super) answer: Answer,
    pub(super) place: Option<Place>,
    pub(super) detail: Option<String>,
    pub(super) fields: Vec<String>,
    /// The index of its resource.
    pub(super) resource: Option<usize>,
    /// That resource's live object.
    pub(super) live: Value,
    /// Edits that take its rule out, where that is sure to change nothing.
    pub(super) removal: Vec<Edit>,
}

impl Entry {
    fn new(answer: Answer, place: Option<Place>) -> Self {
        Self { answer, place, detail: None, fields: Vec::new(), resource: None, live: Value::Null, removal: Vec::new() }
    }
}

#[derive(Default)]
pub(super) struct Answers {
    /// In the order of the texts.
    pub(super) questions: Vec<Question>,
    entries: FxHashMap<Question, Entry>,
    repeats: FxHashMap<Topic, usize>,
    /// Whether no set makes the Application under this release, so that nothing is known of its resources.
    pub(super) lacks_application: bool,
}

impl Answers {
    pub(super) fn of(analysis: &Analysis, trials: &dyn ReleaseTrials) -> Self {
        let app = analysis.app();
        let mut answers = Self::default();
        for set in app.inputs.configuration.sets() {
            for made in &set.applications {
                let entry = Entry::new(Answer::Generated(made.value.clone()), None);
                answers.add(Topic::Application(made.name().into()), entry);
            }
        }
        answers.lacks_application =
            app.settings.application.name().unwrap_or_default() != app.inputs.scenario.application;
        if answers.lacks_application {
            return answers;
        }
        if app.inputs.has_desired() {
            answers.add_start(app);
            for index in 0..app.resources.len() {
                answers.add_resource(analysis, index, trials.runner());
            }
            answers.add_prunes(analysis);
        }
        let findings = trials.findings(analysis);
        answers.add_rules(analysis, &findings);
        answers.add_ignored_options(app, &findings);
        answers
    }

    pub(super) fn entry(&self, question: &Question) -> Option<&Entry> {
        self.entries.get(question)
    }

    pub(super) fn answer(&self, question: &Question) -> Option<&Answer> {
        self.entry(question).map(|entry| &entry.answer)
    }

    fn add(&mut self, topic: Topic, entry: Entry) {
        let seen = self.repeats.entry(topic.clone()).or_default();
        let question = Question { topic, repeat: *seen };
        *seen += 1;
        self.questions.push(question.clone());
        self.entries.insert(question, entry);
    }

    fn add_start(&mut self, app: &App) {
        let entry = match obstacles::all(app).next() {
            Some((resource, obstacle)) => Entry {
                detail: Some(format!("Argo CD says {}.", obstacle.message(app, resource))),
                ..Entry::new(Answer::Fails, resource.place())
            },
            None => Entry::new(Answer::Starts, None),
        };
        self.add(Topic::Start, entry);
    }

    fn add_resource(&mut self, analysis: &Analysis, index: usize, runner: &Runner) {
        let compared = &analysis.compared.resources[index];
        let resource = &*compared.resource;
        let identity = || resource.identity.clone();
        let entry = |answer| Entry {
            resource: Some(index),
            live: resource.live_object().clone(),
            ..Entry::new(answer, resource.place())
        };
        let statuses = analysis.compared.statuses(compared);
        let unknown_because = statuses.as_ref().and_then(|statuses| statuses.unknown_because.as_ref());
        let is_failing = unknown_because.is_some_and(is_argocds_failure);
        let status = match (statuses.as_ref().map(|statuses| statuses.with_rules), resource.role) {
            (Some(SyncStatus::Unknown), _) if is_failing => Some(Answer::Fails),
            (Some(SyncStatus::Unknown), _) => Some(Answer::Undecided),
            (_, ResourceRole::Extraneous) => Some(Answer::Extraneous),
            (Some(SyncStatus::Synced), _) => Some(Answer::Synced),
            (Some(SyncStatus::OutOfSync), _) => Some(Answer::OutOfSync),
            (None, ResourceRole::Excluded) => Some(Answer::Excluded),
            (None, ResourceRole::Untracked) => Some(Answer::Untracked),
            (None, _) => None,
        };
        if let Some(status) = status {
            let detail = unknown_because.map(ToString::to_string);
            self.add(Topic::Status(identity()), Entry { detail, fields: shown_fields(compared), ..entry(status) });
        }

        // Argo CD does not sync what it cannot compare, and the status says that already.
        let Some(written) = analysis.sync.writes[index].as_deref().filter(|_| !is_failing) else { return };
        if let Some(failure) = &written.failure {
            let answer = if written.action == Action::Fail { Answer::Fails } else { Answer::Undecided };
            return self.add(Topic::Write(identity()), Entry { detail: Some(failure.to_string()), ..entry(answer) });
        }
        let (object, marks) = part_marks(analysis.app(), resource, &written.object);
        let is_recreated = written.action == Action::Recreate;
        self.add(
            Topic::Write(identity()),
            entry(Answer::Written { object, method: written.options().method, is_recreated }),
        );
        let marked =
            if is_left_unmarked(analysis.app(), resource, written) { Answer::Unmarked } else { Answer::Marked(marks) };
        self.add(Topic::Marks(identity()), entry(marked));
        match next_status(&analysis.compared, index, written, runner) {
            Some(SyncStatus::Synced) => self.add(Topic::StatusAfterSync(identity()), entry(Answer::Synced)),
            Some(SyncStatus::OutOfSync) => self.add(Topic::StatusAfterSync(identity()), entry(Answer::OutOfSync)),
            Some(SyncStatus::Unknown) => {
                let detail = Some("Its status after the next sync is not known.".into());
                self.add(Topic::StatusAfterSync(identity()), Entry { detail, ..entry(Answer::Undecided) });
            }
            None => {}
        }
    }

    fn add_prunes(&mut self, analysis: &Analysis) {
        let app = analysis.app();
        for step in analysis.sync.steps.iter().filter(|step| step.does == StepKind::Prune) {
            let Some(index) = step.resource else { continue };
            let resource = &app.resources[index];
            let answer = match options::prune_setting(&app.settings.application, resource) {
                Some(PruneSetting::Never) => Answer::NeverPruned,
                Some(PruneSetting::AfterConfirmation) => Answer::PrunedOnceConfirmed,
                None if analysis.sync.after.object(index).is_null() => Answer::PrunedAutomatically,
                None => Answer::PrunedOnRequest,
            };
            self.add(Topic::Prune(resource.identity.clone()), Entry::new(answer, resource.place()));
        }
    }

    fn add_rules(&mut self, analysis: &Analysis, findings: &[PendingFinding]) {
        let redundant = findings.iter().filter(|pending| pending.finding.code == FindingCode::RedundantRule);
        let covered: FxHashMap<RuleId, _> =
            redundant.filter_map(|pending| Some((*pending.finding.rules.first()?, pending))).collect();
        let verdicts = || analysis.compared.resources.iter().filter_map(|compared| compared.verdict.as_deref());
        let all_differences = verdicts().flat_map(|verdict| &verdict.differences);
        let hidden = all_differences.filter(|difference| difference.visibility == Visibility::Hidden);
        let hiding = BTreeSet::from_iter(hidden.flat_map(|difference| &difference.rules));
        let is_all_compared = verdicts().all(|verdict| verdict.with_rules.is_ok() && verdict.without_rules.is_ok());

        for rule in analysis.app().settings.rules.iter().filter(|rule| !rule.is_built_in()) {
            let entry = match (&rule.unused, covered.get(&rule.id)) {
                (Some(Unused::OtherApplication { .. }), _) => continue,
                (Some(_), _) => Entry::new(Answer::NeverRuns, rule.place),
                (None, Some(pending)) => Entry {
                    detail: Some(pending.finding.message.clone()),
                    removal: pending.untried_fix.as_ref().map(|fix| fix.edits.clone()).unwrap_or_default(),
                    ..Entry::new(Answer::Covered, rule.place)
                },
                (None, None) if hiding.contains(&rule.id) => Entry::new(Answer::HidesDifference, rule.place),
                (None, None) if is_all_compared || !rule.is_for_diff() => Entry::new(Answer::HidesNothing, rule.place),
                (None, None) => Entry::new(Answer::Undecided, rule.place),
            };
            let name = format!("{} for {}", code(&rule.text), rule.entry.selector);
            self.add(Topic::Rule(rule.entry.source, name), entry);
        }
    }

    fn add_ignored_options(&mut self, app: &App, findings: &[PendingFinding]) {
        let ignored = findings.iter().filter(|pending| pending.finding.code == FindingCode::NeedsNewerArgocd);
        for pending in ignored {
            let Some(place) = pending.finding.place else { continue };
            // The message quotes the option first. Its place is only that of the value, which may be a bare `false`.
            let option = pending.finding.message.split('`').nth(1).unwrap_or_default();
            let resource = app.resources.iter().find(|resource| holds(resource, place));
            let whose = resource.map(|resource| format!(" on {}", resource.identity)).unwrap_or_default();
            self.add(Topic::Setting(format!("{}{whose}", code(option))), Entry::new(Answer::Ignored, Some(place)));
        }
    }
}

fn holds(resource: &AppResource, place: Place) -> bool {
    let mut places = resource.manifests().map(|manifest| manifest.node.place());
    places.any(|own| own.input == place.input && own.start() <= place.start() && place.end() <= own.end())
}

/// Whether Argo CD's own comparison of this resource fails, as opposed to the inputs not telling how it ends.
fn is_argocds_failure(reason: &UnknownReason) -> bool {
    matches!(
        reason,
        UnknownReason::WholeResourceErased(_)
            | UnknownReason::ComparisonFails(_)
            | UnknownReason::DryRunMalformed(_)
            | UnknownReason::DryRunRefused(..)
            | UnknownReason::CannotUndoInList(_)
    )
}

fn shown_fields(compared: &ComparedResource) -> Vec<String> {
    let all = compared.verdict.iter().flat_map(|verdict| &verdict.differences);
    let shown = all.filter(|difference| difference.visibility != Visibility::Hidden);
    shown.take(MOST_FIELDS).map(|difference| transition(&compared.resource, &difference.change)).collect()
}

/// Whether Argo CD would not know it for the app's own once Git drops it. Without the app's name, none can be told.
fn is_left_unmarked(app: &App, resource: &AppResource, written: &Written) -> bool {
    app.settings.application.name().is_some() && !app.tracking.is_own(&written.object, &resource.identity)
}

/// An object without Argo CD's marks, and those alone. An instance label that Git has is Git's.
fn part_marks(app: &App, resource: &AppResource, object: &Value) -> (Value, Value) {
    let label = app.settings.installation.setting("application.instanceLabelKey").filter(|key| !key.is_empty());
    let label = label.as_deref().unwrap_or(INSTANCE_LABEL);
    let mut keys = Vec::from(MARK_ANNOTATIONS.map(|key| ("annotations", key)));
    if resource.desired_object()["metadata"]["labels"].get(label).is_none() {
        keys.push(("labels", label));
    }
    let mut rest = differences::shown(object);
    let mut marks = Value::empty_map();
    for (section, key) in keys {
        if let Some(mark) = object["metadata"][section].get(key) {
            marks = marks.with(&[key], mark.clone());
            rest = rest.without(&["metadata", section, key]);
        }
    }
    // With both sections always there, a difference names the one key in it.
    for section in ["annotations", "labels"] {
        if rest["metadata"][section].entries().is_empty() {
            rest = rest.with(&["metadata", section], Value::empty_map());
        }
    }
    (rest, marks)
}
