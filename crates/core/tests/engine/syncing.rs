//! The sync: options, fields that change owner, order, retries, size and Force.

use driftlens_core::evaluate;
use driftlens_model::{Action, ApplyMethod, Phase, Plan, PlanStep, Scenario, StepKind, SyncResult, SyncStatus};
use serde_json::json;

use crate::apps::{SERVER_SIDE_APPLY, app, application, example, in_cluster, in_git, replaced, state, with_option};
use crate::support::finding;

fn plan(scenario: &Scenario) -> Plan {
    evaluate(scenario).plan.unwrap()
}

fn first(scenario: &Scenario) -> SyncResult {
    evaluate(scenario).resources.remove(0).sync.unwrap()
}

fn order(steps: &[PlanStep]) -> Vec<String> {
    steps.iter().map(|step| format!("{} {} {}", step.wave, step.kind, step.name)).collect()
}

fn options(scenario: &Scenario) -> Vec<String> {
    let report = evaluate(scenario);
    assert_eq!(report.unreadable, [], "{}", scenario.rules);
    report.plan.unwrap().options.into_iter().filter(|option| option.is_set).map(|option| option.text).collect()
}

#[test]
fn an_option_can_be_set_and_taken_away_in_any_form_of_rules() {
    let forms = [
        String::new(),
        "/spec/replicas".into(),
        "jsonPointers: [/spec/replicas]".into(),
        "syncPolicy:\n  syncOptions:\n".into(),
        "syncPolicy:\n  syncOptions:\n  - Replace=false\n".into(),
        application(""),
        application("syncPolicy: {automated: {}}"),
        application("syncPolicy: {syncOptions: []}"),
        json!({"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "spec": {"project": "a"}}).to_string(),
    ];
    for rules in forms {
        let on = with_option(&Scenario { rules, ..example("overwritten-replicas") }, "Replace=true", true);
        assert_eq!(options(&on), ["Replace=true"], "{}", on.rules);
        let both = with_option(&on, "PruneLast=true", true);
        assert_eq!(options(&with_option(&both, "Replace=true", false)), ["PruneLast=true"], "{}", both.rules);
        assert_eq!(options(&with_option(&on, "Replace=true", false)), [""; 0], "{}", on.rules);
    }
}

#[test]
fn an_option_takes_the_place_of_its_other_value() {
    let scenario = app("syncPolicy: {syncOptions: [Prune=false]}", &[&in_git("web", "")], &[]);
    assert_eq!(options(&with_option(&scenario, "Prune=confirm", true)), ["Prune=confirm"]);
}

#[test]
fn server_side_apply_takes_a_field_unless_it_is_respected() {
    let scenario = with_option(&example("overwritten-replicas"), "ServerSideApply=true", true);
    let taken: Vec<_> = first(&scenario).taken.into_iter().map(|taken| (taken.manager, taken.field)).collect();
    assert!(taken.contains(&("kube-controller-manager".into(), "spec.replicas".into())), "{taken:?}");
    let respected = first(&with_option(&scenario, "RespectIgnoreDifferences=true", true));
    assert_eq!((respected.write.action, respected.taken), (Action::Unchanged, Vec::new()));
}

#[test]
fn a_migration_removes_what_kubectl_applied_and_keeps_what_others_added() {
    let sync = first(&example("ownership-migration"));
    assert_eq!(sync.result.unwrap()["data"], json!({"banner": "Winter sale", "currency": "EUR", "logLevel": "info"}));
    assert!(sync.notes[0].contains("`kubectl-client-side-apply`"));
}

#[test]
fn prunes_run_in_reverse_or_last() {
    let live = [in_cluster("early", "@sync-wave: '-1'"), in_cluster("late", "@sync-wave: '3'")];
    let steps = |spec| order(&plan(&app(spec, &[&in_git("web", "")], &[&live[0], &live[1]])).steps);
    assert_eq!(steps(""), ["-1 ConfigMap late", "0 ConfigMap web", "3 ConfigMap early"]);
    let last = steps("syncPolicy: {syncOptions: [PruneLast=true]}");
    assert_eq!(last, ["0 ConfigMap web", "4 ConfigMap early", "4 ConfigMap late"]);
}

#[test]
fn a_resources_own_prune_option_beats_the_applications() {
    let live = in_cluster("old", "@sync-options: Prune=false");
    let plan = plan(&app("syncPolicy: {syncOptions: [Prune=confirm]}", &[&in_git("web", "")], &[&live]));
    assert!(plan.steps[0].note.as_ref().unwrap().contains("so it stays"));
}

#[test]
fn nothing_is_pruned_while_desired_cannot_be_read() {
    let plan = plan(&app("", &[&in_git("web", ""), "a: ["], &[&in_cluster("old", "")]));
    assert_eq!(order(&plan.steps), ["0 ConfigMap web"]);
    assert!(plan.failure.unwrap().contains("cannot be read"));
}

#[test]
fn a_hook_of_no_sync_phase_is_not_written() {
    for hook in ["helm.sh/hook: test", "@hook: PostDelete"] {
        let report = evaluate(&app("", &[&in_git("web", hook)], &[]));
        assert_eq!((&report.resources[0].sync, report.plan.unwrap().steps), (&None, Vec::new()));
    }
}

#[test]
fn a_former_hook_is_applied_like_any_resource() {
    let scenario = app("", &[&replaced(&in_git("web", ""), "a: b", "a: c")], &[&in_cluster("web", "@hook: PreSync")]);
    assert_eq!((plan(&scenario).steps[0].does, first(&scenario).write.action), (StepKind::Apply, Action::Update));
}

#[test]
fn the_namespace_is_made_before_any_hook_unless_git_has_it() {
    let spec = "syncPolicy: {syncOptions: [CreateNamespace=true]}";
    let hook = "@hook: PreSync, @sync-wave: '-5'";
    let steps = plan(&app(spec, &[&in_git("web", hook)], &[])).steps;
    assert_eq!(order(&steps), ["-5 Namespace shop", "-5 ConfigMap web"]);
    assert_eq!((steps[0].phase, steps[0].does), (Phase::PreSync, StepKind::CreateNamespace));
    let own = plan(&app(spec, &["{apiVersion: v1, kind: Namespace, metadata: {name: shop}}"], &[])).steps;
    assert_eq!(Vec::from_iter(own.iter().map(|step| step.does)), [StepKind::Apply]);
    let existing = plan(&app(spec, &[&in_git("web", "")], &[&in_cluster("web", "")])).steps;
    assert!(existing[0].note.as_ref().unwrap().contains("exists already"));
}

#[test]
fn default_waves_give_the_order_that_they_promise() {
    let scenario = example("default-waves");
    let offer = plan(&scenario).default_waves.unwrap();
    let expected = [
        "0 Namespace shop",
        "0 Job migrate",
        "-30 ServiceAccount web",
        "-10 ConfigMap settings",
        "0 Service web",
        "20 Deployment web",
        "21 HorizontalPodAutoscaler web",
        "40 Ingress web",
    ];
    assert_eq!(order(&offer.steps), expected);
    assert_eq!(offer.edits.len(), 5, "the hook and the Service get no annotation");
    let annotated = plan(&scenario.edited(&offer.edits));
    assert_eq!((annotated.steps, annotated.default_waves.unwrap().edits), (offer.steps, Vec::new()));
}

#[test]
fn helm_values_set_the_profile_and_the_scenario_beats_them() {
    let rules = "integrations:\n  argocd:\n    syncWaves:\n      configMap: 7\n".into();
    let scenario = Scenario { rules, ..app("", &[&in_git("web", "")], &[]) };
    let wave = |sync_waves| plan(&Scenario { sync_waves, ..scenario.clone() }).default_waves.unwrap().steps[0].wave;
    assert_eq!([None, Some(json!({"configMap": 9})), Some(json!({"enabled": false}))].map(wave), [7, 9, 0]);
}

#[test]
fn a_negative_limit_retries_for_ever() {
    let plan = plan(&app("syncPolicy: {retry: {limit: -1}}", &[&in_git("web", "")], &[]));
    assert!(plan.retry_forever);
    assert_eq!((plan.retry_waits.len(), plan.retry_waits[0], plan.retry_waits[99]), (100, 10.0, 180.0));
}

#[test]
fn one_resource_whose_dry_run_is_not_skipped_fails_it_for_the_kind() {
    let widget =
        |name, annotations| replaced(&in_git(name, annotations), "v1\nkind: ConfigMap", "a.io/v1\nkind: Widget");
    let skipping = widget("a", "@sync-options: SkipDryRunOnMissingResource=true");
    let plain = widget("b", "");
    let report = evaluate(&app("syncPolicy: {automated: {}}", &[&skipping, &plain], &[]));
    assert!(finding(&report, "missing-definition").message.contains("the dry run fails"));
}

#[test]
fn each_size_cure_that_edits_makes_the_definition_fit() {
    let scenario = example("crd-too-long");
    let sync = first(&scenario);
    assert_eq!((sync.fits, sync.write.action, sync.size_cures.len()), (false, Action::Fail, 3));
    for cure in [&sync.size_cures[0], &sync.size_cures[2]] {
        let cured = first(&scenario.edited(&cure.edits));
        assert_eq!(
            (cured.fits, cured.write.method, cured.write.action),
            (true, ApplyMethod::ServerSide, Action::Create)
        );
        assert_eq!(cure.status, SyncStatus::Synced);
    }
}

/// A Deployment whose selector Git changes, with these sync options in its annotation.
fn new_selector(options: &str) -> Scenario {
    let scenario = state("deployment-untouched.csa", "");
    let annotated = format!("\nmetadata:\n  annotations: {{argocd.argoproj.io/sync-options: '{options}'}}\n");
    let desired = replaced(&replaced(&scenario.desired, "app: web", "app: shop"), "\nmetadata:\n", &annotated);
    Scenario { desired, ..scenario }
}

#[test]
fn only_force_on_the_resource_gets_past_an_immutable_field() {
    let action = |options| first(&new_selector(options)).write.action;
    assert_eq!(["", "Replace=true"].map(action), [Action::Fail; 2]);
    assert_eq!(["Force=true", "Replace=true,Force=true"].map(action), [Action::Recreate; 2]);
    assert_eq!(first(&with_option(&new_selector(""), "Force=true", true)).write.action, Action::Fail);
}

#[test]
fn force_fails_a_server_side_apply_and_not_a_replace() {
    let server_side = |options| Scenario { rules: SERVER_SIDE_APPLY.into(), ..new_selector(options) };
    let report = evaluate(&server_side("Force=true"));
    assert!(finding(&report, "sync-fails").message.contains("--force cannot be used with --server-side"));
    assert_eq!(first(&server_side("Replace=true,Force=true")).write.action, Action::Recreate);
}

#[test]
fn an_immutable_field_is_refused_without_managed_fields_too() {
    let scenario = example("overwritten-replicas");
    let live = scenario.desired.clone();
    let desired = replaced(&live, "app: web", "app: shop");
    assert_eq!(first(&Scenario { desired, live, ..scenario }).write.action, Action::Fail);
}

#[test]
fn defaults_that_a_trimmed_paste_lacks_change_no_immutable_field() {
    for name in ["statefulset-untouched.csa", "job-untouched.csa", "pvc-untouched.csa"] {
        let scenario = state(name, "");
        assert_eq!(first(&Scenario { live: scenario.desired.clone(), ..scenario }).write.failure, None, "{name}");
    }
}

#[test]
fn replace_with_force_warns_of_lost_data_and_spares_a_namespace() {
    let options = "@sync-options: 'Replace=true,Force=true'";
    let scenario = app("", &[&in_git("web", options)], &[&in_cluster("web", "")]);
    assert!(finding(&evaluate(&scenario), "recreate-loses-data").message.contains("is lost"));
    let namespace = replaced(&replaced(&in_git("shop", options), "ConfigMap", "Namespace"), "\ndata: {a: b}", "");
    let live = "{apiVersion: v1, kind: Namespace, metadata: {name: shop}}";
    assert_eq!(first(&app("", &[&namespace], &[live])).write.action, Action::Update);
}
