//! What stops a sync before its first task.

use driftlens_model::ResourceRole;

use crate::{
    read::{App, AppResource},
    support::words::code,
};

pub(crate) const FAIL_ON_SHARED: &str = "FailOnSharedResource=true";

pub(crate) enum Obstacle {
    /// The resource belongs to the app with this name, and the Application has `FailOnSharedResource=true`.
    Shared(String),
    /// Neither the manifest nor the destination gives a namespace.
    NoNamespace,
}

/// The other app that the live copy of one of Git's resources belongs to.
pub(crate) fn shared_with(app: &App, resource: &AppResource) -> Option<String> {
    if resource.desired.is_none() || resource.role == ResourceRole::Excluded {
        return None;
    }
    app.tracking.other_application(resource.live_object())
}

/// Whether it is an ordinary resource that leaves its name to the API server.
pub(crate) fn has_generated_name(resource: &AppResource) -> bool {
    matches!(resource.role, ResourceRole::Compared | ResourceRole::Missing)
        && resource.identity.name.is_empty()
        && !resource.target["metadata"]["generateName"].text().is_empty()
}

impl Obstacle {
    fn of(app: &App, resource: &AppResource) -> Option<Self> {
        let application = &app.settings.application;
        if application.has_option(FAIL_ON_SHARED)
            && let Some(other) = shared_with(app, resource)
        {
            return Some(Self::Shared(other));
        }
        let is_applied = matches!(resource.role, ResourceRole::Compared | ResourceRole::Missing);
        let needs_namespace =
            resource.kind.schema.is_namespaced == Some(true) && resource.identity.namespace.is_empty();
        if is_applied && needs_namespace && application.lacks_namespace() {
            return Some(Self::NoNamespace);
        }
        None
    }

    /// What Argo CD says.
    pub(crate) fn message(&self, app: &App, resource: &AppResource) -> String {
        let identity = &resource.identity;
        code(match self {
            Self::Shared(other) => format!("Shared resource found: {}", shared_warning(app, resource, other)),
            Self::NoNamespace => {
                let version = resource.target["apiVersion"].text().rsplit('/').next().unwrap_or_default();
                format!(
                    "InvalidSpecError: Namespace for {} {}/{version}, Kind={} is missing.",
                    identity.name, identity.group, identity.kind
                )
            }
        })
    }
}

/// The text of Argo CD's `SharedResourceWarning`.
pub(crate) fn shared_warning(app: &App, resource: &AppResource, other: &str) -> String {
    let application = &app.settings.application;
    let namespace = application.metadata()["namespace"].as_str().unwrap_or("argocd");
    let name = application.name().unwrap_or_default();
    format!(
        "{}/{} is part of applications {namespace}/{name} and {other}",
        resource.identity.kind, resource.identity.name
    )
}

pub(crate) fn all(app: &App) -> impl Iterator<Item = (&AppResource, Obstacle)> {
    app.resources.iter().filter_map(|resource| Some((&**resource, Obstacle::of(app, resource)?)))
}
