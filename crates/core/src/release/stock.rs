//! What comes with a release: the kinds that it does not look at, and the Helm chart that installs it.

use driftlens_model::{ArgocdVersion, RequestedVersion};

/// The groups and kinds that Argo CD never looks at, whatever argocd-cm says. An empty kind is any.
pub(crate) const NEVER_WATCHED: [(&str, &str); 4] =
    [("events.k8s.io", ""), ("metrics.k8s.io", ""), ("", "Event"), ("coordination.k8s.io", "Lease")];

/// The groups and kinds of an app's manifests that the argocd-cm of a stock installation excludes.
pub(super) const EXCLUSIONS: &[(&str, &str)] = &[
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
];

/// The first version of the chart `argo-cd` that installs each minor release.
const CHARTS: [(ArgocdVersion, &str); 8] = [
    (ArgocdVersion::new(7, 4, 0), "2.12"),
    (ArgocdVersion::new(7, 7, 0), "2.13"),
    (ArgocdVersion::new(7, 8, 0), "2.14"),
    (ArgocdVersion::new(8, 0, 0), "3.0"),
    (ArgocdVersion::new(8, 3, 0), "3.1"),
    (ArgocdVersion::new(9, 1, 0), "3.2"),
    (ArgocdVersion::new(9, 4, 0), "3.3"),
    (ArgocdVersion::new(9, 5, 12), "3.4"),
];
const NEWEST_CHART: ArgocdVersion = ArgocdVersion::new(10, 1, 1);

/// The minor release that a version of the chart `argo-cd` installs, if that is known.
pub(crate) fn installed_by_chart(chart_version: &str) -> Option<RequestedVersion> {
    let chart = chart_version.parse::<RequestedVersion>().ok()?.version;
    if chart > NEWEST_CHART {
        return None;
    }
    CHARTS.iter().rfind(|(first, _)| *first <= chart)?.1.parse().ok()
}
