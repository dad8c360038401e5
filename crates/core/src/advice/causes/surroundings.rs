//! What the rest of an app says about each of its resources. It is gathered in one pass.

use std::rc::Rc;

use driftlens_kube::{
    LAST_APPLIED,
    schema::{Catalog, Kind, defined_kind},
    server::fold_string_data,
};
use driftlens_manifest::Value;
use rustc_hash::FxHashMap;

use super::{facts::has_helm_labels, looks};
use crate::{
    read::{App, AppResource, Manifest},
    support::identity::Identity,
};

/// Fields of a `spec` that name another resource, each with the kind that is meant where the field gives none.
const REFERENCES: [(&[&str], &str); 6] = [
    (&["scaleTargetRef"], "Deployment"),
    (&["targetRef"], "Deployment"),
    (&["workloadRef"], "Deployment"),
    (&["target"], "Secret"),
    (&["secretName"], "Secret"),
    (&["strategy", "canary", "trafficRouting", "istio", "virtualService"], "VirtualService"),
];

/// Kinds that write the Secret of their own name.
const SECRET_MAKERS: [&str; 2] = ["ExternalSecret", "SealedSecret"];

#[derive(Default)]
pub(crate) struct Surroundings {
    /// For a resource without its group, those that point at it.
    pointing_at: FxHashMap<Identity, Vec<Identity>>,
    /// For a resource without its namespace, how many there are.
    namesakes: FxHashMap<Identity, usize>,
    /// By group and kind, the definition that counts once the app is synced.
    definitions: FxHashMap<(String, String), Rc<Manifest>>,
    defined_in_git: Catalog,
    pub(super) has_random_secret: bool,
    /// Whether some resource that Git has was applied client-side.
    pub(super) has_last_applied: bool,
    /// Whether the Application's source is a chart.
    pub(super) is_chart: bool,
    /// Whether the Application's status says that the revision on hand was synced with success.
    pub(super) is_revision_synced: bool,
    /// Whether it says that the last sync was of another revision.
    pub(super) is_revision_new: bool,
}

impl Surroundings {
    pub(crate) fn of(app: &App) -> Self {
        let application = &app.settings.application;
        let spec = application.spec();
        let mut sources = spec["sources"].items().iter().chain([&spec["source"]]);
        let document = application.spec.as_ref().and_then(|spec| spec.parent());
        let mut all = Self {
            is_chart: sources.any(|source| source.get("chart").or(source.get("helm")).is_some()),
            is_revision_synced: document.as_ref().is_some_and(|document| is_revision_synced(document.value())),
            is_revision_new: document.is_some_and(|document| is_revision_new(&document.value()["status"])),
            ..Self::default()
        };
        for resource in &app.resources {
            *all.namesakes.entry(resource.identity.in_namespace("")).or_default() += 1;
            for target in targets(resource) {
                all.pointing_at.entry(target).or_default().push(resource.identity.clone());
            }
            all.has_random_secret |= is_random_secret(resource, all.is_chart);
            all.has_last_applied |= resource.desired.is_some()
                && resource.live_object()["metadata"]["annotations"].get(LAST_APPLIED).is_some();
            all.defined_in_git.add(resource.desired_object());
        }
        let inputs = &app.inputs;
        for manifest in [&inputs.desired, &inputs.crds, &inputs.live].into_iter().flat_map(|input| &input.manifests) {
            if let Some((group, kind)) = defined_kind(&manifest.object) {
                all.definitions.entry((group.into(), kind.into())).or_insert_with(|| manifest.clone());
            }
        }
        all
    }

    pub(super) fn pointing_at(&self, resource: &Identity) -> &[Identity] {
        let target = Identity { group: String::new(), ..resource.clone() };
        // With no Application, a neighbour that only Git has may have no namespace.
        let found = self.pointing_at.get(&target).or_else(|| self.pointing_at.get(&target.in_namespace("")));
        found.map_or(&[], Vec::as_slice)
    }

    /// Whether another resource has the same group, kind and name.
    pub(crate) fn has_namesake(&self, resource: &Identity) -> bool {
        self.namesakes.get(&resource.in_namespace("")).is_some_and(|count| *count > 1)
    }

    pub(crate) fn definition(&self, resource: &Identity) -> Option<&Rc<Manifest>> {
        self.definitions.get(&(resource.group.clone(), resource.kind.clone()))
    }

    /// A resource's kind once the definitions in Git are applied.
    pub(crate) fn kind_after_sync(&self, resource: &AppResource) -> Kind {
        self.defined_in_git.find(&resource.target).unwrap_or_else(|| resource.kind.schema.clone())
    }
}

fn targets(resource: &AppResource) -> Vec<Identity> {
    let object = if resource.live.is_some() { resource.live_object() } else { &resource.target };
    let own = &resource.identity;
    let target = |kind: &str, name: &str| Identity {
        group: String::new(),
        kind: kind.into(),
        namespace: own.namespace.clone(),
        name: name.into(),
    };
    let mut targets = Vec::new();
    for (keys, usual_kind) in REFERENCES {
        let reference = keys.iter().fold(&object["spec"], |value, key| &value[*key]);
        if let Some(name) = reference.as_str().or(reference["name"].as_str()) {
            targets.push(target(reference["kind"].as_str().unwrap_or(usual_kind), name));
        }
    }
    if targets.is_empty() && SECRET_MAKERS.contains(&own.kind.as_str()) {
        targets.push(target("Secret", &own.name));
    }
    targets
}

fn is_random_secret(resource: &AppResource, is_chart: bool) -> bool {
    if !resource.identity.is_secret() || !(is_chart || has_helm_labels(&resource.target)) {
        return false;
    }
    let live = &resource.live_object()["data"];
    let in_git = fold_string_data(&resource.target);
    in_git["data"].entries().iter().any(|(key, new)| {
        let old = &live[&**key];
        old != new && (looks::are_random(old, new) || looks::are_masked(old, new))
    })
}

/// A sync of chosen resources, or from another source, says nothing about the rest.
fn is_revision_synced(application: &Value) -> bool {
    let status = &application["status"];
    let operation = &status["operationState"];
    let result = &operation["syncResult"];
    let is_same = |revision: &str, source: &str| {
        !result[revision].is_null()
            && result[revision] == status["sync"][revision]
            && result[source] == application["spec"][source]
    };
    operation["phase"].text() == "Succeeded"
        && !operation["operation"]["sync"]["resources"].has_members()
        && (is_same("revision", "source") || is_same("revisions", "sources"))
}

fn is_revision_new(status: &Value) -> bool {
    let [synced, on_hand] = [&status["operationState"]["syncResult"], &status["sync"]];
    let differs = |key: &str| !synced[key].is_null() && !on_hand[key].is_null() && synced[key] != on_hand[key];
    differs("revision") || differs("revisions")
}
