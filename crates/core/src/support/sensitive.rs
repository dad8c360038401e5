//! The fields in which an unnoticed change matters.

use driftlens_manifest::{Path, Step, Value};
use rustc_hash::FxHashSet;

use super::{identity::Identity, route::item_name, words::list_with};

/// One sort of such field.
#[derive(Debug)]
pub(crate) struct Topic {
    pub(crate) name: &'static str,
    /// What one such field is called in a sentence.
    noun: &'static str,
    /// Whether it decides what runs, or with what rights.
    pub(crate) is_critical: bool,
    keys: &'static [&'static str],
    scope: Scope,
}

impl PartialEq for Topic {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Topic {
    pub(crate) fn is_whole_spec(&self) -> bool {
        *self == TOPICS[0]
    }
}

#[derive(Debug)]
enum Scope {
    Anywhere,
    /// At the top of these kinds, or of any kind if none is listed.
    Top(&'static [&'static str]),
    /// Directly in the `spec` of these kinds.
    Spec(&'static [&'static str]),
}

const fn topic(
    name: &'static str,
    noun: &'static str,
    is_critical: bool,
    keys: &'static [&'static str],
    scope: Scope,
) -> Topic {
    Topic { name, noun, is_critical, keys, scope }
}

const ROUTING: &[&str] =
    &["Service", "Ingress", "Route", "VirtualService", "HTTPRoute", "GRPCRoute", "Gateway", "NetworkPolicy"];
const WEBHOOKS: &[&str] = &["MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"];

/// The most serious first.
#[rustfmt::skip]
pub(crate) const TOPICS: [Topic; 18] = [
    topic("Whole spec", "whole `spec`", true, &["spec"], Scope::Top(&[])),
    topic("Images", "image", true, &["image"], Scope::Anywhere),
    topic("Commands", "command", true, &["command", "args"], Scope::Anywhere),
    topic("Security context", "security context", true, &["securityContext", "hostNetwork", "hostPID", "hostIPC"], Scope::Anywhere),
    topic("Service account", "service account", true, &["serviceAccountName", "serviceAccount", "automountServiceAccountToken"], Scope::Anywhere),
    topic("RBAC rules", "RBAC rules", true, &["rules", "aggregationRule"], Scope::Top(&["Role", "ClusterRole"])),
    topic("Role bindings", "binding of the role", true, &["subjects", "roleRef"], Scope::Top(&["RoleBinding", "ClusterRoleBinding"])),
    topic("Environment", "environment", false, &["env", "envFrom"], Scope::Anywhere),
    topic("Volumes", "volumes", false, &["volumes", "volumeMounts", "volumeClaimTemplates"], Scope::Anywhere),
    topic("Data", "data", false, &["data", "binaryData"], Scope::Top(&["Secret", "ConfigMap"])),
    topic("Admission", "webhook settings", false, &["webhooks"], Scope::Top(WEBHOOKS)),
    topic("Traffic", "routing", false, &["selector", "type", "ports", "externalIPs", "host", "hosts", "hostnames", "to", "tls", "rules", "http", "tcp", "listeners", "ingress", "egress", "podSelector"], Scope::Spec(ROUTING)),
    topic("Operator versions", "operator's source or version", false, &["channel", "source", "startingCSV", "installPlanApproval"], Scope::Spec(&["Subscription"])),
    topic("Components", "management state", false, &["managementState"], Scope::Anywhere),
    topic("Resources", "requests and limits", false, &["resources"], Scope::Anywhere),
    topic("Scale", "replica count", false, &["replicas", "minReplicas", "maxReplicas"], Scope::Anywhere),
    topic("Scheduling", "scheduling", false, &["nodeSelector", "nodeName", "affinity", "tolerations", "schedule", "suspend", "paused"], Scope::Anywhere),
    topic("Pull secrets", "pull secrets", false, &["imagePullSecrets"], Scope::Anywhere),
];

/// Where a key named `image` is no image: in status, bookkeeping, free-form maps and schemas.
const OPAQUE: [&str; 7] = ["status", "metadata", "data", "openAPIV3Schema", "matchLabels", "selector", "rules"];

/// A sensitive field, or the part of one that is hidden.
#[derive(Debug)]
pub(crate) struct Field {
    pub(crate) topic: &'static Topic,
    pub(crate) path: Path,
    /// The innermost list item that it belongs to, such as a container: that list, and the item's index.
    owner: Option<(Value, usize)>,
    /// Whether only something inside the field is hidden.
    is_part: bool,
}

fn topic_at(resource: &Identity, path: &[Step]) -> Option<&'static Topic> {
    let (last, above) = path.split_last()?;
    let key = last.key()?;
    let is_kind = |kinds: &[&str]| kinds.is_empty() || kinds.contains(&resource.kind.as_str());
    TOPICS.iter().find(|topic| {
        topic.keys.contains(&key)
            && match topic.scope {
                Scope::Anywhere => !above.iter().filter_map(Step::key).any(|key| OPAQUE.contains(&key)),
                Scope::Top(kinds) => above.is_empty() && is_kind(kinds),
                Scope::Spec(kinds) => above.len() == 1 && above[0].key() == Some("spec") && is_kind(kinds),
            }
    })
}

impl Field {
    /// The part at `hidden` of the field that ends after `depth` of its steps.
    fn new(topic: &'static Topic, document: &Value, hidden: &Path, depth: usize) -> Self {
        let owner = (0..depth).rev().find_map(|at| match hidden[at] {
            Step::Index(index) => Some((document.at(&hidden[..at])?.clone(), index)),
            Step::Key(_) => None,
        });
        Self { topic, path: hidden.clone(), owner, is_part: depth < hidden.len() }
    }
}

/// The sensitive fields at, below or around a node.
pub(crate) fn within(resource: &Identity, document: &Value, path: &Path) -> Vec<Field> {
    for depth in (1..path.len()).rev() {
        if let Some(topic) = topic_at(resource, &path[..depth])
            && !topic.is_whole_spec()
        {
            return vec![Field::new(topic, document, path, depth)];
        }
    }
    let mut fields = Vec::new();
    let mut pending = Vec::from_iter(document.at(path).map(|value| (path.clone(), value)));
    while let Some((path, value)) = pending.pop() {
        let topic = topic_at(resource, &path);
        if let Some(topic) = topic {
            fields.push(Field::new(topic, document, &path, path.len()));
        }
        let is_opaque = path.iter().filter_map(Step::key).any(|key| OPAQUE.contains(&key));
        if topic.is_none_or(Topic::is_whole_spec) && !is_opaque {
            let members = Vec::from_iter(value.members().map(|(step, member)| (path.join(step), member)));
            pending.extend(members.into_iter().rev());
        }
    }
    fields
}

/// Those of [`within`] that decide what runs, or with what rights.
pub(crate) fn critical(resource: &Identity, document: &Value, path: &Path) -> Vec<Field> {
    let mut fields = within(resource, document, path);
    fields.retain(|field| field.topic.is_critical);
    fields
}

/// Such as "the image of `app` and `sidecar`, and the service account".
pub(crate) fn summary<'a>(fields: impl IntoIterator<Item = &'a Field>) -> Option<String> {
    let fields = Vec::from_iter(fields);
    let of_topic = |topic: &Topic| Vec::from_iter(fields.iter().copied().filter(|field| field.topic == topic));
    let phrases = Vec::from_iter(TOPICS.iter().filter_map(|topic| phrase(&of_topic(topic))));
    let (last, others) = phrases.split_last()?;
    Some(if others.is_empty() { last.clone() } else { format!("{}, and {last}", others.join(", ")) })
}

/// Names fields of one topic.
fn phrase(fields: &[&Field]) -> Option<String> {
    let noun = fields.first()?.topic.noun;
    let part = if fields.iter().all(|field| field.is_part) { "part of " } else { "" };
    if fields.iter().all(|field| field.owner.is_none()) {
        return Some(format!("{part}the {noun}"));
    }
    let mut seen = FxHashSet::default();
    let mut owners = Vec::from_iter(fields.iter().map(|field| field.owner.as_ref()));
    owners.retain(|owner| seen.insert(owner.map(|(list, index)| (list.identity(), *index))));
    let owners = list_with(&owners, |owner| owner.map_or("the pod".into(), |(list, index)| item_name(list, *index)));
    Some(format!("{part}the {noun} of {owners}"))
}
