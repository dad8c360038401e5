//! Names the cause of each difference: gathers the facts about it, and looks them up in the table of who writes what.
//!
//! This runs no trial, so it is cheap enough for a keystroke. It costs a pass over each resource that is not Synced.

mod facts;
mod history;
pub(super) mod looks;
mod pattern;
mod surroundings;
pub(super) mod table;
pub(super) mod text;
pub(super) mod unknown_fields;

use driftlens_kube::schema::{Origin, Scalar, Type};
use driftlens_manifest::{Path, Value};
use driftlens_model::{Cause, Diagnosis, Nature, ResourceRole, SyncStatus};

use self::{
    facts::{Facts, Sign},
    history::History,
    table::{Entry, Match},
};
pub(crate) use self::{surroundings::Surroundings, text::SeenField};
use crate::{
    compare::{
        ComparedApp, ComparedResource, Visibility,
        differences::{Change, LISTED_DIFFERENCES},
        explain::Describer,
    },
    read::App,
    support::{
        route::Route,
        words::{code, list_with},
    },
    sync::data_loss,
    unknown::GET_MANAGED_FIELDS,
};

/// One cause in one resource, with all that it explains.
pub(crate) struct Case {
    pub(crate) entry: &'static Entry,
    /// The manager that wrote the fields, if it is not Argo CD.
    pub(crate) writer: Option<String>,
    /// None, where it is about the whole resource.
    pub(crate) fields: Vec<Field>,
    /// The indices of its differences in the verdict.
    pub(crate) differences: Vec<usize>,
    clues: Vec<String>,
    warnings: Vec<String>,
    is_likely: bool,
}

/// A field that a [`Case`] is about.
pub(crate) struct Field {
    pub(crate) change: Change,
    /// The list items there that live has and Git lacks.
    pub(crate) added: Vec<Route>,
    /// The field that the table's entry names, at or around this one.
    pub(crate) named: Route,
}

impl Case {
    /// Whether the difference comes back after a sync.
    pub(crate) fn recurs(&self) -> bool {
        use Cause::*;
        matches!(
            self.entry.cause,
            Autoscaler | Injected | Admission | AggregatedRole | Default | Respelling | Regenerated
        )
    }

    pub(crate) fn changes(&self) -> impl Iterator<Item = &Change> {
        self.fields.iter().map(|field| &field.change)
    }

    /// Its fields, for a sentence.
    pub(crate) fn field_names(&self) -> String {
        list_with(&self.fields, |field| code(field.change.route.label()))
    }

    /// Without its cures.
    pub(crate) fn describe(&self) -> Diagnosis {
        let sentences = [&[self.entry.sentence(&self.field_names())], &self.clues[..]].concat();
        Diagnosis {
            cause: self.entry.cause,
            explanation: sentences.join(" "),
            fields: self.changes().map(|change| change.route.label()).collect(),
            differences: self.differences.clone(),
            is_likely: self.is_likely && self.entry.cause != Cause::Unknown,
            warning: (!self.warnings.is_empty()).then(|| self.warnings.join(" ")),
            cures: Vec::new(),
        }
    }
}

/// The cases of one resource, while they are gathered.
#[derive(Default)]
struct Cases(Vec<Case>);

impl Cases {
    /// The case for this entry and writer, which is opened if there is none.
    fn of(&mut self, found: Match) -> &mut Case {
        let Match { entry, writer, clues, is_likely, depth: _ } = found;
        let known = self.0.iter().position(|case| case.entry.id == entry.id && case.writer == writer);
        let at = known.unwrap_or_else(|| {
            let warnings = Vec::from_iter(entry.warning.clone());
            let case =
                Case { entry, writer, fields: Vec::new(), differences: Vec::new(), clues, warnings, is_likely: false };
            self.0.push(case);
            self.0.len() - 1
        });
        self.0[at].is_likely |= is_likely;
        &mut self.0[at]
    }

    fn add(&mut self, found: Match, facts: Facts<'_>, change: &Change, difference: Option<usize>) {
        let named = Route(change.route.0[..found.depth].to_vec());
        let change = if found.entry.whole_field {
            let [old, new] = facts.objects.map(|object| named.find(object).cloned());
            Change { route: named.clone(), old, new, is_order: false }
        } else {
            change.clone()
        };
        let case = self.of(found);
        case.differences.extend(difference);
        if case.fields.last().is_none_or(|last| last.change != change) {
            case.fields.push(Field { change, added: facts.added, named });
        }
    }

    /// Those that say the least come last.
    fn finish(mut self) -> Vec<Case> {
        self.0.sort_by_key(|case| (case.entry.cause == Cause::NotAdopted, case.entry.cause == Cause::Unknown));
        self.0
    }
}

/// The causes for which a resource is not Synced. Where its status is Unknown, only an unknown field is certain.
pub(crate) fn diagnose(app: &ComparedApp, index: usize, status: SyncStatus, surroundings: &Surroundings) -> Vec<Case> {
    let compared = &app.resources[index];
    let inquiry = Inquiry { app: &app.app, compared, surroundings, history: History::new(&compared.resource) };
    let mut cases = Cases::default();
    let unknown = inquiry.add_unknown_fields(&mut cases);
    match (status, compared.resource.role) {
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
        facts.note(Sign::BesideRandomSecret, self.surroundings.has_random_secret);
        facts.note(Sign::NoDefinition, resource.kind.schema.origin == Origin::Inferred);
        facts
    }

    /// A label of that name can also be Helm's, or copied, so only the annotation counts.
    fn other_application(&self) -> Option<String> {
        let live = self.compared.resource.live_object();
        live["metadata"]["annotations"].get("argocd.argoproj.io/tracking-id")?;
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
            cases.add(found, facts, &change, None);
            if let Some((case, meant)) = cases.0.first_mut().zip(unknown_fields::meant(&resource.target, &kind, &path))
            {
                case.clues.push(suggestion(&resource.target, &path, &meant));
            }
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
        for (index, change, mut found, mut facts) in gathered {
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

fn suggestion(manifest: &Value, unknown: &Path, meant: &Path) -> String {
    let key = code(unknown.last().and_then(|step| step.key()).unwrap_or_default());
    format!("{key} is probably meant to be {}.", code(Route::stable(manifest, meant).label()))
}
