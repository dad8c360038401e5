//! Argo CD's annotations on a resource or an Application, and the options in them.

use driftlens_manifest::{Node, Value};
use driftlens_model::Edit;

pub(crate) const SYNC_OPTIONS: &str = "argocd.argoproj.io/sync-options";
pub(crate) const COMPARE_OPTIONS: &str = "argocd.argoproj.io/compare-options";
pub(crate) const HOOK: &str = "argocd.argoproj.io/hook";
pub(crate) const HELM_HOOK: &str = "helm.sh/hook";
pub(crate) const DELETE_POLICY: &str = "argocd.argoproj.io/hook-delete-policy";
pub(crate) const HELM_DELETE_POLICY: &str = "helm.sh/hook-delete-policy";

/// Each with Argo CD's name for it, and Helm's.
pub(crate) const DELETE_POLICIES: [(DeletePolicy, &str, &str); 3] = [
    (DeletePolicy::BeforeCreation, "BeforeHookCreation", "before-hook-creation"),
    (DeletePolicy::Succeeded, "HookSucceeded", "hook-succeeded"),
    (DeletePolicy::Failed, "HookFailed", "hook-failed"),
];

pub(crate) const HOOK_TYPES: [&str; 7] = ["PreSync", "Sync", "PostSync", "SyncFail", "PreDelete", "PostDelete", "Skip"];
pub(crate) const HELM_HOOK_TYPES: [(&str, &str); 6] = [
    ("pre-install", "PreSync"),
    ("pre-upgrade", "PreSync"),
    ("post-install", "PostSync"),
    ("post-upgrade", "PostSync"),
    ("pre-delete", "PreDelete"),
    ("post-delete", "PostDelete"),
];

/// The comma-separated values of an annotation in some `metadata`.
pub(crate) fn values<'a>(metadata: &'a Value, annotation: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    metadata["annotations"][annotation].text().split(',').map(str::trim).filter(|value| !value.is_empty())
}

/// Options are matched exactly, letter case included.
pub(crate) fn has(metadata: &Value, annotation: &str, option: &str) -> bool {
    values(metadata, annotation).any(|value| value == option)
}

/// Sets an annotation in a manifest's text.
pub(crate) fn annotate(manifest: &Node, key: &str, text: &str) -> Option<Edit> {
    match manifest.find(&["metadata", "annotations", key]) {
        Some(annotation) => Some(annotation.set_text(text)),
        None => manifest.append_at(
            &["metadata", "annotations"],
            &format!("{key}: {}", driftlens_manifest::scalar_to_yaml(&text.into())),
        ),
    }
}

/// What a resource's hook annotations make of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Hook {
    /// An ordinary resource.
    No,
    Skip,
    /// A hook for these phases. With none, as for Helm's tests, it never runs.
    Of(Vec<&'static str>),
}

impl Hook {
    /// Argo CD's annotation wins over Helm's, unless it names no type that Argo CD knows.
    pub(crate) fn of(metadata: &Value) -> Self {
        let annotations = &metadata["annotations"];
        if annotations.get(HOOK).is_none() && annotations.get(HELM_HOOK).is_none() {
            return Self::No;
        }
        let mut types: Vec<_> = HOOK_TYPES.into_iter().filter(|known| has(metadata, HOOK, known)).collect();
        if types.is_empty() {
            types = HELM_HOOK_TYPES
                .iter()
                .filter(|(helm, _)| has(metadata, HELM_HOOK, helm))
                .map(|(_, phase)| *phase)
                .collect();
            types.dedup();
        }
        let is_helm_hook = annotations.get(HELM_HOOK).is_some_and(|hook| hook.text() != "crd-install");
        match types[..] {
            ["Skip"] => Self::Skip,
            _ if annotations.get(HOOK).is_some() || is_helm_hook => Self::Of(types),
            _ => Self::No,
        }
    }
}

/// When a hook's object is deleted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DeletePolicy {
    BeforeCreation,
    Succeeded,
    Failed,
}

impl DeletePolicy {
    /// Argo CD's annotation and Helm's add up. With no policy that Argo CD knows, it is `BeforeHookCreation`.
    pub(crate) fn of(metadata: &Value) -> Vec<Self> {
        let mut policies = Vec::new();
        for (policy, name, helm_name) in DELETE_POLICIES {
            if has(metadata, DELETE_POLICY, name) || has(metadata, HELM_DELETE_POLICY, helm_name) {
                policies.push(policy);
            }
        }
        if policies.is_empty() { vec![Self::BeforeCreation] } else { policies }
    }
}
