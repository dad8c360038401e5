//! A hook's type, delete policy or annotation is misspelt.
//!
//! A hook with no type that Argo CD knows is dropped in silence: it never runs, and is not applied as a resource either.
//! An unknown delete policy counts as none, which means `BeforeHookCreation`.
//!
//! ```yaml
//! desired: |
//!   {apiVersion: v1, kind: ConfigMap, metadata: {name: setup, annotations: {argocd.argoproj.io/hook: Presync}}}
//! ```

use driftlens_manifest::Node;

use super::{Context, Scope};
use crate::{
    finding::{FindingBuilder, Findings, warning},
    read::annotations::{
        self, DELETE_POLICIES, DELETE_POLICY, HELM_DELETE_POLICY, HELM_HOOK, HELM_HOOK_TYPES, HOOK, HOOK_TYPES, Hook,
    },
    support::words::{code, list, nearest},
};

pub(super) const SCOPE: Scope = Scope::Sync;

/// Helm has these, and Argo CD runs none of them as a hook.
const OTHER_HELM_TYPES: [&str; 6] =
    ["test", "test-success", "test-failure", "pre-rollback", "post-rollback", "crd-install"];

fn known_values(annotation: &str) -> Option<Vec<&'static str>> {
    Some(match annotation {
        HOOK => HOOK_TYPES.to_vec(),
        HELM_HOOK => HELM_HOOK_TYPES.iter().map(|(name, _)| *name).chain(OTHER_HELM_TYPES).collect(),
        DELETE_POLICY => DELETE_POLICIES.map(|(_, name, _)| name).to_vec(),
        HELM_DELETE_POLICY => DELETE_POLICIES.map(|(_, _, name)| name).to_vec(),
        _ => return None,
    })
}

fn unknown_value(annotation: &Node, value: &str, known: &[&str], is_dropped: bool) -> FindingBuilder {
    let effect = if is_dropped && matches!(annotation.key(), HOOK | HELM_HOOK) {
        "so it never runs or applies this manifest, and says nothing"
    } else {
        "and ignores it in silence"
    };
    let start = format!("Argo CD does not know {} here, {effect}.", code(value));
    let Some(meant) = nearest(value, known.iter().copied()) else {
        return warning(annotation.value_place(), format!("{start} It knows {}.", list(known.iter().map(code))));
    };
    let respelt = annotation.set_text(&annotation.value().text().replacen(value, meant, 1));
    warning(annotation.value_place(), format!("{start} Write `{meant}`.")).fix(format!("Write `{meant}`"), [respelt])
}

fn misspelt_key(annotation: &Node) -> Option<FindingBuilder> {
    let (prefix, name) = annotation.key().split_once('/')?;
    let is_meant = |known: &&str| {
        known.split_once('/').is_some_and(|(own_prefix, own_name)| {
            nearest(prefix, [own_prefix]).is_some() && nearest(name, [own_name]).is_some()
        })
    };
    let meant = [HOOK, DELETE_POLICY, HELM_HOOK, HELM_DELETE_POLICY].into_iter().find(is_meant)?;
    let message = format!("Argo CD does not read the annotation {}. Write `{meant}`.", code(annotation.key()));
    Some(warning(annotation.key_place(), message).fix(format!("Rename to `{meant}`"), [annotation.rename(meant)]))
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    for manifest in context.app.resources.iter().filter_map(|resource| resource.desired.as_ref()) {
        let metadata = &manifest.object["metadata"];
        for annotation in manifest.node.find(&["metadata", "annotations"]).iter().flat_map(Node::members) {
            let Some(known) = known_values(annotation.key()) else {
                findings.extend(misspelt_key(&annotation));
                continue;
            };
            let is_dropped = Hook::of(metadata) == Hook::Of(Vec::new());
            let mut values = Vec::from_iter(annotations::values(metadata, annotation.key()));
            if values.is_empty() && is_dropped {
                values.push("");
            }
            for value in values.into_iter().filter(|value| !known.contains(value)) {
                findings.push(unknown_value(&annotation, value, &known, is_dropped));
            }
        }
    }
}
