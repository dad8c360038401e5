//! What Argo CD adds to Git's manifests, and how it knows its own resources in the cluster.

use std::{collections::BTreeSet, rc::Rc};

use driftlens_kube::schema::defined_kind;
use driftlens_manifest::Value;

use super::{
    pairing::Pair,
    settings::{Application, Installation, Settings},
};
use crate::{
    release::{Behaviour, Release},
    support::identity::Identity,
};

const TRACKING_ID: &str = "argocd.argoproj.io/tracking-id";
const INSTALLATION_ID: &str = "argocd.argoproj.io/installation-id";
const DEFAULT_LABEL: &str = "app.kubernetes.io/instance";
const LONGEST_LABEL: usize = 63;

/// How an installation marks its resources.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct TrackingMethod {
    by_annotation: bool,
    by_label: bool,
    label: Rc<str>,
    release: Release,
}

/// The tracking of one app.
pub(crate) struct Tracking {
    pub(crate) method: TrackingMethod,
    installation: Rc<Installation>,
    application: Rc<Application>,
    /// The apps that the live copies of Git's resources say they belong to.
    seen_applications: BTreeSet<String>,
}

/// Whose a live resource is that Git does not have.
#[derive(PartialEq, Eq)]
pub(super) enum Owner {
    ThisApp,
    Other,
    /// It belongs to the app with this name, which may or may not be this one.
    Unclear(String),
}

/// The parts of a tracking annotation: `APP:GROUP/KIND:NAMESPACE/NAME`.
fn parse_id(object: &Value) -> Option<(&str, Identity)> {
    let mut parts = object["metadata"]["annotations"][TRACKING_ID].as_str()?.splitn(3, ':');
    let application = parts.next()?;
    let (group, kind) = parts.next()?.split_once('/')?;
    let (namespace, name) = parts.next()?.split_once('/')?;
    Some((
        application,
        Identity { group: group.into(), kind: kind.into(), namespace: namespace.into(), name: name.into() },
    ))
}

impl TrackingMethod {
    pub(crate) fn of(installation: &Installation) -> Self {
        let setting = |key| installation.setting(key).filter(|text| !text.is_empty());
        let release = installation.release;
        let (by_annotation, by_label) = match setting("application.resourceTrackingMethod").as_deref() {
            Some("annotation") => (true, false),
            Some("annotation+label") => (true, true),
            Some("label") => (false, true),
            _ if release.has(Behaviour::TrackingByAnnotation) => (true, false),
            _ => (false, true),
        };
        let label = setting("application.instanceLabelKey").unwrap_or(DEFAULT_LABEL.into());
        Self { by_annotation, by_label, label, release }
    }

    /// Whether a key of `annotations` or `labels` is one that Argo CD sets.
    pub(crate) fn is_own_key(&self, key: &str) -> bool {
        key == TRACKING_ID || key == INSTALLATION_ID || (self.by_label && key == &*self.label)
    }

    /// The app that an object is marked with. One outside Argo CD's namespace is `NAMESPACE_NAME`.
    fn instance_in<'a>(&self, object: &'a Value) -> Option<&'a str> {
        if self.by_annotation {
            parse_id(object).map(|(application, _)| application)
        } else {
            object["metadata"]["labels"][&*self.label].as_str()
        }
    }

    /// The name of the Application that an object is marked with.
    pub(crate) fn application_name<'a>(&self, object: &'a Value) -> Option<&'a str> {
        self.instance_in(object)?.rsplit('_').next()
    }

    /// Live as Argo CD compares it. An object from the days of tracking by label counts as annotated and unlabelled.
    pub(crate) fn migrated(&self, live: &Value, target: &Value) -> Value {
        let has_label = |object: &Value| !object["metadata"]["labels"][&*self.label].text().is_empty();
        let mut live = live.clone();
        let is_spared = defined_kind(&live).is_some() && self.release.has(Behaviour::DefinitionsKeepTheirLabel);
        if !self.by_annotation || !has_label(&live) || is_spared {
            return live;
        }
        if live["metadata"]["annotations"][TRACKING_ID].text().is_empty()
            || !self.release.has(Behaviour::StaleTrackingIdCompared)
        {
            live = live
                .with(&["metadata", "annotations", TRACKING_ID], target["metadata"]["annotations"][TRACKING_ID].text());
        }
        if !has_label(target) {
            live = live.without(&["metadata", "labels", &self.label]);
            if live["metadata"]["labels"].entries().is_empty() {
                live = live.without(&["metadata", "labels"]);
            }
        }
        live
    }
}

impl Tracking {
    pub(super) fn new(settings: &Settings, pairs: &[Pair]) -> Self {
        let method = TrackingMethod::of(&settings.installation);
        let also_in_git = pairs.iter().filter(|pair| pair.desired.is_some()).filter_map(|pair| pair.live.as_ref());
        let seen_applications =
            also_in_git.filter_map(|live| method.instance_in(&live.object)).map(str::to_owned).collect();
        Self {
            method,
            installation: settings.installation.clone(),
            application: settings.application.clone(),
            seen_applications,
        }
    }

    /// What the app's resources are marked with. Whether it is outside Argo CD's namespace shows only in live.
    fn instance(&self, live: &Value) -> Option<String> {
        let name = self.application.name()?;
        let qualified = format!("{}_{name}", self.application.metadata()["namespace"].text());
        Some(if self.method.instance_in(live) == Some(&qualified) { qualified } else { name.into() })
    }

    /// Git's manifest as Argo CD compares and applies it: in its namespace, and marked as the app's.
    pub(super) fn target(&self, desired: &Value, identity: &Identity, live: &Value) -> Value {
        let mut target = if identity.namespace.is_empty() {
            desired.without(&["metadata", "namespace"])
        } else {
            desired.with(&["metadata", "namespace"], identity.namespace.as_str())
        };
        // CRDs are not tracked, so that removing an app never removes its users' resources.
        if defined_kind(desired).is_some() {
            return target;
        }
        if self.method.by_annotation {
            // What Git says there is overwritten.
            if let Some(id) = self.tracking_id(desired, identity, live) {
                target = target.with(&["metadata", "annotations", TRACKING_ID], id);
            }
            if self.method.release.has(Behaviour::InstallationId) {
                target = match self.installation_id(live) {
                    Some(id) => target.with(&["metadata", "annotations", INSTALLATION_ID], id),
                    None => target.without(&["metadata", "annotations", INSTALLATION_ID]),
                };
            }
        }
        if self.method.by_label
            && let Some(label) = self.label(live)
        {
            target = target.with(&["metadata", "labels", &self.method.label], label);
        }
        target
    }

    fn tracking_id(&self, desired: &Value, identity: &Identity, live: &Value) -> Option<Value> {
        let Some(instance) = self.instance(live) else {
            return live["metadata"]["annotations"].get(TRACKING_ID).cloned();
        };
        // A cluster-scoped resource's id holds a namespace too.
        let in_git = desired["metadata"]["namespace"].text();
        let keeps_gits = !in_git.is_empty() && !self.method.release.has(Behaviour::ClusterScopedIdsUseDestination);
        let namespace = match (identity.namespace.as_str(), self.application.destination_namespace()) {
            ("", _) if keeps_gits => in_git.into(),
            ("", Some(destination)) => destination.into(),
            ("", None) => parse_id(live).map(|(_, id)| id.namespace).unwrap_or_default(),
            (own, _) => own.into(),
        };
        Some(format!("{instance}:{}/{}:{namespace}/{}", identity.group, identity.kind, identity.name).into())
    }

    /// Where the settings leave it open, the one in live is taken to be right.
    fn installation_id(&self, live: &Value) -> Option<Value> {
        match self.installation.setting("installationID") {
            Some(id) if id.is_empty() => None,
            Some(id) => Some(Value::String(id)),
            None if self.installation.is_config_map_whole => None,
            None => live["metadata"]["annotations"].get(INSTALLATION_ID).cloned(),
        }
    }

    /// The app that a live object is marked with, unless the mark is that of another Argo CD.
    fn marked_instance<'a>(&self, live: &'a Value) -> Option<&'a str> {
        let own_id = self.installation_id(live).unwrap_or_default();
        let is_read = self.method.by_annotation && self.method.release.has(Behaviour::InstallationId);
        if is_read && live["metadata"]["annotations"][INSTALLATION_ID].text() != own_id.text() {
            return None;
        }
        self.method.instance_in(live)
    }

    /// The other app of this Argo CD that a live object is marked with, as `NAME` or `NAMESPACE/NAME`.
    pub(crate) fn other_application(&self, live: &Value) -> Option<String> {
        let marked = self.marked_instance(live).filter(|marked| !marked.is_empty())?;
        let is_own =
            self.instance(live)? == marked || (!self.method.by_annotation && self.label(live)?.text() == marked);
        if is_own { None } else { Some(marked.replace('_', "/")) }
    }

    fn label(&self, live: &Value) -> Option<Value> {
        match self.instance(live) {
            Some(name) => {
                Some(name[..name.floor_char_boundary(LONGEST_LABEL)].trim_end_matches(['-', '_', '.']).into())
            }
            None => live["metadata"]["labels"].get(&self.method.label).cloned(),
        }
    }

    pub(crate) fn is_own(&self, live: &Value, identity: &Identity) -> bool {
        self.owner(live, identity) == Owner::ThisApp
    }

    /// An Application with no name is taken to be the one that Git's own resources are tracked by.
    pub(super) fn owner(&self, live: &Value, identity: &Identity) -> Owner {
        let Some(marked) = self.marked_instance(live) else { return Owner::Other };
        // An annotation that an operator copied names another resource.
        let names_itself = parse_id(live).is_some_and(|(_, id)| id == *identity || id.in_namespace("") == *identity);
        if (self.method.by_annotation && !names_itself) || !live["metadata"]["ownerReferences"].items().is_empty() {
            return Owner::Other;
        }
        if let Some(own) = self.instance(live) {
            return if own == marked { Owner::ThisApp } else { Owner::Other };
        }
        match (self.seen_applications.len(), self.seen_applications.contains(marked)) {
            (1, true) => Owner::ThisApp,
            (1.., false) => Owner::Other,
            _ => Owner::Unclear(marked.into()),
        }
    }
}
