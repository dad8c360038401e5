//! The fields in which an unnoticed change matters.

use driftlens_manifest::{Path, Step, Value};

use crate::{resource::Identity, route::item_name, words::list};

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
    /// The list item that it belongs to or is, such as a container.
    owner: Option<String>,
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

/// The innermost list item above a field.
fn owner(document: &Value, path: &[Step]) -> Option<String> {
    path.iter().enumerate().rev().find_map(|(depth, step)| match step {
        Step::Index(index) => Some(item_name(document.at(&path[..depth])?.items(), *index)),
        Step::Key(_) => None,
    })
}

/// How many fields are listed for one hidden node.
const MOST_FIELDS: usize = 200;

/// The sensitive fields at, below or around a node.
pub(crate) fn within(resource: &Identity, document: &Value, path: &Path) -> Vec<Field> {
    let field = |topic, start: &[Step], path: &Path| Field {
        topic,
        path: path.clone(),
        owner: owner(document, start),
        is_part: start.len() < path.len(),
    };
    let around = (1..path.len())
        .rev()
        .find_map(|depth| Some((topic_at(resource, &path[..depth]).filter(|topic| **topic != TOPICS[0])?, depth)));
    if let Some((topic, depth)) = around {
        return vec![field(topic, &path[..depth], path)];
    }
    let (mut fields, mut pending) = (Vec::new(), Vec::from_iter(document.at(path).map(|value| (path.clone(), value))));
    while let Some((path, value)) = pending.pop().filter(|_| fields.len() < MOST_FIELDS) {
        let topic = topic_at(resource, &path);
        fields.extend(topic.map(|topic| field(topic, &path, &path)));
        if topic.is_none_or(|topic| *topic == TOPICS[0])
            && !path.iter().filter_map(Step::key).any(|key| OPAQUE.contains(&key))
        {
            let members: Vec<_> = value.members().map(|(step, member)| (path.join(step), member)).collect();
            pending.extend(members.into_iter().rev());
        }
    }
    fields
}

/// Such as "the image of `app` and `sidecar`, and the service account".
pub(crate) fn summary<'a>(fields: impl Iterator<Item = &'a Field>) -> Option<String> {
    summary_of(&Vec::from_iter(fields))
}

fn summary_of(fields: &[&Field]) -> Option<String> {
    let phrase = |topic: &Topic| {
        fields.iter().find(|field| field.topic == topic)?;
        let of_topic: Vec<_> = fields.iter().filter(|field| field.topic == topic).collect();
        let part = if of_topic.iter().all(|field| field.is_part) { "part of " } else { "" };
        let mut owners = Vec::new();
        for owner in of_topic.iter().map(|field| field.owner.as_deref().unwrap_or("the pod")) {
            owners.extend((!owners.contains(&owner)).then_some(owner));
        }
        let owners = if of_topic.iter().all(|field| field.owner.is_none()) {
            String::new()
        } else {
            format!(" of {}", list(owners))
        };
        Some(format!("{part}the {}{owners}", topic.noun))
    };
    let phrases: Vec<_> = TOPICS.iter().filter_map(phrase).collect();
    let (last, others) = phrases.split_last()?;
    Some(if others.is_empty() { last.clone() } else { format!("{}, and {last}", others.join(", ")) })
}
