//! What differs between Argo CD's releases. Code asks this table for a behaviour, and never compares version numbers.

use driftlens_model::ARGOCD_VERSION;

/// One column of the table: what a release does where argocd-cm says nothing.
#[derive(Debug)]
pub(crate) struct Release {
    pub(crate) version: &'static str,
    /// The default of `application.resourceTrackingMethod`.
    pub(crate) tracking_method: &'static str,
    /// The default of `ignoreResourceStatusField`.
    pub(crate) status_ignored_for: StatusIgnoredFor,
    /// The default of `resource.ignoreResourceUpdatesEnabled`.
    pub(crate) ignores_resource_updates: bool,
    /// The default of `ignoreDifferencesOnResourceUpdates`.
    pub(crate) differences_count_for_updates: bool,
    /// Whether a server-side sync first takes over the fields of `kubectl-client-side-apply`.
    pub(crate) migrates_client_side_apply: bool,
    /// The groups and kinds that it never looks at, whatever argocd-cm says. An empty kind is any.
    pub(crate) never_watched: &'static [(&'static str, &'static str)],
    /// The groups and kinds of an app's manifests that the argocd-cm of a stock installation excludes.
    pub(crate) stock_exclusions: &'static [(&'static str, &'static str)],
}

/// The kinds whose `status` is kept out of the diff.
#[derive(Clone, Copy, Debug)]
pub(crate) enum StatusIgnoredFor {
    All,
    Definitions,
    Nothing,
}

impl Release {
    /// The release that a scenario is answered for.
    pub(crate) const CURRENT: &Self = &Self {
        version: ARGOCD_VERSION,
        tracking_method: "annotation",
        status_ignored_for: StatusIgnoredFor::All,
        ignores_resource_updates: true,
        differences_count_for_updates: true,
        migrates_client_side_apply: true,
        never_watched: &[
            ("events.k8s.io", ""),
            ("metrics.k8s.io", ""),
            ("", "Event"),
            ("coordination.k8s.io", "Lease"),
        ],
        stock_exclusions: &[
            ("", "Endpoints"),
            ("discovery.k8s.io", "EndpointSlice"),
            ("authentication.k8s.io", "SelfSubjectReview"),
            ("authentication.k8s.io", "TokenReview"),
            ("authorization.k8s.io", "LocalSubjectAccessReview"),
            ("authorization.k8s.io", "SelfSubjectAccessReview"),
            ("authorization.k8s.io", "SelfSubjectRulesReview"),
            ("authorization.k8s.io", "SubjectAccessReview"),
            ("certificates.k8s.io", "CertificateSigningRequest"),
            ("cert-manager.io", "CertificateRequest"),
            ("cilium.io", "CiliumIdentity"),
            ("cilium.io", "CiliumEndpoint"),
            ("cilium.io", "CiliumEndpointSlice"),
            ("kyverno.io", "AdmissionReport"),
            ("kyverno.io", "ClusterAdmissionReport"),
            ("kyverno.io", "BackgroundScanReport"),
            ("kyverno.io", "ClusterBackgroundScanReport"),
            ("kyverno.io", "UpdateRequest"),
            ("reports.kyverno.io", "EphemeralReport"),
            ("reports.kyverno.io", "ClusterEphemeralReport"),
            ("wgpolicyk8s.io", "PolicyReport"),
            ("wgpolicyk8s.io", "ClusterPolicyReport"),
        ],
    };
}
