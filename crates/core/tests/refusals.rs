//! What a sync is refused for, what it gets away with, and what is said about each.

use driftlens_core::evaluate;
use driftlens_model::{Action, Report, Scenario, SyncResult, SyncStatus};

const SERVER_SIDE: &str = "syncPolicy: {syncOptions: [ServerSideApply=true]}";

fn server_side_diff(options: &str) -> String {
    format!(
        "{{apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {{}}, \
         metadata: {{annotations: {{argocd.argoproj.io/compare-options: 'ServerSideDiff=true{options}'}}}}}}"
    )
}

fn report(rules: &str, desired: &str, live: &str, crds: &str) -> Report {
    let [rules, desired, live, crds] = [rules, desired, live, crds].map(str::to_owned);
    evaluate(&Scenario { rules, desired, live, crds, ..Scenario::default() })
}

fn sync(report: &Report) -> &SyncResult {
    report.resources[0].sync.as_ref().expect("it is written")
}

fn status(report: &Report) -> SyncStatus {
    report.app.as_ref().expect("there is desired").status
}

#[track_caller]
fn assert_says(report: &Report, parts: &[&str]) {
    let finding = report.findings.iter().find(|finding| finding.code.as_str() == "sync-fails").expect("it fails");
    for part in parts {
        assert!(finding.message.contains(part), "{part}\nis not in\n{}", finding.message);
    }
}

fn service(spec: &str, owned: &str) -> String {
    format!("{{apiVersion: v1, kind: Service, metadata: {{name: web, managedFields: [{owned}]}}, spec: {spec}}}")
}

fn deployment(more: &str, container: &str) -> String {
    format!(
        "{{apiVersion: apps/v1, kind: Deployment, metadata: {{name: web}}, spec: {{{more} selector: {{matchLabels: {{app: web}}}}, \
         template: {{metadata: {{labels: {{app: web}}}}, spec: {{containers: [{{name: app, image: web, {container}}}]}}}}}}}}"
    )
}

fn definition(versions: &[&str], spec: &str) -> String {
    let schema = format!("{{openAPIV3Schema: {{type: object, properties: {{spec: {spec}}}}}}}");
    let version = |name: &&str| format!("{{name: {name}, served: true, storage: {}, schema: {schema}}}", *name == "v1");
    format!(
        "{{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {{name: queues.example.com}}, \
         spec: {{group: example.com, scope: Namespaced, names: {{kind: Queue, plural: queues}}, versions: [{}]}}}}",
        Vec::from_iter(versions.iter().map(version)).join(", ")
    )
}

fn queue(version: &str, spec: &str) -> String {
    format!("{{apiVersion: example.com/{version}, kind: Queue, metadata: {{name: jobs}}, spec: {spec}}}")
}

const SIZED: &str = "{type: object, properties: {size: {type: integer, maximum: 9}}}";

#[test]
fn a_port_edited_by_hand_is_traced_to_both_sides() {
    let owned = r#"{manager: kubectl-edit, operation: Update, fieldsV1: {f:spec: {f:ports: {'k:{"port":8080,"protocol":"TCP"}': {}}}}}"#;
    let live = service("{ports: [{name: http, port: 8080}]}", owned);
    let report = report("", &service("{ports: [{name: http, port: 80}]}", ""), &live, "");
    assert_says(
        &report,
        &[
            r#"Service "web" is invalid: spec.ports[1].name: Duplicate value: "http""#,
            "Git brings `spec.ports[80].name`",
            "keeps `spec.ports[8080].name` from the cluster, written by `kubectl-edit`",
            "one sync with `Replace=true`",
        ],
    );
}

#[test]
fn recreate_over_a_default_pace_fails_only_server_side() {
    let desired = deployment("strategy: {type: Recreate},", "");
    let live = deployment("strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}},", "");
    let owned = "[{manager: argocd-controller, operation: Apply, fieldsV1: {f:spec: {f:selector: {}}}}]";
    let live = live.replace("{name: web}", &format!("{{name: web, managedFields: {owned}}}"));
    assert_eq!(sync(&report("", &desired, &live, "")).write.action, Action::Update);
    assert_says(
        &report(SERVER_SIDE, &desired, &live, ""),
        &["Git brings `spec.strategy.type`", "keeps `spec.strategy.rollingUpdate`", "without `ServerSideApply=true`"],
    );
    let condition = report(&server_side_diff(""), &desired, &live, "").app.unwrap().unknown_because.unwrap();
    assert!(condition.contains(r#"dryrun mode for resource Deployment/web: Deployment.apps "web" is invalid"#));
}

#[test]
fn an_unknown_field_is_dropped_client_side_and_refused_server_side() {
    let desired = deployment("replica: 2,", "");
    let dropped = report("", &desired, &deployment("", ""), "");
    assert_eq!(sync(&dropped).write.failure, None);
    assert!(sync(&dropped).notes.concat().contains("`/spec/replica` is not a field"));
    let refused = report(SERVER_SIDE, &desired, &deployment("", ""), "");
    assert_says(&refused, &["apps/v1, Kind=Deployment): .spec.replica: field not declared in schema"]);
    let condition = refused.app.unwrap().unknown_because.unwrap();
    assert!(condition.contains("error building typed value from config resource: .spec.replica: field not declared"));
}

#[test]
fn a_binding_is_recreated_for_another_role_before_a_client_side_apply() {
    let binding = |role| {
        format!(
            "{{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {{name: web}}, \
             roleRef: {{kind: ClusterRole, name: {role}}}}}"
        )
    };
    assert_eq!(sync(&report("", &binding("edit"), &binding("view"), "")).write.action, Action::Recreate);
    assert_says(&report(SERVER_SIDE, &binding("edit"), &binding("view"), ""), &["cannot change roleRef"]);
}

#[test]
fn a_definition_that_grows_in_the_same_sync_counts() {
    let old = definition(&["v1"], SIZED);
    let desired = queue("v2", "{size: 20}");
    assert_says(&report("", &desired, "", &old), &[r#"could not find version "v2" of example.com/Queue"#]);
    let both = format!("{desired}\n---\n{}", definition(&["v1", "v2"], &SIZED.replace('9', "99")));
    assert_eq!(sync(&report("", &both, "", &old)).write.action, Action::Create);
}

#[test]
fn a_rule_that_cannot_be_run_is_named() {
    let crd = definition(&["v1"], "{type: string, x-kubernetes-validations: [rule: self.getQuery()]}");
    let report = report("", &queue("v1", "a"), "", &crd);
    assert_eq!(sync(&report).write.action, Action::Create);
    assert!(sync(&report).notes.concat().contains("Unchecked: its definition has `self.getQuery()` for `spec`"));
}

#[test]
fn a_removed_version_fails_unless_the_cluster_shows_that_it_serves_it() {
    let budget = "{apiVersion: policy/v1beta1, kind: PodDisruptionBudget, metadata: {name: web}}";
    assert_says(&report("", budget, "", ""), &[r#"Version "v1" of policy/PodDisruptionBudget is installed"#]);
    assert_eq!(sync(&report("", budget, budget, "")).write.failure, None);
}

#[test]
fn live_is_converted_to_the_version_in_git() {
    let autoscaler = |version, target| {
        format!(
            "{{apiVersion: autoscaling/{version}, kind: HorizontalPodAutoscaler, metadata: {{name: web}}, \
             spec: {{minReplicas: 1, maxReplicas: 3, scaleTargetRef: {{kind: Deployment, name: web}}, {target}}}}}"
        )
    };
    let v2 = autoscaler(
        "v2",
        "metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}}]",
    );
    let v1 = autoscaler("v1", "targetCPUUtilizationPercentage: 70");
    assert_eq!(status(&report("", &v1, &v2, "")), SyncStatus::Synced);
    assert_eq!(status(&report("", &v2, &v1, "")), SyncStatus::Synced);
    assert_eq!(status(&report("", &v1.replace("70", "60"), &v2, "")), SyncStatus::OutOfSync);
    assert_eq!(status(&report("", &v1, &v2.replace("cpu", "memory"), "")), SyncStatus::Unknown);

    let crd = definition(&["v1", "v2"], SIZED);
    let by_webhook = crd.replace("scope:", "conversion: {strategy: Webhook}, scope:");
    let with = |crd: &str| status(&report("", &queue("v1", "{size: 1}"), &queue("v2", "{size: 1}"), crd));
    assert_eq!(
        [with(&crd), with(&by_webhook), with("")],
        [SyncStatus::Synced, SyncStatus::Unknown, SyncStatus::Unknown]
    );
}

#[test]
fn only_a_hook_or_a_replace_can_generate_a_name() {
    let map = |more| {
        format!("{{apiVersion: v1, kind: ConfigMap, metadata: {{generateName: run-, annotations: {{{more}}}}}}}")
    };
    assert_says(&report("", &map(""), "", ""), &["from run-: cannot use generate name with apply"]);
    for annotation in ["argocd.argoproj.io/hook: PreSync", "argocd.argoproj.io/sync-options: Replace=true"] {
        assert_eq!(sync(&report("", &map(annotation), "", "")).write.action, Action::Create);
    }
}

#[test]
fn a_dry_run_gives_a_divisor_to_a_resource_field() {
    let variable =
        |more| format!("env: [{{name: A, valueFrom: {{resourceFieldRef: {{resource: limits.cpu, {more}}}}}}}]");
    let live = deployment("", &variable("divisor: '0'"));
    assert_eq!(status(&report(&server_side_diff(""), &deployment("", &variable("")), &live, "")), SyncStatus::Synced);
}

#[test]
fn a_refusal_never_quotes_a_secret() {
    for data in ["stringData: {'a b': hunter22}", "data: {a: hunter22!}", "stringData: {a: [hunter22]}"] {
        let secret = format!("{{apiVersion: v1, kind: Secret, metadata: {{name: web}}, {data}}}");
        for rules in ["", SERVER_SIDE] {
            let failure = sync(&report(rules, &secret, "", "")).write.failure.clone().expect("it is refused");
            assert!(!failure.contains("hunter22") && !failure.contains("aHVudGVy"), "{failure}");
        }
    }
}

#[test]
fn a_list_that_a_rule_empties_on_both_sides_is_no_difference() {
    let rules = format!("{SERVER_SIDE}\nignoreDifferences: [{{kind: Service, jqPathExpressions: ['.spec.ports[]']}}]");
    let owned = r#"{manager: argocd-controller, operation: Apply, fieldsV1: {f:spec: {f:type: {}, f:ports: {'k:{"port":80,"protocol":"TCP"}': {}}}}}"#;
    let live = service("{type: ClusterIP, ports: [{port: 80}]}", owned);
    let desired =
        "{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {type: ClusterIP, ports: [{port: 81}]}}";
    assert_eq!(status(&report(&rules, desired, &live, "")), SyncStatus::Synced);
}

#[test]
fn without_a_definition_a_field_that_may_be_a_default_is_not_guessed_at() {
    let desired = queue("v1", "{shards: [{name: a}]}");
    let live = |manager: &str| {
        let applied = r#"{kubectl.kubernetes.io/last-applied-configuration: '{"spec": {"shards": [{"name": "a"}]}}'}"#;
        let owned = format!("[{{manager: {manager}, operation: Update, fieldsV1: {{f:spec: {{f:shards: {{}}}}}}}}]");
        let metadata = format!("name: jobs, annotations: {applied}, managedFields: {owned}");
        queue("v1", "{shards: [{name: a, weight: 1}]}").replace("name: jobs", &metadata)
    };
    let untouched = report(&server_side_diff(""), &desired, &live("argocd-controller"), "");
    assert_eq!((status(&untouched), sync(&untouched).write.action), (SyncStatus::Synced, Action::Unchanged));
    let edited = report(&server_side_diff(""), &desired, &live("kubectl-edit"), "");
    assert_eq!((status(&edited), sync(&edited).write.action), (SyncStatus::Unknown, Action::Unknown));
    assert!(edited.app.unwrap().unknown_because.unwrap().contains("kubectl get crd NAME.example.com -o yaml"));
}

#[test]
fn a_variable_that_only_live_has_twice_is_moved_by_the_merge() {
    let live = deployment("", "env: [{name: X}, {name: A}, {name: X}]");
    assert_eq!(status(&report("", &deployment("", "env: [{name: A}]"), &live, "")), SyncStatus::OutOfSync);
}

#[test]
fn the_whole_dry_run_counts_with_the_option_for_webhooks() {
    let owned = "{manager: argocd-controller, operation: Apply, fieldsV1: {f:spec: {f:type: {}}}}";
    let live = service("{type: ClusterIP, ports: [{port: 80}]}", owned);
    let differences = |options| {
        let report =
            report(&server_side_diff(options), &service("{type: NodePort, ports: [{port: 80}]}", ""), &live, "");
        format!("{:?}", report.resources[0].comparison.as_ref().unwrap().differences)
    };
    assert!(!differences("").contains("externalTrafficPolicy"));
    assert!(differences(",IncludeMutationWebhook=true").contains("externalTrafficPolicy"));
}

#[test]
fn a_selector_that_git_empties_is_removed_only_if_argocd_owns_it() {
    let desired = "{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {}, ports: [{port: 80}]}}";
    let live = desired.replace("selector: {}", "selector: {app: web}");
    assert_eq!(status(&report(SERVER_SIDE, desired, &live, "")), SyncStatus::Unknown);
}

/// What a first client-side sync leaves, as an app that has since turned on server-side apply finds it.
fn applied_client_side(api_version: &str, kind: &str, spec: &str, owned: &str) -> String {
    let copy = "kubectl.kubernetes.io/last-applied-configuration";
    let applied = driftlens_manifest::parse_value(&format!("spec: {spec}")).expect("it is YAML");
    format!(
        "{{apiVersion: {api_version}, kind: {kind}, spec: {spec}, metadata: {{name: web, uid: a, annotations: {{{copy}: '{applied}'}}, \
         managedFields: [{{manager: argocd-controller, operation: Update, apiVersion: {api_version}, \
         fieldsV1: {{f:metadata: {{f:annotations: {{f:{copy}: {{}}}}}}, f:spec: {{{owned}}}}}}}]}}}}"
    )
}

#[test]
fn the_first_server_side_sync_merges_with_what_git_has_dropped() {
    let live = applied_client_side("policy/v1", "PodDisruptionBudget", "{minAvailable: 1}", "f:minAvailable: {}");
    let desired =
        "{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {maxUnavailable: 1}}";
    let report = report(SERVER_SIDE, desired, &live, "");
    assert_says(&report, &["cannot be both set"]);
    assert_eq!(
        report.resources[0].comparison.as_ref().unwrap().diagnoses[0].cures[0].title,
        "Sync it once client-side"
    );
}

#[test]
fn a_refusal_after_the_migration_is_only_a_warning() {
    let live = applied_client_side("networking.k8s.io/v1", "IngressClass", "{controller: a.io/b}", "f:controller: {}");
    let desired = "{apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: web}, spec: {}}";
    let report = report(SERVER_SIDE, desired, &live, "");
    assert_eq!(sync(&report).write.failure, None);
    assert!(sync(&report).notes.concat().contains("The next one is refused"));
}

#[test]
fn fields_that_are_owned_in_another_version_fail_the_structured_diff() {
    let spec = "{maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}";
    let live = applied_client_side("autoscaling/v1", "HorizontalPodAutoscaler", spec, "f:maxReplicas: {}")
        .replacen("v1", "v2", 1);
    let desired =
        format!("{{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {{name: web}}, spec: {spec}}}");
    let condition = report(SERVER_SIDE, &desired, &live, "").app.unwrap().unknown_because.unwrap();
    assert!(
        condition
            .contains("converting (v2.HorizontalPodAutoscaler) to (v1.HorizontalPodAutoscaler): unknown conversion")
    );
    assert_ne!(status(&report(&server_side_diff(""), &desired, &live, "")), SyncStatus::Unknown);
}

#[test]
fn a_port_that_a_client_side_apply_loses_is_named() {
    let live = service("{ports: [{name: tcp, port: 53, protocol: TCP}]}", "");
    let desired = live.replace("TCP}", "TCP}, {name: udp, port: 53, protocol: UDP}");
    let report = report("", &desired, &live, "");
    assert_eq!(status(&report), SyncStatus::Synced);
    assert!(sync(&report).notes.concat().contains("Items of `spec.ports` share the key"));
}

#[test]
fn a_field_that_defaulting_clears_is_no_difference() {
    let live = service("{ports: [{port: 80}]}", "");
    let desired = service("{ports: [{port: 80}], sessionAffinityConfig: {clientIP: {timeoutSeconds: 5}}}", "");
    assert_eq!(status(&report("", &desired, &live, "")), SyncStatus::Synced);
}
