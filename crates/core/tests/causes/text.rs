//! Likely causes from the text of a diff, also where it shows only the end of a field's path.

use driftlens_core::evaluate;
use driftlens_model::{Cause, CureKind, Scenario};

use crate::examples::diagnoses;

#[test]
fn a_hunk_gets_its_likely_cause_and_no_verified_cure() {
    let webhooks = "admissionregistration.k8s.io/ValidatingWebhookConfiguration";
    for (kind, hunk, cause, first_cure) in [
        ("apps/Deployment", "9c9\n<   replicas: 7\n---\n>   replicas: 2\n", Cause::Autoscaler, CureKind::LeaveOutOfGit),
        ("apps/Deployment", "30d29\n<               divisor: \"0\"\n", Cause::Default, CureKind::ServerSideDiff),
        (
            "apps/Deployment",
            "@@ -9,2 +9,3 @@\n spec:\n+  minReadySecond: 5\n   replicas: 2\n",
            Cause::UnknownField,
            CureKind::MendManifest,
        ),
        (
            "apps/Deployment",
            "30c30\n<         checksum/secret: aaa1\n---\n>         checksum/secret: bbb2\n",
            Cause::Regenerated,
            CureKind::Manual,
        ),
        (
            "apps/Deployment",
            "30c30\n<       - image: web:1.4\n---\n>       - image: web:1.10\n",
            Cause::GitAhead,
            CureKind::Sync,
        ),
        (
            "apps/Deployment",
            "30c30\n<       - image: web:debug\n---\n>       - image: web:1\n",
            Cause::Unknown,
            CureKind::Sync,
        ),
        (
            "/Service",
            "8c8\n<     helm.sh/chart: a-1.0\n---\n>     helm.sh/chart: a-1.1\n",
            Cause::GitAhead,
            CureKind::Sync,
        ),
        (
            "apps/Deployment",
            "30d29\n<         kubectl.kubernetes.io/restartedAt: x\n",
            Cause::ManualEdit,
            CureKind::Sync,
        ),
        ("gateway.networking.k8s.io/HTTPRoute", "44d43\n<       weight: 1\n", Cause::Default, CureKind::ServerSideDiff),
        (
            "argoproj.io/Application",
            "40a41,42\n>     directory:\n>       recurse: false\n",
            Cause::Respelling,
            CureKind::LeaveOutOfGit,
        ),
        ("gateway.networking.k8s.io/HTTPRoute", "44d43\n<       weight: 20\n", Cause::Unknown, CureKind::Sync),
        (
            webhooks,
            "40,41d39\n<     - key: control-plane\n<       operator: DoesNotExist\n",
            Cause::Injected,
            CureKind::IgnoreField,
        ),
    ] {
        let report =
            evaluate(&Scenario { output: format!("===== {kind} shop/web ======\n{hunk}"), ..Scenario::default() });
        let diagnosis = diagnoses(&report)[0];
        assert_eq!((diagnosis.cause, diagnosis.cures[0].kind), (cause, first_cure), "{hunk}");
        assert!(diagnosis.cures.iter().all(|cure| !cure.verified), "{hunk}");
    }
}

#[test]
fn istios_webhook_is_known_by_its_name() {
    for (name, cause) in [("istiod-default-validator", Cause::Injected), ("policies", Cause::Unknown)] {
        let heading = format!("===== admissionregistration.k8s.io/ValidatingWebhookConfiguration /{name} ======");
        let output = format!("{heading}\n60c60\n<   failurePolicy: Fail\n---\n>   failurePolicy: Ignore\n");
        assert_eq!(diagnoses(&evaluate(&Scenario { output, ..Scenario::default() }))[0].cause, cause);
    }
}

#[test]
fn empty_rules_are_an_aggregated_roles_even_with_no_heading() {
    let output = "20,23c20\n< rules:\n< - apiGroups:\n<   - apps\n---\n> rules: []\n".into();
    assert_eq!(diagnoses(&evaluate(&Scenario { output, ..Scenario::default() }))[0].cause, Cause::AggregatedRole);
}
