//! Explains a scenario's output: diff text, errors and an app's status.
//!
//! Where the manifests decide a resource's status, they count, since they show more. The text speaks for the others.

mod cure;
mod diff;
mod disagreement;
mod errors;
mod fields;
mod hunk;
mod likely;
mod refused;
mod whole_resource;

use std::collections::BTreeMap;

use driftlens_manifest::Value;
use driftlens_model::{Action, Comparison, ExplainedError, Input, Place, Report, Resource, ResourceRole, SyncStatus};
use rustc_hash::FxHashMap;

use self::errors::Explained;
use crate::{
    compare::ComparedApp,
    read::{
        App,
        printed::{Printed, diff_text::ResourceDiff, status::OutOfSync},
    },
    support::identity::Identity,
};

/// What a scenario's output adds to its report.
#[derive(Default)]
pub(crate) struct Explanation {
    /// By the index of the resource in the report.
    comparisons: BTreeMap<usize, Comparison>,
    /// The resources that only the text names. In the report they come after the others.
    added: Vec<Identity>,
    pasted_count: usize,
    has_rules: bool,
    errors: Vec<ExplainedError>,
}

/// Finds a resource's index in the report. A text can leave out the group and the namespace.
struct Directory<'a> {
    app: &'a App,
    added: Vec<Identity>,
    by_kind_and_name: FxHashMap<(String, String), Vec<usize>>,
}

impl<'a> Directory<'a> {
    fn new(app: &'a App) -> Self {
        let mut by_kind_and_name = FxHashMap::<_, Vec<_>>::default();
        for (index, resource) in app.resources.iter().enumerate() {
            by_kind_and_name
                .entry((resource.identity.kind.clone(), resource.identity.name.clone()))
                .or_default()
                .push(index);
        }
        Self { app, added: Vec::new(), by_kind_and_name }
    }

    fn index_of(&mut self, wanted: &Identity) -> usize {
        let pasted = &self.app.resources;
        let namesakes = self.by_kind_and_name.entry((wanted.kind.clone(), wanted.name.clone())).or_default();
        let agree = |left: &str, right: &str| left == right || left.is_empty() || right.is_empty();
        let is_it = |index: &usize| {
            let own =
                pasted.get(*index).map_or_else(|| &self.added[index - pasted.len()], |resource| &resource.identity);
            agree(&own.group, &wanted.group) && agree(&own.namespace, &wanted.namespace)
        };
        if let Some(index) = namesakes.iter().copied().find(is_it) {
            return index;
        }
        let index = pasted.len() + self.added.len();
        namesakes.push(index);
        self.added.push(wanted.clone());
        index
    }
}

impl Explanation {
    pub(crate) fn of(compared: &ComparedApp) -> Self {
        let app = &*compared.app;
        let scenario = &app.inputs.scenario;
        if scenario.output.trim().is_empty() {
            return Self::default();
        }
        let printed = Printed::read(&scenario.output);
        let mut directory = Directory::new(app);
        let mut comparisons = of_diffs(&printed.diffs, compared, &mut directory);
        let has_rules = !scenario.rules.trim().is_empty();
        let mut only_listed = BTreeMap::new();
        for listed in &printed.status.out_of_sync {
            only_listed.insert(directory.index_of(&listed.identity), listed);
        }

        let mut explained = errors::explain_all(&printed.status.messages, &app.kinds);
        let is_synced = compared.app_statuses().is_some_and(|statuses| statuses.with_rules == SyncStatus::Synced);
        let knows_resources = (app.inputs.has_live() && app.inputs.has_desired() && !is_synced)
            || !printed_out_of_sync(&printed, &mut directory).is_empty()
            || (!is_synced && comparisons.values().any(|printed| printed.status == Some(SyncStatus::OutOfSync)));
        drop_redundant(&mut explained, knows_resources);
        let mut errors = Vec::new();
        for mut error in explained {
            if is_synced && error.error.code == "out-of-sync" {
                error.error = disagreement::error(disagreement::SYNCED_HERE, None, error.error.place);
            }
            error.error.resource = error.resource.as_ref().map(|resource| directory.index_of(resource));
            if let Some(index) = error.error.resource.filter(|index| *index >= app.resources.len()) {
                let status = if only_listed.contains_key(&index) { SyncStatus::OutOfSync } else { SyncStatus::Unknown };
                let comparison =
                    comparisons.entry(index).or_insert_with(|| cure::comparison(ResourceRole::Compared, status));
                comparison.diagnoses.push(error.diagnosis);
            }
            errors.push(error.error);
        }
        for (index, listed) in only_listed {
            comparisons.entry(index).or_insert_with(|| of_listed(listed));
        }
        let unexplained = |(index, place): (usize, Place)| {
            let explanation = match compared.statuses(compared.resources.get(index)?)?.with_rules {
                SyncStatus::Synced if has_rules => disagreement::SYNCED_HERE,
                SyncStatus::Unknown if !app.inputs.has_live() && comparisons.get(&index)?.differences.is_empty() => {
                    disagreement::NO_LIVE
                }
                _ => return None,
            };
            Some(disagreement::error(explanation, Some(index), place))
        };
        errors.extend(printed_out_of_sync(&printed, &mut directory).into_iter().filter_map(unexplained));
        Self { comparisons, added: directory.added, pasted_count: app.resources.len(), has_rules, errors }
    }

    pub(crate) fn add_to(&self, report: &mut Report) {
        if self.comparisons.is_empty() && self.errors.is_empty() {
            return;
        }
        for (index, resource) in report.resources.iter_mut().enumerate() {
            self.complete(index, resource);
        }
        report.resources.extend(self.added());
        report.errors = self.errors.clone();
        for error in &mut report.errors {
            if error.resource.and_then(|index| report.resources.get(index)).is_some_and(has_diagnosed_refusal) {
                error.explanation += " The manifests are refused here too, so see that resource's own cures.";
                error.cures.clear();
            }
        }
        let mut comparisons = report.resources.iter().filter_map(|resource| resource.comparison.as_ref());
        if let Some(app) = &mut report.app
            && app.status == SyncStatus::Synced
            && comparisons.any(|comparison| comparison.status == Some(SyncStatus::OutOfSync))
        {
            app.status = SyncStatus::OutOfSync;
            app.status_without_rules = SyncStatus::OutOfSync;
        }
    }

    /// Gives a pasted resource what the text says of it, where its manifests leave the status open.
    pub(crate) fn complete(&self, index: usize, resource: &mut Resource) {
        let Some(printed) =
            self.comparisons.get(&index).filter(|printed| printed.status == Some(SyncStatus::OutOfSync))
        else {
            return;
        };
        match &mut resource.comparison {
            // With no Application at all, Argo CD knows better.
            Some(own) if own.status == Some(SyncStatus::Synced) && self.has_rules => {}
            Some(own) if own.status == Some(SyncStatus::OutOfSync) => {}
            Some(own) if own.status == Some(SyncStatus::Unknown) && printed.differences.is_empty() => {}
            _ => resource.comparison = Some(printed.clone()),
        }
    }

    /// The resources that only the text names.
    pub(crate) fn added(&self) -> impl Iterator<Item = Resource> {
        self.added.iter().cloned().zip(self.pasted_count..).map(|(Identity { group, kind, namespace, name }, index)| {
            Resource {
                group,
                kind,
                namespace,
                name,
                comparison: self.comparisons.get(&index).cloned(),
                ..Resource::default()
            }
        })
    }
}

/// By the resource's index. One that its manifests show to be OutOfSync is passed over.
fn of_diffs(
    diffs: &[ResourceDiff],
    compared: &ComparedApp,
    directory: &mut Directory<'_>,
) -> BTreeMap<usize, Comparison> {
    let app = &*compared.app;
    let mut comparisons = BTreeMap::new();
    for diff in diffs {
        let resource = diff::resource(diff);
        let index = directory.index_of(&resource);
        let own = compared.resources.get(index).and_then(|own| compared.statuses(own));
        if own.is_some_and(|statuses| statuses.with_rules == SyncStatus::OutOfSync) {
            continue;
        }
        let live = app.resources.get(index).and_then(|resource| resource.live.as_ref());
        let comparison = || diff::explain(diff, &resource, live.map_or(&Value::Null, |live| &live.object), &app.kinds);
        if resource.kind.is_empty()
            && let Some(earlier) = comparisons.get_mut(&index)
        {
            append(earlier, comparison());
        } else {
            comparisons.entry(index).or_insert_with(comparison);
        }
    }
    comparisons
}

fn has_diagnosed_refusal(resource: &Resource) -> bool {
    let is_refused = resource.sync.as_ref().is_some_and(|sync| sync.write.action == Action::Fail);
    let has_both_sides = resource.live.is_some() && resource.desired.is_some();
    is_refused
        && has_both_sides
        && resource.comparison.as_ref().is_some_and(|comparison| !comparison.diagnoses.is_empty())
}

/// Where Argo CD says so of each resource, by its index. kubectl knows no rules, so its diff does not count.
fn printed_out_of_sync(printed: &Printed, directory: &mut Directory<'_>) -> BTreeMap<usize, Place> {
    let mut places = BTreeMap::new();
    for listed in &printed.status.out_of_sync {
        places.insert(directory.index_of(&listed.identity), listed.place);
    }
    for diff in printed.diffs.iter().filter(|diff| !diff.is_from_kubectl) {
        let first = diff.hunks.iter().flat_map(|hunk| &hunk.lines).next();
        let place = first.map_or(Place::point(Input::Output, 1, 1), |(_, line)| line.place());
        places.insert(directory.index_of(&diff::resource(diff)), place);
    }
    places
}

/// Drops the errors that only sum up what is said better elsewhere.
fn drop_redundant(explained: &mut Vec<Explained>, knows_resources: bool) {
    let knows_error = explained.iter().any(|error| !error.is_summary);
    explained.retain(|Explained { error, is_summary, .. }| match &*error.code {
        "out-of-sync" => !knows_error && !knows_resources,
        "requires-pruning" => !knows_resources,
        _ => !is_summary || !knows_error,
    });
}

fn of_listed(listed: &OutOfSync) -> Comparison {
    if listed.requires_pruning {
        whole_resource::extraneous(&listed.identity, &Value::Null)
    } else if listed.is_missing {
        whole_resource::missing(&listed.identity, &Value::Null)
    } else {
        whole_resource::listed()
    }
}

fn append(comparison: &mut Comparison, mut further: Comparison) {
    for index in further.diagnoses.iter_mut().flat_map(|diagnosis| &mut diagnosis.differences) {
        *index += comparison.differences.len();
    }
    comparison.differences.extend(further.differences);
    comparison.diagnoses.extend(further.diagnoses);
}
