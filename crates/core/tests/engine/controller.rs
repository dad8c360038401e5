//! What the application controller does besides comparing and writing.
//!
//! "Seen" is what Argo CD 3.4.3 did on Kubernetes 1.34.3. Paths are those of its source at v3.5.1.

use driftlens_core::evaluate;
use driftlens_model::{Action, Report, ResourceRole, Scenario, StepKind, SyncStatus};

use crate::{
    apps::{app, configured, in_cluster, in_git, replaced, status},
    support::finding,
};

fn roles(report: &Report) -> Vec<ResourceRole> {
    report.resources.iter().map(|resource| resource.comparison.as_ref().unwrap().standing).collect()
}

fn steps(report: &Report) -> Vec<(StepKind, &str)> {
    report.plan.as_ref().unwrap().steps.iter().map(|step| (step.does, step.name.as_str())).collect()
}

fn failure(report: &Report) -> &str {
    report.plan.as_ref().unwrap().failure.as_deref().unwrap_or_default()
}

fn has(report: &Report, code: &str) -> bool {
    report.findings.iter().any(|finding| finding.code.as_str() == code)
}

fn as_kind(manifest: &str, kind: &str, body: &str) -> String {
    manifest.replace("ConfigMap", kind).replace("data: {a: b}", body)
}

/// Seen. `autoSync` in controller/appcontroller.go.
#[test]
fn self_heal_syncs_what_is_out_of_sync_and_runs_no_hooks() {
    let desired = [in_git("a", ""), in_git("b", ""), in_git("h", "@hook: PreSync")];
    let drifted = replaced(&in_cluster("a", ""), "a: b}", "a: x}");
    let heal = |policy, live: &str| {
        evaluate(&app(policy, &desired.each_ref().map(String::as_str), &[live, &in_cluster("b", "")]))
    };
    let report = heal("syncPolicy: {automated: {selfHeal: true}}", &drifted);
    let message = &finding(&report, "self-heal").message;
    assert!(message.contains("only ConfigMap `a`.") && message.contains("not ConfigMap `h`"), "{message}");
    assert!(!has(&heal("syncPolicy: {automated: {}}", &drifted), "self-heal"));
    assert!(!has(&heal("syncPolicy: {automated: {selfHeal: true}}", &in_cluster("a", "")), "self-heal"));
}

/// Seen: with a finalizer on `z`, `a` was applied and the next wave waited. `runTasks` in sync_context.go.
#[test]
fn prunes_go_first_in_their_wave_and_are_awaited() {
    let report = evaluate(&app(
        "",
        &[&in_git("a", "")],
        &[&in_cluster("z", ""), &in_cluster("zz", "@sync-options: Prune=false")],
    ));
    assert_eq!(steps(&report), [(StepKind::Prune, "z"), (StepKind::Prune, "zz"), (StepKind::Apply, "a")]);
    assert_eq!(Vec::from_iter(report.plan.unwrap().steps.iter().map(|step| step.is_awaited)), [true, false, false]);
}

/// Seen. gitops-engine/pkg/sync/ignore/ignore.go.
#[test]
fn a_misspelt_hook_is_dropped_and_what_it_was_is_pruned() {
    let report = evaluate(&app("", &[&in_git("a", "@hook: Presync")], &[&in_cluster("a", "")]));
    assert_eq!(steps(&report), [(StepKind::Prune, "a")]);
    assert!(finding(&report, "unknown-hook").message.contains("never runs"));
    for (annotations, is_reported) in [
        ("@hook: PreSync, @hook-delete-policy: HookSuceeded", true),
        ("@hooks: PreSync", true),
        ("helm.sh/hook: pre-instal", true),
        ("@hook: ''", true),
        ("helm.sh/hook: test, helm.sh/hook-weight: '1', @sync-wave: '1'", false),
    ] {
        assert_eq!(
            has(&evaluate(&app("", &[&in_git("a", annotations)], &[])), "unknown-hook"),
            is_reported,
            "{annotations}"
        );
    }
}

/// Seen. `Reconcile` in gitops-engine/pkg/sync/reconcile.go.
#[test]
fn a_hook_can_be_new_left_behind_or_a_former_resource() {
    let automated = "syncPolicy: {automated: {prune: true}}";
    let new = evaluate(&app(automated, &[&in_git("a", ""), &in_git("h", "@hook: PostSync")], &[&in_cluster("a", "")]));
    assert_eq!(status(&new), SyncStatus::Synced);
    assert!(finding(&new, "hook-surprise").message.contains("does not start"));

    let left =
        evaluate(&app(automated, &[&in_git("a", "")], &[&in_cluster("a", ""), &in_cluster("h", "@hook: PreSync")]));
    assert_eq!(steps(&left), [(StepKind::Apply, "a")]);
    assert!(finding(&left, "hook-surprise").message.contains("never prunes"));

    let former = evaluate(&app(automated, &[&in_git("a", "@hook: PreSync")], &[&in_cluster("a", "")]));
    assert_eq!(status(&former), SyncStatus::OutOfSync);
    assert_eq!(roles(&former), [ResourceRole::Hook, ResourceRole::Extraneous]);
    assert!(former.plan.unwrap().steps[1].stays);
}

/// Seen for the default policy on a claim, and for `HookFailed` on a ConfigMap. gitops-engine/pkg/sync/hook.
#[test]
fn a_hook_is_deleted_before_it_is_made_again_unless_its_policy_says_otherwise() {
    let spec = "spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}";
    for (annotations, is_deleted) in [
        ("@hook: PreSync", true),
        ("helm.sh/hook: pre-install", true),
        ("@hook: PreSync, @hook-delete-policy: HookFailed", false),
    ] {
        let [desired, live] =
            [in_git, in_cluster].map(|of| as_kind(&of("d", annotations), "PersistentVolumeClaim", spec));
        let report = evaluate(&app("", &[&desired], &[&live]));
        assert_eq!(has(&report, "recreate-loses-data"), is_deleted);
        assert_eq!(report.resources[0].sync.as_ref().unwrap().write.action == Action::Create, is_deleted);
        assert_eq!(report.plan.unwrap().data_loss.is_some(), is_deleted);
    }
}

/// manifests/base/config/argocd-cm.yaml.
#[test]
fn the_stock_exclusions_hold_until_the_settings_say_otherwise() {
    let endpoints = app("", &[&as_kind(&in_git("e", ""), "Endpoints", "")], &[]);
    let with = |more: &str| Scenario { rules: format!("{}---\n{more}", endpoints.rules), ..endpoints.clone() };
    for (scenario, is_excluded) in [
        (endpoints.clone(), true),
        (with("resource.compareoptions: 'ignoreAggregatedRoles: true'"), true),
        (with("resource.exclusions: ''"), false),
        (configured(endpoints.clone(), "argocd-cm", ""), false),
    ] {
        let report = evaluate(&scenario);
        assert_eq!(steps(&report).is_empty(), is_excluded, "{}", scenario.rules);
        assert_eq!(has(&report, "excluded-resource"), is_excluded);
    }
    let applied = evaluate(&Scenario { live: endpoints.desired.clone(), ..endpoints.clone() });
    assert!(applied.resources[0].comparison.as_ref().unwrap().status.is_some() && has(&applied, "excluded-resource"));
    finding(&evaluate(&with("resource.exclusions: '[{kinds: Pod}]'")), "refused-setting");
}

/// Seen. controller/sync_namespace.go, and `CompareAppState` in controller/state.go.
#[test]
fn managed_namespace_metadata_is_applied_and_not_compared() {
    let policy = "syncPolicy: {syncOptions: [CreateNamespace=true], managedNamespaceMetadata: {labels: {team: a}}}";
    let namespace = "apiVersion: v1\nkind: Namespace\nmetadata: {name: shop, labels: {team: x}}";
    let with =
        |policy: &str, namespace: &str| evaluate(&app(policy, &[&in_git("a", "")], &[&in_cluster("a", ""), namespace]));
    let drifted = with(policy, namespace);
    assert_eq!(status(&drifted), SyncStatus::Synced);
    assert!(finding(&drifted, "namespace-metadata").message.contains("`team`"));
    let idle = with(&replaced(policy, "CreateNamespace=true", ""), namespace);
    assert!(finding(&idle, "namespace-metadata").message.contains("does nothing"));

    for (synced, expected) in [("a", SyncStatus::Synced), ("b", SyncStatus::OutOfSync)] {
        let result = format!("{{syncResult: {{managedNamespaceMetadata: {{labels: {{team: {synced}}}}}}}}}");
        assert_eq!(status(&with(&format!("{policy}\nstatus: {{operationState: {result}}}"), namespace)), expected);
    }

    let id = "annotations: {argocd.argoproj.io/tracking-id: 'shop:/Namespace:shop/shop'}, labels";
    let tracked = with(policy, &replaced(namespace, "labels", id));
    assert_eq!(steps(&tracked), [(StepKind::Apply, "shop"), (StepKind::Apply, "a")]);
    assert_eq!(status(&tracked), SyncStatus::OutOfSync);
}

/// Seen, with these words.
#[test]
fn a_resource_of_another_app_is_taken_over_or_fails_the_sync() {
    let live = replaced(&in_cluster("a", ""), "'shop:", "'blog:");
    let taken = evaluate(&app("", &[&in_git("a", "")], &[&live]));
    assert!(has(&taken, "shared-resource") && failure(&taken).is_empty());
    assert_eq!(status(&taken), SyncStatus::OutOfSync);
    let option = "syncPolicy: {syncOptions: [FailOnSharedResource=true]}";
    let failed = evaluate(&app(option, &[&in_git("a", "")], &[&live]));
    assert!(failure(&failed).contains("Shared resource found: ConfigMap/a is part of applications team/shop and blog"));
    assert_eq!(failure(&evaluate(&app(option, &[&in_git("a", "")], &[&in_cluster("a", "")]))), "");
}

/// Seen.
#[test]
fn a_hook_or_a_replace_can_do_with_a_generated_name() {
    let sync = |policy, annotations| {
        evaluate(&app(policy, &[&replaced(&in_git("a-", annotations), "{name:", "{generateName:")], &[]))
    };
    assert_eq!(failure(&sync("", "@hook: PreSync")), "");
    let replacing = sync("syncPolicy: {syncOptions: [Replace=true]}", "");
    assert!(failure(&replacing).is_empty() && has(&replacing, "hook-surprise"));
}

/// Seen. `SetAppInstance` in util/argo/resource_tracking.go.
#[test]
fn tracking_annotations_in_git_are_overwritten() {
    let copied = in_git("a", "@tracking-id: 'blog:/ConfigMap:x/y', @installation-id: old");
    assert_eq!(status(&evaluate(&app("", &[&copied], &[&in_cluster("a", "")]))), SyncStatus::Synced);
}

/// Seen. `getAppInstanceValue` in util/argo/resource_tracking.go.
#[test]
fn what_another_installation_tracks_is_neither_pruned_nor_shared() {
    let of_other_app = replaced(&in_cluster("a", "@installation-id: two"), "'shop:", "'blog:");
    let live = [
        &of_other_app,
        &in_cluster("b", ""),
        &in_cluster("c", "@installation-id: two"),
        &in_cluster("d", "@installation-id: one"),
    ];
    let scenario = app("", &[&in_git("a", "")], &live.map(String::as_str));
    let report = evaluate(&configured(scenario, "argocd-cm", "installationID: one"));
    assert_eq!(steps(&report), [(StepKind::Prune, "d"), (StepKind::Apply, "a")]);
    assert!(!has(&report, "shared-resource"));
}

/// Seen, with these words.
#[test]
fn a_manifest_that_gets_no_namespace_stops_the_sync() {
    let mut scenario = app("", &[&replaced(&in_git("a", ""), "namespace: shop, ", "")], &[&in_cluster("a", "")]);
    scenario.rules = replaced(&scenario.rules, "{namespace: shop}", "{name: in-cluster}");
    let report = evaluate(&scenario);
    assert!(failure(&report).contains("InvalidSpecError: Namespace for a /v1, Kind=ConfigMap is missing."));
    assert_eq!(status(&report), SyncStatus::OutOfSync);
    scenario.desired = in_git("a", "");
    assert_eq!(failure(&evaluate(&scenario)), "");
}

/// Read in argoproj-labs/argocd-operator, where it writes argocd-cm.
#[test]
fn the_operators_resource_sets_tracking_and_exclusions() {
    let labelled = replaced(&in_git("a", ""), "annotations: {}", "labels: {owner: shop}");
    let with = |spec: &str| {
        let mut scenario = app("", &[&in_git("a", "")], &[&labelled]);
        scenario.rules += &format!("---\napiVersion: argoproj.io/v1beta1\nkind: ArgoCD\nspec: {{{spec}}}");
        evaluate(&scenario)
    };
    let by_label = "resourceTrackingMethod: label, applicationInstanceLabelKey: owner";
    assert_eq!(status(&with(by_label)), SyncStatus::Synced);
    let overruled =
        format!("{by_label}, extraConfig: {{application.resourceTrackingMethod: annotation+label}}, installationID: x");
    assert_eq!(status(&with(&overruled)), SyncStatus::OutOfSync);
    for spec in ["resourceExclusions: '[{kinds: [ConfigMap]}]'", "resourceInclusions: '[{kinds: [Pod]}]'"] {
        assert_eq!(roles(&with(spec)), [ResourceRole::Excluded]);
    }
}

#[test]
fn an_error_of_the_api_server_is_not_an_empty_cluster() {
    let forbidden =
        r#"{"kind": "Status", "apiVersion": "v1", "status": "Failure", "reason": "Forbidden", "code": 403}"#;
    let report = evaluate(&app("", &[&in_git("a", "")], &[forbidden]));
    assert!(finding(&report, "unreadable-yaml").message.contains("Forbidden"));
    assert_eq!(status(&report), SyncStatus::Unknown);
}
