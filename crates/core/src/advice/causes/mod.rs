//! Names the cause of each difference: gathers the facts about it, and looks them up in the table of who writes what.
//!
//! This runs no trial, so it is cheap enough for a keystroke. It costs a pass over each resource that is not Synced.

mod case;
mod facts;
mod history;
pub(super) mod looks;
mod pattern;
mod surroundings;
pub(super) mod table;
pub(super) mod text;
pub(super) mod unknown_fields;

use driftlens_kube::schema::{Origin, Scalar, Type};
use driftlens_model::{Cause, Nature, ResourceRole, SyncStatus};

use self::{
    case::Cases,
    facts::{Facts, Sign},
    history::{History, TRACKING_ID},
};
pub(crate) use self::{
    case::{Case, Field},
    surroundings::Surroundings,
    text::SeenField,
};
use crate::{
    compare::{
        ComparedApp, ComparedResource, Visibility,
        differences::{Change, LISTED_DIFFERENCES},
        explain::Describer,
    },
    read::App,
    support::{route::Route, words::code},
    sync::data_loss,
    unknown::GET_MANAGED_FIELDS,
};

/// The causes for which a resource is not Synced. Where its status is Unknown, only an unknown field is certain.
pub(crate) fn diagnose(app: &ComparedApp, index: usize, status: SyncStatus, surroundings: &Surroundings) -> Vec<Case> {
    let compared = &app.resources[index];
    let resource = &*compared.resource;
    let history = History::new(&resource.identity, resource.live_object(), &resource.target);
    let inquiry = Inquiry { app: &app.app, compared, surroundings, history };
    let mut cases = Cases::default();
    let unknown = inquiry.add_unknown_fields(&mut cases);
    match (status, resource.role) {
        (SyncStatus::OutOfSync, ResourceRole::Compared) => inquiry.add_differences(&unknown, &mut cases),
        (SyncStatus::OutOfSync, _) => inquiry.add_whole_resource(&mut cases),
        _ => {}
    }
    cases.0.iter_mut().for_each(|case| inquiry.add_remarks(case));
    cases.finish()
}

/// The search for the causes in one resource.
struct Inquiry<'a> {
    app: &'a App,
    compared: &'a ComparedResource,
    surroundings: &'a Surroundings,
    history: History<'a>,
}

impl Inquiry<'_> {
    fn facts<'f>(&'f self, route: &'f Route) -> Facts<'f> {
        let resource = &*self.compared.resource;
        let mut facts = Facts::new(&resource.identity, [resource.live_object(), &self.history.in_git], route);
        facts.neighbours = self.surroundings.pointing_at(&resource.identity);
        facts.note(Sign::Helm, self.surroundings.is_chart);
        facts.note(Sign::SameRevision, self.surroundings.is_revision_synced);
        facts.note(Sign::NewRevision, self.surroundings.is_revision_new);
        facts.note(Sign::BesideRandomSecret, self.surroundings.has_random_secret);
        facts.note(Sign::CustomKind, !resource.kind.schema.is_built_in());
        facts.note(Sign::NoDefinition, resource.kind.schema.origin == Origin::Inferred);
        facts
    }

    /// A label of that name can also be Helm's, or copied, so only the annotation counts.
    fn other_application(&self) -> Option<String> {
        let live = self.compared.resource.live_object();
        live["metadata"]["annotations"].get(TRACKING_ID)?;
        self.app.tracking.other_application(live)
    }

    /// A field that the cluster has is known to it, whatever the schema here says. One that a rule hides is no cause.
    fn add_unknown_fields(&self, cases: &mut Cases) -> Vec<Route> {
        let resource = &*self.compared.resource;
        let kind = self.surroundings.kind_after_sync(resource);
        let mut routes = Vec::new();
        for path in unknown_fields::find(&resource.target, &kind) {
            let route = Route::stable(&resource.target, &path);
            let change = Change { route, old: None, new: resource.target.at(&path).cloned(), is_order: false };
            if change.route.find(resource.live_object()).is_some() || !self.compared.hiding(&change).is_empty() {
                continue;
            }
            let mut facts = self.facts(&change.route);
            facts.note(Sign::UnknownField, true);
            let Some(found) = table::look_up(&facts) else { continue };
            cases.add(found, facts, &change, None).clues.extend(unknown_fields::suggestion(
                &resource.target,
                &kind,
                &path,
            ));
            routes.push(change.route);
        }
        routes
    }

    fn add_differences(&self, unknown: &[Route], cases: &mut Cases) {
        let Some(verdict) = &self.compared.verdict else { return };
        let mut describer = Describer::new(self.compared);
        let is_another_apps = self.other_application().is_some();
        let mut gathered = Vec::new();
        for (index, difference) in verdict.differences.iter().enumerate().take(LISTED_DIFFERENCES) {
            let change = &difference.change;
            if difference.visibility == Visibility::Hidden {
                continue;
            }
            if unknown.iter().any(|route| change.route.0.starts_with(&route.0)) {
                cases.0[0].differences.push(index);
                continue;
            }
            let mut facts = self.facts(&change.route);
            self.history.tell(change, self.nature(change, &mut describer), &mut facts);
            facts.note(Sign::MadeByRule, difference.visibility == Visibility::MadeByRules);
            facts.note(Sign::OtherApplication, is_another_apps);
            gathered.push((index, change, table::look_up(&facts), facts));
        }
        // A controller that is known to write one field of an atomic list owns all of it, Git's changes too.
        let of_known_fields = gathered.iter().filter_map(|(_, _, found, _)| found.as_ref());
        let known_writers = Vec::from_iter(
            of_known_fields.filter(|found| found.entry.names_fields()).filter_map(|found| found.writer.clone()),
        );
        let has_git_moved = gathered
            .iter()
            .any(|(_, _, found, _)| found.as_ref().is_some_and(|found| found.entry.cause == Cause::GitAhead));
        for (index, change, mut found, mut facts) in gathered {
            if has_git_moved && facts.has(Sign::NeverSent) {
                facts.note(Sign::BesideGitChange, true);
                found = table::look_up(&facts);
            }
            if facts.has(Sign::WholeList) && known_writers.iter().any(|known| facts.writers.contains(&known.as_str())) {
                facts.note(Sign::ListExplained, true);
                found = table::look_up(&facts);
            }
            if let Some(found) = found {
                cases.add(found, facts, change, Some(index));
            }
        }
    }

    /// Not all that reads as a respelling is one. An empty value that only live has is a default, and in a field that
    /// takes any text, `60s` and `1m` are two values.
    fn nature(&self, change: &Change, describer: &mut Describer<'_>) -> Nature {
        let nature = describer.nature(change);
        if nature != Nature::Respelling || change.old.is_none() {
            return nature;
        }
        let resource = &self.compared.resource;
        let kind = &resource.kind.schema;
        if change.route.find(&resource.target).is_none() {
            return if kind.origin == Origin::Inferred { Nature::LikelyDefault } else { Nature::Default };
        }
        let field_type = kind.root.at(&change.route.walk(resource.live_object()));
        let is_text = kind.is_built_in() && matches!(field_type, Type::Scalar(Scalar::String));
        if is_text && change.new.is_some() { Nature::Change } else { nature }
    }

    fn add_whole_resource(&self, cases: &mut Cases) {
        let route = Route::default();
        let mut facts = self.facts(&route);
        if self.compared.resource.role == ResourceRole::Missing {
            facts.note(Sign::Missing, true);
        } else {
            facts.note(Sign::Extraneous, true);
            self.history.tell_maker(&mut facts);
            let has_annotation = self.compared.resource.live_object()["metadata"]["annotations"]
                .entries()
                .iter()
                .any(|(key, _)| self.app.tracking.method.is_own_key(key));
            facts.note(Sign::UnlikeSiblings, self.surroundings.has_last_applied && !has_annotation);
        }
        if let Some(found) = table::look_up(&facts) {
            cases.of(found);
        }
    }

    /// Adds what is at stake, and what to paste for a better answer.
    fn add_remarks(&self, case: &mut Case) {
        let resource = &*self.compared.resource;
        if resource.role == ResourceRole::Extraneous
            && let Some(loss) = data_loss::of_deleting(resource)
        {
            case.warnings.push(format!("Pruning it loses data. {loss}"));
        }
        if case.entry.cause == Cause::OtherDeployer
            && case.writer.is_none()
            && let Some(other) = self.other_application()
        {
            case.clues.push(format!("That Application is {}.", code(other)));
        }
        if case.entry.cause == Cause::Unknown && resource.live.is_some() && !self.history.has_records() {
            case.clues.push(format!("Live has no managedFields, which would show the writer. {GET_MANAGED_FIELDS}"));
        }
    }
}
