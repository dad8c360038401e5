//! An option, a field or a hook came with a later release of Argo CD than the scenario's, which ignores it in silence.
//!
//! Some of these guard against loss: without them a resource is pruned, or automated sync stays on.
//!
//! ```yaml
//! argocdVersion: "3.3"
//! rules: |
//!   syncPolicy:
//!     syncOptions: [Prune=false]
//! ```

use driftlens_manifest::Node;

use super::{Context, Scope};
use crate::{
    finding::{FindingBuilder, Findings, warning},
    read::{
        AppResource,
        annotations::{self, Hook, SYNC_OPTIONS},
    },
    release::{Behaviour, Release},
    support::words::code,
};

pub(super) const SCOPE: Scope = Scope::Application;

fn ignored(node: &Node, subject: &str, needed: Behaviour, release: Release) -> FindingBuilder {
    let change = needed.change();
    let message = format!(
        "Argo CD {} ignores {} here. From {} on: {}",
        release.version,
        code(subject),
        change.since[0],
        change.summary
    );
    warning(node.value_place(), message)
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let settings = &context.app.settings;
    let release = settings.installation.release;
    let in_policy = |keys: &[&str]| settings.application.spec.as_ref()?.get("syncPolicy")?.find(keys);
    for item in in_policy(&["syncOptions"]).iter().flat_map(Node::members) {
        let option = item.value().text();
        findings.extend(release.lacks_for_application(option).map(|needed| ignored(&item, option, needed, release)));
    }
    if !release.has(Behaviour::AutomatedEnabled)
        && let Some(node) = in_policy(&["automated", "enabled"])
        && node.value().as_bool() == Some(false)
    {
        findings.push(ignored(&node, "enabled: false", Behaviour::AutomatedEnabled, release));
    }
    if !release.has(Behaviour::InstallationId)
        && let Some(node) = settings.installation.config_map.as_ref().and_then(|data| data.get("installationID"))
    {
        findings.push(ignored(node, "installationID", Behaviour::InstallationId, release));
    }
    for resource in &context.app.resources {
        check_resource(resource, release, findings);
    }
}

fn check_resource(resource: &AppResource, release: Release, findings: &mut Findings) {
    let Some(manifest) = resource.desired.as_ref().or(resource.live.as_ref()) else { return };
    let metadata = &manifest.object["metadata"];
    let annotation = |key| manifest.node.find(&["metadata", "annotations", key]);
    for option in annotations::values(metadata, SYNC_OPTIONS) {
        if let Some(needed) = release.lacks_for_resource(option)
            && let Some(node) = annotation(SYNC_OPTIONS)
        {
            findings.push(ignored(&node, option, needed, release));
        }
    }
    if !release.has(Behaviour::PreDeleteHooks)
        && matches!(Hook::of(metadata), Hook::Of(types) if types.contains(&"PreDelete"))
        && let Some(node) = annotation("argocd.argoproj.io/hook").or_else(|| annotation("helm.sh/hook"))
    {
        findings.push(ignored(&node, "PreDelete", Behaviour::PreDeleteHooks, release));
    }
}
