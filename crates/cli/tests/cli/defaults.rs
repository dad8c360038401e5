//! With no option set, no command guesses, or passes what it did not check.

use serde_json::json;

use crate::folder::{Folder, application, scenario};

/// A Deployment as Git holds it, with no namespace.
const GIT: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: app
          image: shop/web:2.4.1
";

const CLAIM: &str = "\
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: slow
  resources: {requests: {storage: 1Gi}}
";

/// The manifest as plain `kubectl get -o yaml` prints it, after an Application has synced it.
fn synced(manifest: &str, application: &str, tracked_as: &str) -> String {
    let metadata = format!(
        "metadata:\n  namespace: shop\n  uid: 1b2c\n  resourceVersion: '12'\n  creationTimestamp: '2026-01-01T00:00:00Z'\n  \
         annotations: {{argocd.argoproj.io/tracking-id: '{application}:{tracked_as}'}}\n"
    );
    manifest.replacen("metadata:\n", &metadata, 1)
}

fn live_deployment(manifest: &str) -> String {
    synced(manifest, "shop", "apps/Deployment:shop/web")
}

fn live_claim() -> String {
    synced(CLAIM, "shop", "/PersistentVolumeClaim:shop/data")
}

/// The Application `shop`, with one more line of its spec.
fn app(line: &str) -> String {
    format!(
        "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {{name: shop}}\nspec:\n  destination: {{namespace: shop}}\n  {line}\n"
    )
}

fn argocd_cm(pointer: &str) -> String {
    let data = json!({"resource.customizations.ignoreDifferences.all": format!("jsonPointers: [{pointer}]")});
    json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "argocd-cm"}, "data": data}).to_string()
}

fn folder(rules: &str, live: &str) -> Folder {
    Folder::new().with("git.yaml", GIT).with("app.yaml", rules).with("live.yaml", live)
}

const APP_FILES: &str = "--desired git.yaml --live live.yaml --rules app.yaml";
const KEEPS_IMAGE: &str = "check git.yaml --kept shop/web:2.4.1 --rules";

#[test]
fn without_managed_fields_the_answer_is_unknown_where_ownership_decides_it() {
    let server_side = app("syncPolicy: {syncOptions: [ServerSideApply=true]}");
    let dropped_variable = live_deployment(&format!("{GIT}          env: [{{name: DEBUG, value: '1'}}]\n"));
    for command in ["diff", "plan"] {
        folder(&server_side, &dropped_variable).run(&format!("{command} {APP_FILES}")).ends(2, "--show-managed-fields");
    }
    let other_image = live_deployment(&GIT.replace("2.4.1", "debug"));
    folder(&server_side, &other_image).run(&format!("diff {APP_FILES}")).ends(1, "App: OutOfSync");
}

#[test]
fn plan_does_not_guess_for_a_manager_rule_where_diff_says_unknown() {
    let rules = app("ignoreDifferences: [{group: apps, kind: Deployment, managedFieldsManagers: [kubectl-edit]}]\n  \
         syncPolicy: {syncOptions: [RespectIgnoreDifferences=true]}");
    let folder = folder(&rules, &live_deployment(&GIT.replace("replicas: 2", "replicas: 7")));
    for command in ["diff", "plan"] {
        folder.run(&format!("{command} {APP_FILES}")).ends(2, "--show-managed-fields");
    }
}

#[test]
fn a_rule_with_a_namespace_selects_a_manifest_that_gets_it_from_the_destination() {
    let rules =
        app("ignoreDifferences: [{group: apps, kind: Deployment, namespace: shop, jsonPointers: [/spec/replicas]}]");
    folder(&rules, "").run("check git.yaml --rules app.yaml --kept replicas").ends(1, "but it is erased");
}

#[test]
fn two_argocd_cm_files_that_disagree_are_an_error_in_either_order() {
    let folder = folder("", "").with("a.yaml", argocd_cm("/spec")).with("b.yaml", argocd_cm("/spec/replicas"));
    for files in ["a.yaml b.yaml", "b.yaml a.yaml"] {
        folder.run(&format!("{KEEPS_IMAGE} {files}")).ends(1, "error[");
    }
    folder.run(&format!("{KEEPS_IMAGE} b.yaml b.yaml")).ends(0, "1 of 1");
}

#[test]
fn rules_in_the_helm_values_of_argo_cds_own_application_are_read() {
    let values = json!({"configs": {"cm": {"resource.customizations.ignoreDifferences.all": "jsonPointers: [/spec]"}}});
    let rules = app(&format!("source: {}", json!({"chart": "argo-cd", "helm": {"valuesObject": values}})));
    folder(&rules, "").run(&format!("{KEEPS_IMAGE} app.yaml")).ends(1, "but it is erased");
}

#[test]
fn a_slip_in_a_guard_fails_it() {
    let check =
        |rest: &str| Folder::new().pipe(&scenario(&application("jsonPointers", "/spec/replicas"), rest), "check -");
    check("strings: [{text: replicas, expect: kept}]\nstrings: [{text: paused, expect: kept}]\n").ends(2, "`strings`");
    check("strings: [{text: replicas, expected: kept}]\n").ends(1, "`expected`");
    check("expects: {findings: [no-reason]}\n").ends(1, "`expects`");
}

#[test]
fn a_guard_against_what_only_a_manifest_could_show_needs_one() {
    let folder = Folder::new().with("app.yaml", application("jsonPointers", "/spec"));
    folder
        .pipe("version: 1\nexpect: {noFindings: [list-position]}\n", "check - --rules app.yaml")
        .ends(1, "no manifest");
}

#[test]
fn a_rule_that_hides_a_critical_field_fails_unless_the_scenario_means_it() {
    let check = |rest: &str| Folder::new().pipe(&scenario(&application("jsonPointers", "/spec"), rest), "check -");
    check("").ends(1, "This fails the check. If it is meant, list `hides-critical-field`");
    check("expect: {findings: [hides-critical-field]}\n").ends(0, "passed");
    check("strings: [{text: shop/web, expect: erased}]\n").ends(0, "passed");
}

#[test]
fn a_rule_that_can_never_work_fails() {
    for pointer in ["spec/replicas", "/spec/template/spec/containers/*/image"] {
        Folder::new().pipe(&application("jsonPointers", pointer), "check web.yaml --rules -").ends(1, "FAILED");
    }
}

#[test]
fn a_sync_that_deletes_data_says_so_in_the_last_line() {
    let live = format!("{}---\n{}", live_deployment(GIT), live_claim());
    let pruned = folder(&app("syncPolicy: {automated: {prune: true}}"), &live);
    let recreated = folder(&app("syncPolicy: {syncOptions: [Force=true, Replace=true]}"), &live_claim())
        .with("git.yaml", CLAIM.replace("slow", "fast"));
    for folder in [pruned, recreated] {
        let run = folder.run(&format!("plan {APP_FILES}"));
        assert_eq!(run.status, 1, "{run}");
        assert!(run.stdout.lines().last().unwrap().contains("PersistentVolumeClaim `data`"), "{run}");
    }
    folder(&app(""), &live).run(&format!("plan {APP_FILES}")).ends(0, "up for pruning");
}

#[test]
fn a_resource_that_live_lists_twice_is_one() {
    let folder = folder(&app(""), &live_claim()).with("git.yaml", CLAIM);
    let run = folder.run("diff --desired git.yaml --live live.yaml live.yaml --rules app.yaml");
    run.ends(0, "App: Synced");
    assert_eq!(run.stdout.matches("PersistentVolumeClaim shop/data").count(), 1, "{run}");
}

#[test]
fn another_apps_resource_is_not_up_for_pruning() {
    let live = format!("{}---\n{}", live_deployment(GIT), synced(CLAIM, "blog", "/PersistentVolumeClaim:shop/data"));
    let folder = folder("", &live);
    folder.run("diff --desired git.yaml --live live.yaml").ends(0, "not th");
    assert!(!folder.run("plan --desired git.yaml --live live.yaml").stdout.contains("pruning"));
}

#[test]
fn a_file_that_parses_only_after_a_repair_is_an_error_for_check_and_plan() {
    let rules = application("jsonPointers", "/spec/replicas");
    let no_break = rules.replace("\n    ", "\n\u{a0}\u{a0}\u{a0}\u{a0}");
    for broken in [&no_break, &format!("```yaml\n{rules}```\n")] {
        let folder = folder(broken, &live_deployment(GIT));
        folder.run("check git.yaml --rules app.yaml --erased replicas").ends(1, "error[paste-repaired]");
        folder.run(&format!("plan {APP_FILES}")).ends(2, "error[paste-repaired]");
    }
    let folder = folder(&no_break, &live_deployment(GIT));
    folder.run("erase git.yaml --rules app.yaml").ends(0, "warning[paste-repaired]");
    folder.run(&format!("diff {APP_FILES}")).ends(0, "warning[paste-repaired]");
}

#[test]
fn a_scenario_may_hold_a_repaired_paste_on_purpose_but_excuses_no_file() {
    let rules = "jsonPointers:\n\u{a0}\u{a0}- /spec/replicas\n";
    let guard = |findings: &[&str]| {
        json!({"version": 1, "rules": rules, "live": GIT, "expect": {"findings": findings}}).to_string()
    };
    let folder = folder(rules, "");
    folder.pipe(&guard(&[]), "check -").ends(1, "error[paste-repaired]");
    folder.pipe(&guard(&["paste-repaired"]), "check -").ends(0, "warning[paste-repaired]");
    folder.pipe(&guard(&["paste-repaired"]), "check - --rules app.yaml").ends(1, "error[paste-repaired]");
}

#[test]
fn the_expectation_after_five_hundred_others_is_not_dropped() {
    let mut strings = vec![json!({"text": "name: app", "expect": "kept"}); 500];
    strings.push(json!({"text": "shop/web", "expect": "erased"}));
    let run = Folder::new().pipe(&json!({"version": 1, "live": GIT, "strings": strings}).to_string(), "check -");
    run.ends(1, "expected that `shop/web` is erased, but it is kept");
}

#[test]
fn a_regular_expression_cannot_hang_a_check() {
    let rules = application("jqPathExpressions", r#"'select("ab" * 500000 | test("(a{90}|ab){60}c"))'"#);
    Folder::new().pipe(&scenario(&rules, ""), "eval -").ends(0, "\"jq-timeout\"");
}

#[test]
fn what_helm_and_kubectl_print_above_manifests_changes_no_result() {
    let messages = [
        "WARNING: Kubernetes configuration file is group-readable. This is insecure. Location: /home/a/.kube/config\n",
        "E0312 10:11:12.123456   1234 memcache.go:287] couldn't get resource list for metrics.k8s.io/v1beta1: timeout\n",
    ];
    let live = format!("{}---\n{}", live_deployment(GIT), live_claim());
    for message in messages {
        let folder = folder(&app(""), &live).with("claim.yaml", CLAIM).with("noisy.yaml", format!("{message}{GIT}"));
        for files in ["noisy.yaml claim.yaml", "claim.yaml noisy.yaml"] {
            let run = folder.run(&format!("diff --desired {files} --live live.yaml --rules app.yaml"));
            run.ends(0, "App: Synced");
            assert!(run.stderr.starts_with("note[") && run.stderr.contains("noisy.yaml:1:1"), "{run}");
            folder
                .run(&format!("plan --desired {files} --live live.yaml --rules app.yaml"))
                .ends(0, "No refusal is foreseen.");
        }
    }
}

#[test]
fn an_extreme_back_off_still_gives_numbers() {
    let rules = app(
        "syncPolicy: {retry: {limit: 100, backoff: {duration: 1000000h, factor: 9223372036854775807, maxDuration: 2000000h}}}",
    );
    let run = Folder::new().pipe(&json!({"version": 1, "rules": rules, "desired": GIT}).to_string(), "eval -");
    let report = run.json();
    let waits = report["plan"]["retryWaits"].as_array().unwrap();
    assert!(!waits.is_empty() && waits.iter().all(|wait| wait.is_number()), "{waits:?}");
}
