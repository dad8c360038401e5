//! What tells one resource from another.

use std::fmt;

use driftlens_manifest::Value;

use super::words::code;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Identity {
    pub(crate) group: String,
    pub(crate) kind: String,
    pub(crate) namespace: String,
    pub(crate) name: String,
}

impl Identity {
    pub(crate) fn of(object: &Value) -> Self {
        Self {
            group: object["apiVersion"].text().split_once('/').map_or("", |(group, _)| group).into(),
            kind: object["kind"].text().into(),
            namespace: object["metadata"]["namespace"].text().into(),
            name: object["metadata"]["name"].text().into(),
        }
    }

    pub(crate) fn is(&self, group: &str, kind: &str) -> bool {
        self.kind == kind && self.group == group
    }

    pub(crate) fn is_secret(&self) -> bool {
        self.is("", "Secret")
    }

    pub(crate) fn in_namespace(&self, namespace: &str) -> Self {
        Self { namespace: namespace.into(), ..self.clone() }
    }

    /// The command that prints the resource with its managedFields, in one version of its API or in the preferred one.
    pub(crate) fn kubectl_get(&self, version: Option<&str>) -> String {
        let parts = [self.kind.as_str(), version.unwrap_or_default(), self.group.as_str()];
        let kind = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(".");
        let mut words = vec!["kubectl", "get", &kind];
        if !self.name.is_empty() {
            words.push(&self.name);
        }
        if !self.namespace.is_empty() {
            words.extend(["-n", &self.namespace]);
        }
        words.extend(["-o", "yaml", "--show-managed-fields"]);
        // The command stands on one line between backticks, and no name that Kubernetes allows has these characters.
        let command = shlex::Quoter::new().allow_nul(true).join(words).unwrap_or_default();
        command.replace(|character: char| character == '`' || character.is_control(), "_")
    }
}

/// Such as "Deployment `web`".
impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.kind.is_empty() { "resource" } else { &self.kind })?;
        if self.name.is_empty() { Ok(()) } else { write!(f, " {}", code(&self.name)) }
    }
}
