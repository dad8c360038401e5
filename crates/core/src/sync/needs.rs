//! What a resource needs of the others, and what it makes.

use driftlens_manifest::{Node, Value};

use crate::read::AppResource;

/// A field that names another resource: the keys that it ends in, and that resource's kind. With no kind here, a
/// `kind` beside the field gives it, or else the default after the `?`.
const REFERENCES: [(&[&str], &str); 18] = [
    (&["serviceAccountName"], "ServiceAccount"),
    (&["configMapRef", "name"], "ConfigMap"),
    (&["configMapKeyRef", "name"], "ConfigMap"),
    (&["configMap", "name"], "ConfigMap"),
    (&["secretRef", "name"], "Secret"),
    (&["secretKeyRef", "name"], "Secret"),
    (&["secret", "secretName"], "Secret"),
    (&["secret", "name"], "Secret"),
    (&["imagePullSecrets", "name"], "Secret"),
    (&["persistentVolumeClaim", "claimName"], "PersistentVolumeClaim"),
    (&["secretStoreRef", "name"], "?SecretStore"),
    (&["backend", "service", "name"], "Service"),
    (&["defaultBackend", "service", "name"], "Service"),
    (&["backendRefs", "name"], "?Service"),
    (&["spec", "to", "name"], "?Service"),
    (&["spec", "serviceName"], "Service"),
    (&["scaleTargetRef", "name"], "?Deployment"),
    (&["spec", "targetRef", "name"], "?Deployment"),
];

/// The kinds that make a Secret, each with the field that names it. Without that, it has the resource's own name.
const SECRET_MAKERS: [(&str, &[&str]); 3] = [
    ("ExternalSecret", &["spec", "target", "name"]),
    ("SealedSecret", &["spec", "template", "metadata", "name"]),
    ("Certificate", &["spec", "secretName"]),
];

/// The kind and name of each resource that a manifest refers to, with the field that does. Optional ones are left out.
pub(crate) fn references(root: &Node) -> Vec<(String, String, Node)> {
    let reference = |node: Node| {
        let name = node.value().as_str()?.to_owned();
        let holder = node.parent()?;
        let keys = || std::iter::successors(Some(node.clone()), Node::parent).filter(|node| !node.key().is_empty());
        let ends_in = |wanted: &[&str]| {
            wanted.last() == Some(&node.key())
                && keys().zip(wanted.iter().rev()).filter(|(node, key)| node.key() == **key).count() == wanted.len()
        };
        let (_, kind) = REFERENCES.iter().find(|(wanted, _)| ends_in(wanted))?;
        let kind = kind
            .strip_prefix('?')
            .map_or(*kind, |default| holder.value()["kind"].as_str().unwrap_or(default))
            .to_owned();
        (holder.value()["optional"].as_bool() != Some(true)).then_some((kind, name, node))
    };
    root.descendants().filter_map(reference).collect()
}

/// The kinds and names under which others can find a resource: its own, and that of a Secret that it makes.
pub(crate) fn provisions(resource: &AppResource) -> impl Iterator<Item = (&str, &str)> {
    let kind = resource.identity.kind.as_str();
    let name = resource.identity.name.as_str();
    let made = SECRET_MAKERS
        .iter()
        .find(|(maker, _)| *maker == kind)
        .map(|(_, keys)| keys.iter().fold(&resource.target, |value: &Value, key| &value[*key]));
    [(kind, name)].into_iter().chain(made.map(|made| ("Secret", made.as_str().unwrap_or(name))))
}
