//! What Argo CD adds to Git's manifests, and how it knows its own resources in the cluster.

use driftlens_kube::schema::defined_kind;
use driftlens_manifest::Value;

use crate::{
    resource::{Identity, TRACKING_ID},
    rules::Settings,
};

const INSTALLATION_ID: &str = "argocd.argoproj.io/installation-id";
const DEFAULT_LABEL: &str = "app.kubernetes.io/instance";
const LONGEST_LABEL: usize = 63;

pub(crate) struct Tracking<'a> {
    settings: &'a Settings,
    by_annotation: bool,
    by_label: bool,
    label: String,
}

/// The parts of a tracking annotation: `APP:GROUP/KIND:NAMESPACE/NAME`.
fn parse_id(object: &Value) -> Option<(&str, Identity)> {
    let mut parts = object["metadata"]["annotations"][TRACKING_ID].as_str()?.splitn(3, ':');
    let (application, (group, kind), (namespace, name)) =
        (parts.next()?, parts.next()?.split_once('/')?, parts.next()?.split_once('/')?);
    Some((
        application,
        Identity { group: group.into(), kind: kind.into(), namespace: namespace.into(), name: name.into() },
    ))
}

impl<'a> Tracking<'a> {
    pub(crate) fn new(settings: &'a Settings) -> Self {
        let method = settings.setting("application.resourceTrackingMethod").unwrap_or_default();
        let label = settings
            .setting("application.instanceLabelKey")
            .filter(|key| !key.is_empty())
            .unwrap_or_else(|| DEFAULT_LABEL.into());
        Self { settings, by_annotation: method != "label", by_label: method.ends_with("label"), label }
    }

    /// Whether a key of `annotations` or `labels` is one that Argo CD sets.
    pub(crate) fn is_own_key(&self, key: &str) -> bool {
        key == TRACKING_ID || key == INSTALLATION_ID || (self.by_label && key == self.label)
    }

    /// An app outside Argo CD's namespace is `NAMESPACE_NAME`. Which namespace is Argo CD's shows only in live.
    fn instance(&self, live: &Value) -> Option<String> {
        let application = &self.settings.application;
        let (name, namespace) = (application.name()?, application.metadata()["namespace"].text());
        let (qualified, in_live) = (format!("{namespace}_{name}"), self.application_of(live));
        Some(if in_live == Some(&qualified) { qualified } else { name.into() })
    }

    fn application_of<'b>(&self, live: &'b Value) -> Option<&'b str> {
        if self.by_annotation {
            parse_id(live).map(|(application, _)| application)
        } else {
            live["metadata"]["labels"][&self.label].as_str()
        }
    }

    /// Git's manifest as Argo CD compares and applies it: in its namespace, and marked as the app's.
    pub(crate) fn target(&self, desired: &Value, identity: &Identity, live: &Value) -> Value {
        let namespace = ["metadata", "namespace"];
        let mut target = if identity.namespace.is_empty() {
            desired.without(&namespace)
        } else {
            desired.with(&namespace, identity.namespace.as_str())
        };
        // CRDs are not tracked, so that removing an app never removes its users' resources.
        if defined_kind(desired).is_some() {
            return target;
        }
        let (instance, of_live) = (self.instance(live), &live["metadata"]);
        let mut set = |map: &str, key: &str, value: Option<Value>| {
            if let Some(value) = value.filter(|_| map == "labels" || desired["metadata"][map].get(key).is_none()) {
                target = target.with(&["metadata", map, key], value);
            }
        };
        if self.by_annotation {
            // A cluster-scoped resource's id holds the destination namespace.
            let fallback = self
                .settings
                .application
                .destination_namespace()
                .map(str::to_owned)
                .or_else(|| parse_id(live).map(|(_, id)| id.namespace));
            let namespace =
                Some(identity.namespace.clone()).filter(|own| !own.is_empty()).or(fallback).unwrap_or_default();
            let id = instance.as_ref().map(|instance| {
                format!("{instance}:{}/{}:{namespace}/{}", identity.group, identity.kind, identity.name).into()
            });
            set("annotations", TRACKING_ID, id.or_else(|| of_live["annotations"].get(TRACKING_ID).cloned()));
            let installation = match &self.settings.config_map {
                Some(_) => self.settings.setting("installationID").filter(|id| !id.is_empty()).map(Value::from),
                None => of_live["annotations"].get(INSTALLATION_ID).cloned(),
            };
            set("annotations", INSTALLATION_ID, installation);
        }
        if self.by_label {
            let short = instance
                .map(|name| name[..name.floor_char_boundary(LONGEST_LABEL)].trim_end_matches(['-', '_', '.']).into());
            set("labels", &self.label, short.or_else(|| of_live["labels"].get(&self.label).cloned()));
        }
        target
    }

    /// Live as Argo CD compares it. An object from the days of tracking by label counts as annotated and unlabelled.
    pub(crate) fn live(&self, live: &Value, target: &Value) -> Value {
        let label = ["metadata", "labels", self.label.as_str()];
        if !self.by_annotation
            || live["metadata"]["labels"][&self.label].text().is_empty()
            || defined_kind(live).is_some()
        {
            return live.clone();
        }
        let mut live = live.clone();
        if live["metadata"]["annotations"][TRACKING_ID].text().is_empty() {
            live = live
                .with(&["metadata", "annotations", TRACKING_ID], target["metadata"]["annotations"][TRACKING_ID].text());
        }
        if target["metadata"]["labels"][&self.label].text().is_empty() {
            live = live.without(&label);
            live = if live["metadata"]["labels"].entries().is_empty() { live.without(&label[..2]) } else { live };
        }
        live
    }

    /// Whether a live object that Git does not have is the app's to prune. A copied annotation does not make it so.
    pub(crate) fn owns(&self, live: &Value, identity: &Identity) -> bool {
        let names_itself = |(_, id): (&str, Identity)| {
            identity
                == &Identity {
                    namespace: if identity.namespace.is_empty() { String::new() } else { id.namespace.clone() },
                    ..id
                }
        };
        self.application_of(live).is_some_and(|application| self.instance(live).is_none_or(|own| own == application))
            && (!self.by_annotation || parse_id(live).is_some_and(names_itself))
            && live["metadata"]["ownerReferences"].items().is_empty()
    }
}
