//! The verdict: who takes part, tracking, what is unknown, what a difference is, and its cures.

use driftlens_core::{Engine, evaluate};
use driftlens_model::SyncStatus::{OutOfSync, Synced, Unknown};
use driftlens_model::{Action, ApplyMethod, Comparison, Cure, Nature, ResourceRole, Scenario, Strategy, SyncStatus};

use crate::apps::{SERVER_SIDE_APPLY, app, configured, example, in_cluster, in_git, replaced, state, status};
use crate::support::{finding, resource};

fn first(scenario: &Scenario) -> Comparison {
    evaluate(scenario).resources.remove(0).comparison.unwrap()
}

/// Beside a resource that is in sync: the other one's standing and status, and the app's status.
fn beside_a_synced_one(desired: &str, live: &str, settings: &str) -> (ResourceRole, Option<SyncStatus>, SyncStatus) {
    let scenario = app("", &[&in_git("web", ""), desired], &[&in_cluster("web", ""), live]);
    let report = evaluate(&configured(scenario, "argocd-cm", settings));
    let other = report.resources.iter().find(|resource| resource.name == "other").unwrap();
    let comparison = other.comparison.as_ref().unwrap();
    (comparison.standing, comparison.status, status(&report))
}

#[test]
fn what_only_git_has_is_missing_unless_it_is_a_hook() {
    let of = |annotations| beside_a_synced_one(&in_git("other", annotations), "", "");
    assert_eq!(of(""), (ResourceRole::Missing, Some(OutOfSync), OutOfSync));
    assert_eq!(of("@compare-options: IgnoreExtraneous"), (ResourceRole::Missing, Some(OutOfSync), OutOfSync));
    assert_eq!(of("@hook: PreSync"), (ResourceRole::Hook, None, Synced));
    assert_eq!(of("helm.sh/hook: test"), (ResourceRole::Hook, None, Synced));
    assert_eq!(of("helm.sh/hook: crd-install"), (ResourceRole::Missing, Some(OutOfSync), OutOfSync));
    assert_eq!(of("@hook: Skip"), (ResourceRole::Skipped, None, Synced));
}

#[test]
fn what_only_the_cluster_has_is_extraneous_if_it_is_the_apps() {
    let of = |live: String| beside_a_synced_one("", &live, "");
    let tracked = in_cluster("other", "");
    assert_eq!(of(tracked.clone()), (ResourceRole::Extraneous, Some(OutOfSync), OutOfSync));
    let tolerated = in_cluster("other", "@compare-options: IgnoreExtraneous");
    assert_eq!(of(tolerated), (ResourceRole::Extraneous, Some(OutOfSync), Synced));
    assert_eq!(of(in_cluster("other", "@hook: PostSync")), (ResourceRole::Hook, None, Synced));
    let not_the_apps = [
        in_git("other", ""),
        replaced(&tracked, "'shop:", "'blog:"),
        replaced(&tracked, "shop/other", "shop/copied-from"),
        replaced(&tracked, "name: other", "name: other, ownerReferences: [{kind: Widget, name: web}]"),
    ];
    for live in not_the_apps {
        assert_eq!(of(live), (ResourceRole::Untracked, None, Synced));
    }
}

#[test]
fn an_excluded_kind_does_not_count() {
    let widget = "{apiVersion: tools.example.com/v1, kind: Widget, metadata: {name: other}}";
    let of = |settings| beside_a_synced_one(widget, "", settings);
    let excluded = (ResourceRole::Excluded, None, Synced);
    assert_eq!(of(r#"resource.exclusions: '[{apiGroups: ["*.example.com"], kinds: ["*"]}]'"#), excluded);
    assert_eq!(of("resource.inclusions: '[{kinds: [ConfigMap]}]'"), excluded);
    assert_eq!(of("resource.exclusions: '[{kinds: [Widget], clusters: [https://edge]}]'").0, ResourceRole::Missing);
}

#[test]
fn tracking_by_label_adds_the_label_and_prunes_by_it() {
    let labelled = |name| replaced(&in_git(name, ""), "annotations: {}", "labels: {app.kubernetes.io/instance: shop}");
    let by_label = |live: &[&str]| {
        configured(app("", &[&in_git("web", "")], live), "argocd-cm", "application.resourceTrackingMethod: label")
    };
    assert_eq!(status(&evaluate(&by_label(&[&labelled("web")]))), Synced);
    assert_eq!(status(&evaluate(&by_label(&[&labelled("web"), &labelled("old")]))), OutOfSync);
    assert_eq!(status(&evaluate(&by_label(&[&labelled("web"), &in_cluster("old", "")]))), Synced);
    assert_eq!(first(&by_label(&[&in_git("web", "")])).differences[0].nature, Nature::Tracking);
}

#[test]
fn an_app_outside_argo_cds_namespace_is_tracked_with_its_own() {
    let as_app = |name: &str| replaced(&in_cluster("web", ""), "'shop:", &format!("'{name}:"));
    assert_eq!(first(&app("", &[&in_git("web", "")], &[&as_app("team_shop")])).status, Some(Synced));
    let foreign = first(&app("", &[&in_git("web", "")], &[&as_app("rival_shop")]));
    assert_eq!((foreign.status, foreign.differences[0].nature), (Some(OutOfSync), Nature::Tracking));
}

#[test]
fn the_controllers_setting_changes_the_diff_and_not_the_apply() {
    let scenario = app("", &[&in_git("web", "")], &[&in_cluster("web", "")]);
    let mut scenario = configured(scenario, "argocd-cmd-params-cm", "controller.diff.server.side: 'true'");
    let resource = evaluate(&scenario).resources.remove(0);
    assert_eq!(resource.comparison.unwrap().strategy, Strategy::ServerSide);
    assert_eq!(resource.sync.unwrap().write.method, ApplyMethod::ClientSide);
    let opt_out = "team, annotations: {argocd.argoproj.io/compare-options: ServerSideDiff=false}";
    scenario.rules = replaced(&scenario.rules, "team", opt_out);
    assert_eq!(first(&scenario).strategy, Strategy::ThreeWay);
}

#[test]
fn server_side_diff_sees_no_difference_in_what_a_paste_lacks_or_a_newer_server_adds() {
    for name in ["statefulset-untouched.ssa", "crd-untouched.ssa", "deployment-untouched.ssa"] {
        let scenario = configured(state(name, ""), "argocd-cmd-params-cm", "controller.diff.server.side: 'true'");
        let newer = replaced(&scenario.live, "\nspec:\n", "\nspec:\n  fromANewerRelease: true\n");
        for live in [scenario.desired.clone(), newer] {
            let comparison = first(&Scenario { live, ..scenario.clone() });
            assert_eq!(
                (comparison.strategy, comparison.status),
                (Strategy::ServerSide, Some(Synced)),
                "{comparison:?}"
            );
        }
    }
}

#[test]
fn the_api_server_is_not_simulated_for_a_field_that_only_the_cluster_knows() {
    let scenario = state("deployment-untouched.ssa", SERVER_SIDE_APPLY);
    let mut scenario = configured(scenario, "argocd-cmd-params-cm", "controller.diff.server.side: 'true'");
    scenario.desired = replaced(&scenario.desired, "\nspec:\n", "\nspec:\n  fromANewerRelease: 1\n");
    let action = |scenario: &Scenario| evaluate(scenario).resources.remove(0).sync.unwrap().write.action;
    assert_eq!(action(&scenario), Action::Fail);
    scenario.live = replaced(&scenario.live, "\nspec:\n", "\nspec:\n  fromANewerRelease: 2\n");
    assert_eq!((first(&scenario).status, action(&scenario)), (Some(Unknown), Action::Unknown));
}

fn secrets(desired: &str, live: &str) -> Scenario {
    let secret = |data| format!("{{apiVersion: v1, kind: Secret, metadata: {{name: web}}, {data}}}");
    Scenario { desired: secret(desired), live: secret(live), ..Scenario::default() }
}

#[test]
fn a_masked_secret_is_unknown_in_the_verdict_and_in_the_sync() {
    for desired in ["data: {key: ++++++++}", "data: {key: YQ==}"] {
        let resource = evaluate(&secrets(desired, "data: {key: ++++++++}")).resources.remove(0);
        assert_eq!(resource.comparison.unwrap().status, Some(Unknown));
        assert_eq!(resource.sync.unwrap().write.action, Action::Unknown);
    }
}

#[test]
fn a_secrets_value_is_not_repeated_in_a_finding() {
    let secret =
        |value: &str| format!("{{apiVersion: v1, kind: Secret, metadata: {{name: a}}, data: {{key: {value}}}}}");
    let rules = "ignoreDifferences: [{kind: Secret, jsonPointers: [/data/key]}]";
    let report = evaluate(&app(rules, &[&secret("aHVudGVyMg==")], &[&secret("b2xk")]));
    assert!(crate::support::finding(&report, "overwritten-on-sync").message.contains(": `data.key` changes."));
}

#[test]
fn without_managed_fields_only_a_manager_rule_that_matters_is_unknown() {
    let rule = "ignoreDifferences: [{kind: ConfigMap, managedFieldsManagers: [kubectl-edit]}]";
    let desired = in_git("web", "");
    let same = in_cluster("web", "");
    let edited = replaced(&same, "a: b", "a: c");
    let plain = first(&app("", &[&desired], &[&edited]));
    assert_eq!(plain.status, Some(OutOfSync));
    assert!(plain.assumptions.concat().contains("Hide Managed Fields"));
    assert_eq!(first(&app(rule, &[&desired], &[&edited])).status, Some(Unknown));
    assert_eq!(first(&app(rule, &[&desired], &[&same])).status, Some(Synced));
}

#[test]
fn nothing_is_missing_or_extraneous_while_an_input_is_broken_or_empty() {
    let desired = in_git("web", "");
    let live = in_cluster("web", "");
    for scenario in [app("", &[&desired], &[]), app("", &[&desired], &["a: ["]), app("", &["a: ["], &[&live])] {
        assert_eq!((first(&scenario).status, status(&evaluate(&scenario))), (Some(Unknown), Unknown));
    }
}

fn defaulted_weight() -> Scenario {
    Scenario { crds: resource("crd-virtualservice"), ..state("weight-defaulted.ssa", SERVER_SIDE_APPLY) }
}

#[test]
fn a_default_is_certain_only_with_the_definition() {
    let nature = |scenario: &Scenario| first(scenario).differences[0].nature;
    assert_eq!(nature(&defaulted_weight()), Nature::Default);
    assert_eq!(nature(&Scenario { crds: String::new(), ..defaulted_weight() }), Nature::LikelyDefault);
    let shifted = replaced(&defaulted_weight().live, "weight: 1", "weight: 80");
    assert_eq!(nature(&Scenario { live: shifted, ..defaulted_weight() }), Nature::Change);
}

#[test]
fn a_respelling_is_the_same_amount_and_nothing_else() {
    let nature = |desired, live| {
        let widget =
            |value| format!("{{apiVersion: a.io/v1, kind: Widget, metadata: {{name: a}}, spec: {{b: {value}}}}}");
        first(&Scenario { desired: widget(desired), live: widget(live), ..Scenario::default() }).differences[0].nature
    };
    for (desired, live) in [("1024Mi", "1Gi"), ("0.5", "500m"), ("1h", "1h0m0s")] {
        assert_eq!(nature(desired, live), Nature::Respelling, "{desired}");
    }
    for (desired, live) in [("1G", "1Gi"), ("'1.10'", "'1.1'"), ("false", "0"), ("''", "false")] {
        assert_eq!(nature(desired, live), Nature::Change, "{desired}");
    }
}

#[test]
fn each_difference_names_its_writer_and_the_rule_that_hides_it() {
    let differences = first(&example("field-manager")).differences;
    let seen: Vec<_> =
        differences.iter().map(|one| (one.writers.join(" "), one.hidden_by.len(), one.critical)).collect();
    assert_eq!(seen, [("kubectl-edit".into(), 0, true), ("kube-controller-manager".into(), 1, false)]);
}

/// The cures for the first difference, each of which must make the app Synced.
fn cures(scenario: &Scenario) -> Vec<Cure> {
    let cures = Engine::default().cures(scenario, 0, 0);
    for cure in cures.iter().filter(|cure| cure.verified && !cure.edits.is_empty()) {
        assert_eq!((cure.status, status(&evaluate(&scenario.edited(&cure.edits)))), (Synced, Synced), "{cure:?}");
    }
    cures
}

#[test]
fn a_defaulted_weight_is_cured_by_server_side_diff_in_git_or_by_a_rule() {
    let cures = cures(&defaulted_weight());
    let titles = Vec::from_iter(cures.iter().map(|cure| &*cure.title));
    assert_eq!(titles, ["Turn on server-side diff", "Declare it in Git", "Ignore the field"]);
    assert!(cures[1].snippet.contains("weight: 1") && cures[2].snippet.contains("weight"), "{cures:?}");
}

#[test]
fn a_persons_change_is_synced_away_and_never_ignored() {
    let cures = cures(&state("image-edited.csa", ""));
    assert_eq!(Vec::from_iter(cures.iter().map(|cure| &*cure.title)), ["Sync", "Declare it in Git"]);
}

#[test]
fn a_difference_that_is_hidden_or_not_there_has_no_cure() {
    assert_eq!(cures(&example("hidden-image-edit")), []);
    assert_eq!(Engine::default().cures(&defaulted_weight(), 9, 9), []);
}

#[test]
fn the_last_applied_copy_stands_in_for_git() {
    for (name, expected) in [("deployment-untouched.csa", Synced), ("image-edited.csa", OutOfSync)] {
        let alone = Scenario { desired: String::new(), ..state(name, "") };
        let desired = Engine::default().desired_from_live(&alone).unwrap();
        assert_eq!(status(&evaluate(&Scenario { desired, ..alone })), expected);
    }
    assert_eq!(Engine::default().desired_from_live(&state("image-edited.ssa", "")), None);
}

#[test]
fn differences_past_the_limit_are_not_left_out_in_silence() {
    let config_map = |value: &str| {
        let data: String = (0..501).map(|key| format!("  k{key}: {value}\n")).collect();
        format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: c}}\ndata:\n{data}")
    };
    let report = evaluate(&Scenario { live: config_map("a"), desired: config_map("b"), ..Scenario::default() });
    assert!(finding(&report, "input-limit").message.contains("limit of 500 differences"));
}

/// Argo CD 3.4.3 gave the verdicts for the watched object after a write, and their opposites after a start.
#[test]
fn a_traffic_policy_that_only_a_watch_shows_leaves_the_status_open() {
    let service = |metadata: &str, spec: &str| {
        let spec = format!("{{type: ExternalName, externalName: db.example.com, {spec}}}");
        format!("{{apiVersion: v1, kind: Service, metadata: {{name: db, namespace: shop, {metadata}}}, spec: {spec}}}")
    };
    let verdicts = |in_git: &str, owned: &str, shown: &str| {
        let metadata = format!(
            "annotations: {{argocd.argoproj.io/tracking-id: 'shop:/Service:shop/db'}}, managedFields: \
             [{{manager: argocd-controller, operation: Update, apiVersion: v1, fieldsV1: {{f:spec: {{f:type: {{}}, {owned}}}}}}}]"
        );
        let scenario = app("", &[&service("", in_git)], &[&service(&metadata, shown)]);
        let server_side = configured(scenario.clone(), "argocd-cmd-params-cm", "controller.diff.server.side: 'true'");
        [scenario, server_side].map(|scenario| status(&evaluate(&scenario)))
    };
    let policy = "internalTrafficPolicy: Local";
    let owned = "f:internalTrafficPolicy: {}";
    assert_eq!(verdicts(policy, owned, ""), [Unknown, Unknown]);
    assert_eq!(verdicts(policy, owned, policy), [Synced, OutOfSync]);
    assert_eq!(verdicts("", owned, ""), [Synced, Unknown]);
    assert_eq!(verdicts("", "", ""), [Synced, Synced]);
}
