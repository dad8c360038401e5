//! With no option set, nothing passes that was not checked, and nothing is guessed.

use driftlens_core::{Engine, evaluate, scenario_file};
use driftlens_model::{Action, Cell, Parts, Probe, Report, ResourceRole, Scenario, SyncStatus::*};

use crate::apps::{SERVER_SIDE_APPLY, app, in_cluster, in_git, status, with_option};
use crate::support::{finding, scenario};

const WEB: &str = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}
spec: {replicas: 2, template: {spec: {containers: [{name: app, image: 'web:1'}]}}}\n";
const GLOBAL: &str = "resource.customizations.ignoreDifferences.apps_Deployment";

fn guard(rules: &str, text: &str, expect: Cell) -> Scenario {
    Scenario {
        strings: vec![Probe { text: text.into(), expect: Some(expect), ..Probe::default() }],
        ..scenario(rules, WEB)
    }
}

fn named(name: &str, spec: &str) -> String {
    format!(
        "---\n{{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {{name: {name}}}, spec: {{{spec}}}}}\n"
    )
}

fn ignoring(fields: &str) -> String {
    format!("ignoreDifferences: [{{group: apps, kind: Deployment, {fields}}}]")
}

fn failing(report: &Report) -> Vec<&str> {
    report.findings.iter().filter(|finding| finding.fails_check).map(|finding| finding.code.as_str()).collect()
}

#[test]
fn missing_managed_fields_give_unknown_only_where_ownership_matters() {
    let answer = |spec: &str, live: &str| {
        let report = evaluate(&app(spec, &[&in_git("a", "")], &[live]));
        (status(&report), report.resources[0].sync.as_ref().unwrap().write.action)
    };
    let same = in_cluster("a", "");
    let with_more = same.replace("a: b", "a: b, dropped: c");
    assert_eq!(answer(SERVER_SIDE_APPLY, &same), (Synced, Action::Unchanged));
    assert_eq!(answer(SERVER_SIDE_APPLY, &same.replace("a: b", "a: z")), (OutOfSync, Action::Update));
    assert_eq!(answer(SERVER_SIDE_APPLY, &with_more), (Unknown, Action::Unknown));
    assert_eq!(answer("", &with_more), (Synced, Action::Unchanged));
    let because = evaluate(&app(SERVER_SIDE_APPLY, &[&in_git("a", "")], &[&with_more])).app.unwrap().unknown_because;
    assert!(because.unwrap().contains("`kubectl get ConfigMap a -n shop -o yaml --show-managed-fields`"));

    let trusting = "ignoreDifferences: [{kind: ConfigMap, managedFieldsManagers: [m]}]
  syncPolicy: {syncOptions: [RespectIgnoreDifferences=true]}";
    assert_eq!(answer(trusting, &same.replace("a: b", "a: z")), (Unknown, Action::Unknown));
    assert_eq!(answer(trusting, &same.replace("a: b", "other: b")).0, OutOfSync, "no manager hides a missing field");
}

#[test]
fn the_rules_of_an_aggregated_role_were_never_argo_cds() {
    let answer = |aggregation: &str| {
        let role = format!(
            "apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata: {{name: a}}\n{aggregation}"
        );
        let live = format!("{role}\nrules: [{{verbs: [get], nonResourceURLs: [/a]}}]");
        status(&evaluate(&Scenario { rules: SERVER_SIDE_APPLY.into(), ..app("", &[&role], &[&live]) }))
    };
    assert_eq!(answer("aggregationRule: {clusterRoleSelectors: [{matchLabels: {a: b}}]}"), Synced);
    assert_eq!(answer(""), Unknown);
}

#[test]
fn live_in_another_api_version_gets_the_command_for_the_right_one() {
    let scaler =
        |version| format!("apiVersion: autoscaling/{version}\nkind: HorizontalPodAutoscaler\nmetadata: {{name: a}}");
    let app = evaluate(&app("", &[&scaler("v1")], &[&(scaler("v2") + "\nspec: {behavior: {}}")])).app.unwrap();
    assert!(app.unknown_because.unwrap().contains("kubectl get HorizontalPodAutoscaler.v1.autoscaling a"));
}

#[test]
fn each_application_is_judged_unless_one_is_chosen() {
    let rules = named("shop", "")
        + &named("blog", &ignoring("jsonPointers: [/spec]"))
        + &named("cart", &ignoring("jqPathExpressions: ['.(']"));
    let mut scenario = guard(&rules, "web:1", Cell::Kept);
    let report = evaluate(&scenario);
    assert_eq!(
        report.expectations[0].instead.as_deref(),
        Some("it is erased for `blog`, and it is unknown for `cart`")
    );
    assert_eq!(failing(&report), ["jq-does-not-compile", "hides-critical-field"]);
    assert!(finding(&report, "hides-critical-field").message.starts_with("In the Application `blog`: "));
    assert_eq!(report.rules[0].outcome.to_string(), "belongs to another Application");
    assert!(report.application_is_guessed);

    scenario.application = "shop".into();
    assert!(evaluate(&scenario).expectations[0].met && failing(&evaluate(&scenario)).is_empty());
    scenario.application = "shpo".into();
    assert_eq!(failing(&evaluate(&scenario)), ["unknown-application"]);
}

#[test]
fn a_lone_manifest_is_in_the_destination_or_else_in_doubt() {
    let rule = ignoring("namespace: shop, jsonPointers: [/spec/replicas]");
    let cell = |destination: &str, text| {
        evaluate(&guard(&named("a", &format!("{destination}{rule}")), text, Cell::Kept)).table.combined[0]
    };
    assert_eq!(cell("destination: {namespace: shop}, ", "replicas"), Cell::Erased);
    assert_eq!(cell("destination: {namespace: blog}, ", "replicas"), Cell::Kept);
    assert_eq!([cell("", "replicas"), cell("", "web:1")], [Cell::Unknown, Cell::Kept]);
}

#[test]
fn settings_that_conflict_are_an_error_and_those_that_agree_are_not() {
    let with = |second: &str| {
        evaluate(&guard(
            &format!("{GLOBAL}: 'jsonPointers: [/spec/replicas]'\n---\n{GLOBAL}: {second}"),
            "replicas",
            Cell::Kept,
        ))
    };
    let conflict = with("'jsonPointers: [/spec/paused]'");
    assert_eq!((failing(&conflict), conflict.table.combined[0]), (vec!["conflicting-setting"], Cell::Unknown));
    assert_eq!(with("|\n  jsonPointers:\n  - /spec/replicas").table.combined, [Cell::Erased]);
}

#[test]
fn the_helm_values_of_argo_cds_own_application_are_read() {
    let values = format!("{{configs: {{cm: {{{GLOBAL}: 'jsonPointers: [/spec/replicas]'}}}}}}");
    let name = format!("configs.cm.{}", GLOBAL.replace('.', "\\."));
    for source in [
        format!("source: {{helm: {{valuesObject: {values}}}}}"),
        format!("sources: [{{}}, {{helm: {{values: \"argo-cd: {values}\"}}}}]"),
        format!("source: {{helm: {{parameters: [{{name: '{name}', value: 'jsonPointers: [/spec/replicas]'}}]}}}}"),
    ] {
        let report = evaluate(&guard(&(named("argocd", &source) + &named("shop", "")), "replicas", Cell::Erased));
        assert!(report.expectations[0].met, "{source}");
        assert_eq!(report.application_in_use.as_deref(), Some("shop"));
    }
}

#[test]
fn a_rule_fails_a_check_if_it_is_dangerous_or_can_never_work() {
    for (rules, codes) in [
        ("jsonPointers: [/spec]", &["hides-critical-field"][..]),
        ("jsonPointers: [/spec/*/x]", &["pointer-wildcard"]),
        ("jsonPointers: [/spec/replica]", &["path-not-found"]),
        ("jsonPointer: [/spec/replicas]", &["unknown-key"]),
        ("[{kind: Deployment, jsonPointers: [/spec/replicas]}]", &["selects-nothing"]),
        ("jqPathExpressions: ['.spec | keys']", &["jq-fails-silently"]),
        ("jsonPointers: [/spec/paused, /spec/replicas]", &[]),
        ("[{kind: Service, jsonPointers: [/spec/type]}]", &[]),
    ] {
        assert_eq!(failing(&evaluate(&guard(rules, "replicas", Cell::Erased))), codes, "{rules}");
    }
    assert!(failing(&evaluate(&guard("jsonPointers: [/spec]", "web:1", Cell::Erased))).is_empty());
    let mut listed = scenario("jsonPointers: [/spec]", WEB);
    listed.expect.findings.push("hides-critical-field".into());
    assert!(failing(&evaluate(&listed)).is_empty());
}

#[test]
fn a_guard_that_checks_less_than_it_says_does_not_pass() {
    let report = |text: &str| evaluate(&scenario_file::read(&format!("version: 1\n{text}")).unwrap());
    assert_eq!(failing(&report("strings: [{text: a, expected: kept}]")), ["unknown-key"]);
    assert!(!report("expect: {noFindings: [hides-critical-field]}").expectations[0].met);
    assert!(report("expect: {noFindings: [jq-does-not-compile]}").expectations[0].met);
    for count in [500, 2_000] {
        let report = evaluate(&guard("", &("web\n".repeat(count) + "not there"), Cell::Kept));
        assert!(!report.expectations[count].met);
        assert_eq!(failing(&report).is_empty(), count == 500);
    }
}

#[test]
fn a_plan_says_when_it_deletes_data() {
    let claim = |annotations| in_cluster("data", annotations).replace("ConfigMap", "PersistentVolumeClaim");
    let loss = |spec: &str, claim: &str| evaluate(&app(spec, &[&in_git("a", "")], &[claim])).plan.unwrap().data_loss;
    let automated = "syncPolicy: {automated: {prune: true}}";
    let expected = "The next sync deletes data: it prunes PersistentVolumeClaim `data` automatically.";
    assert_eq!(loss(automated, &claim("")).as_deref(), Some(expected));
    assert_eq!(loss("", &claim("")), None);
    let report = evaluate(&app(automated, &[&in_git("a", "")], &[&claim("@sync-options: Prune=false")]));
    let plan = report.plan.unwrap();
    assert!(plan.data_loss.is_none() && plan.steps.iter().any(|step| step.stays));
    assert!(report.resources[0].comparison.as_ref().unwrap().note.as_ref().unwrap().ends_with("so it stays."));
}

#[test]
fn live_is_counted_once_and_only_where_it_is_the_apps() {
    let unnamed = |live: &[&str]| evaluate(&Scenario { rules: String::new(), ..app("", &[&in_git("a", "")], live) });
    let own = in_cluster("a", "");
    let of_blog = in_cluster("b", "").replace("'shop:", "'blog:");
    let report = unnamed(&[&own, &own, &of_blog, &in_cluster("c", "")]);
    let roles = Vec::from_iter(report.resources.iter().map(|resource| resource.comparison.as_ref().unwrap().standing));
    assert_eq!(roles, [ResourceRole::Compared, ResourceRole::Untracked, ResourceRole::Extraneous]);
    assert_eq!(status(&unnamed(&[&own, &own.replace("a: b", "a: z")])), Unknown);
    assert_eq!(status(&unnamed(&[&in_git("a", ""), &of_blog])), Unknown, "nothing shows which app this is");
}

#[test]
fn an_extreme_back_off_gives_numbers() {
    let retry =
        "syncPolicy: {retry: {limit: 100, backoff: {duration: 0s, factor: 9000000000000000000, maxDuration: 0s}}}";
    let plan = evaluate(&app(retry, &[&in_git("a", "")], &[])).plan.unwrap();
    assert_eq!((plan.retry_waits, plan.retry_total), (vec![0.0; 100], 0.0));
}

#[test]
fn the_last_sync_option_leaves_nothing_behind() {
    let before = app("project: default", &[], &[]);
    assert_eq!(with_option(&with_option(&before, "Replace=true", true), "Replace=true", false).rules, before.rules);
}

#[test]
fn a_proposal_erases_its_line_and_no_other() {
    let pod = |namespace: &str| {
        format!(
            "apiVersion: v1\nkind: Pod\nmetadata: {{name: web, namespace: {namespace}}}\nenv:\n- name: MODE\n  value: fast\n---\n"
        )
    };
    let mut scenario = scenario("", &(pod("dev") + &pod("prod")));
    for line in [5, 6] {
        let proposal = crate::advice::propose(&mut Engine::default(), &scenario, line, 3);
        scenario = scenario.edited(&proposal.application.edits);
    }
    let report = evaluate(&scenario);
    let erased = |at: usize| {
        Vec::from_iter(report.resources[at].live.as_ref().unwrap().erased.iter().map(|erased| &erased.pointer))
    };
    assert_eq!(erased(0), ["/env/0/name", "/env/0/value"]);
    assert!(erased(1).is_empty());
}

#[test]
fn a_rule_that_comes_too_late_and_an_assignment_have_fixes() {
    let select = ".spec.template.spec.containers[] | select(.name == \"app\")";
    for (rules, code) in [
        (format!("jqPathExpressions:\n- {select}.name\n- {select}.image # why\n"), "key-already-erased"),
        (format!("jqPathExpressions:\n- {}.image\n", select.replace("==", "=")), "jq-assignment"),
        (
            "jqPathExpressions:\n- .spec.template.spec.containers[] | if .name = \"app\" then .image else empty end\n"
                .into(),
            "jq-assignment",
        ),
    ] {
        let before = guard(&rules, "web:1", Cell::Erased);
        let after = evaluate(&before.edited(finding(&evaluate(&before), code).fix.as_ref().unwrap()));
        assert!(after.expectations[0].met && failing(&after).is_empty(), "{code}");
    }
}

#[test]
fn a_rule_that_may_select_and_has_an_unknown_effect_leaves_all_in_doubt() {
    for list in ["managedFieldsManagers: [m]", "jqPathExpressions: ['.spec | select(now > 1)']"] {
        let rules = named("a", &ignoring(&format!("namespace: shop, {list}")));
        assert_eq!(evaluate(&guard(&rules, "web:1", Cell::Kept)).table.combined, [Cell::Unknown], "{list}");
    }
}

#[test]
fn two_applications_with_one_name_do_not_pass_for_one() {
    let rule = ignoring("jsonPointers: [/spec/replicas]");
    let with = |second: &str| {
        evaluate(&guard(&(named("a", "destination: {name: dev}") + &named("a", second)), "replicas", Cell::Erased))
    };
    assert_eq!(failing(&with(&format!("destination: {{name: prod}}, {rule}"))), ["duplicate-application"]);
    let patched = with(&rule);
    assert!(failing(&patched).is_empty() && patched.expectations[0].met);
}

#[test]
fn what_belongs_under_another_key_of_a_guard_fails_it() {
    let report = |key: &str| evaluate(&scenario_file::read(&format!("version: 1\n{key}: [a]")).unwrap());
    for key in ["kept", "ignoreDifferences", "manifest", GLOBAL] {
        assert_eq!(failing(&report(key)), ["unknown-key"], "{key}");
    }
    assert!(failing(&report("author")).is_empty());
}

#[test]
fn applications_past_the_limit_fail_the_check() {
    let rules: String = (0..102).map(|number| named(&format!("a{number}"), "")).collect();
    let live = Vec::from_iter((0..200).map(|number| in_git(&format!("c{number}"), ""))).join("\n---\n");
    let report = Engine::default().evaluate(&scenario(&rules, &live), Parts::default());
    assert_eq!(failing(&report), ["input-limit"]);
    assert!(finding(&report, "input-limit").message.contains("left 1 Application unjudged"));
}

#[test]
fn jq_that_is_nested_too_deep_gives_a_finding() {
    for (open, close) in [("(", ")"), ("[", "]"), ("{a: ", "}"), ("if . then ", " end"), ("select(", ")")] {
        let rules = format!("jqPathExpressions: ['{}.spec{}']", open.repeat(600), close.repeat(600));
        let report = evaluate(&guard(&rules, "web:1", Cell::Kept));
        assert_eq!((failing(&report), report.table.combined[0]), (vec!["jq-unsupported"], Cell::Unknown), "{open}");
    }
}

#[test]
fn a_fix_is_offered_among_more_findings_than_are_listed() {
    let pointers = Vec::from_iter((0..120).map(|number| format!("spec/a{number}"))).join(", ");
    let report = evaluate(&scenario(&format!("jsonPointers: [spec/replicas, {pointers}]"), WEB));
    assert_eq!(finding(&report, "pointer-malformed").fix_title.as_deref(), Some("Write `/spec/replicas`"));
}
