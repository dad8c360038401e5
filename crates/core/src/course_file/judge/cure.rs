//! `cause` and `cures`: that what set the app apart is gone, and by what kind of change.

use std::collections::BTreeSet;

use driftlens_manifest::Value;
use driftlens_model::{Cause, CureKind, Expectation, Report, Resource, Rule, RuleType, Scenario};

use super::rules::in_effect;
use crate::{
    course_file::changes::{self, Change},
    report::expectations::expectation,
    support::words::code,
};

/// The first resource that differs for this cause.
pub(in crate::course_file) fn with_cause(report: &Report, cause: Cause) -> Option<&Resource> {
    report.resources.iter().find(|resource| {
        resource.comparison.iter().flat_map(|it| &it.diagnoses).any(|diagnosis| diagnosis.cause == cause)
    })
}

pub(super) fn is_gone(cause: Cause, report: &Report) -> Expectation {
    let instead = with_cause(report, cause).map(|resource| format!("{} differs: “{}”", code(resource), cause.label()));
    expectation("the cause is gone".into(), instead)
}

/// The goal does not name the right cure, since finding it is the task.
pub(super) fn is_of_kind(
    allowed: &[CureKind],
    start: &Scenario,
    before: &Report,
    answer: &Scenario,
    after: &Report,
) -> Expectation {
    let is_allowed =
        |kind: CureKind| allowed.contains(&kind) || wider_kind(kind).is_some_and(|wider| allowed.contains(&wider));
    let used = kinds_used(start, before, answer, after);
    let refusal = |deed: &str| Some(format!("yours {deed}, and this step asks for another"));
    let instead = if loses_an_application(start, answer) {
        refusal("renames or removes the Application")
    } else if let Some(other) = used.iter().find(|kind| !is_allowed(**kind)) {
        refusal(what_it_does(*other))
    } else {
        used.is_empty().then(|| "nothing is changed".into())
    };
    expectation("the cure suits the cause".into(), instead)
}

/// Mending a manifest can take a field out and write another in, and a person can do what a sync does.
fn wider_kind(kind: CureKind) -> Option<CureKind> {
    match kind {
        CureKind::LeaveOutOfGit | CureKind::DeclareInGit => Some(CureKind::MendManifest),
        CureKind::Sync => Some(CureKind::Manual),
        _ => None,
    }
}

/// Under another name an Application owns nothing yet, which hides any trouble and cures none.
fn loses_an_application(start: &Scenario, answer: &Scenario) -> bool {
    let edited = changes::manifests(&answer.rules);
    let is_lost =
        |given: &Value| given["kind"].text() == "Application" && changes::counterpart(given, &edited).is_none();
    changes::manifests(&start.rules).iter().any(is_lost)
}

fn what_it_does(kind: CureKind) -> &'static str {
    match kind {
        CureKind::LeaveOutOfGit => "takes something out of Git",
        CureKind::DeclareInGit => "writes the live value into Git",
        CureKind::MendManifest => "changes the manifest",
        CureKind::IgnoreField => "ignores a field",
        CureKind::TrustManager => "trusts a manager",
        CureKind::ServerSideDiff => "turns on server-side diff",
        CureKind::Setting => "changes a setting",
        CureKind::Sync => "makes the cluster as Git has it",
        CureKind::Manual => "changes the cluster by hand",
    }
}

/// The kinds of all changes from the start to the answer. Taking a rule away is a change of a setting.
fn kinds_used(start: &Scenario, before: &Report, answer: &Scenario, after: &Report) -> BTreeSet<CureKind> {
    let mut kinds = in_desired(start, answer);
    kinds.extend(in_live(start, answer));
    kinds.extend(in_settings(start, answer));
    let is_in = |report: &Report, rule: &Rule| {
        report.rules.iter().any(|other| other.text == rule.text && other.selector == rule.selector)
    };
    for rule in in_effect(after).filter(|rule| !is_in(before, rule)) {
        let is_manager = rule.rule_type == RuleType::ManagedFieldsManager;
        kinds.insert(if is_manager { CureKind::TrustManager } else { CureKind::IgnoreField });
    }
    if kinds.is_empty() && in_effect(before).any(|rule| !is_in(after, rule)) {
        kinds.insert(CureKind::Setting);
    }
    kinds
}

fn in_desired(start: &Scenario, answer: &Scenario) -> BTreeSet<CureKind> {
    let given = changes::manifests(&start.desired);
    let edited = changes::manifests(&answer.desired);
    let live = changes::manifests(&start.live);
    let mut kinds = BTreeSet::new();
    if given.iter().any(|manifest| changes::counterpart(manifest, &edited).is_none()) {
        kinds.insert(CureKind::LeaveOutOfGit);
    }
    for manifest in &edited {
        let old = changes::counterpart(manifest, &given).unwrap_or(&Value::Null);
        let live = changes::counterpart(manifest, &live);
        kinds.extend(changes::between(old, manifest).iter().map(|change| kind_in_manifest(change, live)));
    }
    kinds
}

/// A learner acts out in live what would be done to the cluster. A sync only brings it nearer to desired.
fn in_live(start: &Scenario, answer: &Scenario) -> BTreeSet<CureKind> {
    let given = changes::manifests(&start.live);
    let edited = changes::manifests(&answer.live);
    let desired = changes::manifests(&answer.desired);
    let kind = |is_as_desired| if is_as_desired { CureKind::Sync } else { CureKind::Manual };
    let deleted = given.iter().filter(|manifest| changes::counterpart(manifest, &edited).is_none());
    let mut kinds =
        BTreeSet::from_iter(deleted.map(|manifest| kind(changes::counterpart(manifest, &desired).is_none())));
    for manifest in &edited {
        let old = changes::counterpart(manifest, &given).unwrap_or(&Value::Null);
        let wanted = changes::counterpart(manifest, &desired);
        for change in changes::between(old, manifest) {
            let in_git = wanted.and_then(|wanted| wanted.at(&change.path));
            // Live keeps what the API server has added to a list's items.
            kinds.insert(kind(in_git.is_some_and(|in_git| is_part_of(in_git, &change.new))));
        }
    }
    kinds
}

fn kind_in_manifest(change: &Change, live: Option<&Value>) -> CureKind {
    if change.path.to_string().starts_with("/metadata/annotations/argocd.argoproj.io~1") {
        kind_of_setting(change)
    } else if is_part_of(&change.new, &change.old) {
        CureKind::LeaveOutOfGit
    } else if live.and_then(|live| live.at(&change.path)).is_some_and(|live| is_part_of(&change.new, live)) {
        CureKind::DeclareInGit
    } else {
        CureKind::MendManifest
    }
}

fn is_part_of(part: &Value, whole: &Value) -> bool {
    if part.as_map().is_some() {
        part.entries().iter().all(|(key, member)| is_part_of(member, &whole[&**key]))
    } else if let Some(items) = part.as_list() {
        items.iter().all(|item| whole.items().iter().any(|other| is_part_of(item, other)))
    } else {
        part.is_null() || part == whole
    }
}

/// Changes to the rules' text besides the ignore rules themselves. A new document's own name is no setting.
fn in_settings(start: &Scenario, answer: &Scenario) -> BTreeSet<CureKind> {
    let given = changes::manifests(&start.rules);
    let edited = changes::manifests(&answer.rules);
    let mut kinds = BTreeSet::new();
    for document in edited.iter().filter(|document| document.as_map().is_some()) {
        for change in changes::between(changes::counterpart(document, &given).unwrap_or(&Value::Null), document) {
            let pointer = change.path.to_string();
            let is_name = ["/apiVersion", "/kind", "/metadata/name", "/metadata/namespace"].contains(&pointer.as_str());
            let is_rule = pointer.contains("ignoreDifferences")
                || RuleType::ALL.iter().any(|rule_type| pointer.contains(rule_type.list_name()));
            if !is_name && !is_rule {
                kinds.insert(kind_of_setting(&change));
            }
        }
    }
    kinds
}

fn kind_of_setting(change: &Change) -> CureKind {
    let key = change.path.last().and_then(|step| step.key()).unwrap_or_default();
    if key == "controller.diff.server.side" || change.new.text().contains("ServerSideDiff=true") {
        CureKind::ServerSideDiff
    } else {
        CureKind::Setting
    }
}
