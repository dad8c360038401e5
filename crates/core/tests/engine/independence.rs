//! A resource's result depends neither on its neighbours nor on what the engine has cached.

use std::cell::RefCell;

use driftlens_core::{Engine, STACK_BYTES, evaluate};
use driftlens_model::{Parts, Scenario, SyncStatus};
use proptest::{prelude::*, sample::subsequence, test_runner::TestRunner};

use crate::apps::{SERVER_SIDE_APPLY, app, application, in_cluster, in_git};
use crate::support::{finding, seeded};

#[test]
fn a_costly_resource_does_not_change_the_one_after_it() {
    let rule = r#"ignoreDifferences: [{kind: ConfigMap, jqPathExpressions: ['if .metadata.name == "costly" then repeat(.) else .data end']}]"#;
    let cheap = [in_git("cheap", ""), in_cluster("cheap", "").replace("a: b", "a: z")];
    let report = evaluate(&app(rule, &[&in_git("costly", ""), &cheap[0]], &[&in_cluster("costly", ""), &cheap[1]]));
    let statuses = Vec::from_iter(report.resources.iter().map(|resource| resource.comparison.as_ref().unwrap().status));
    assert_eq!(statuses, [Some(SyncStatus::Unknown), Some(SyncStatus::Synced)]);
}

#[test]
fn cached_equals_fresh_in_any_order() {
    let specs = ["", SERVER_SIDE_APPLY, "ignoreDifferences: [{kind: ConfigMap, name: b, jsonPointers: [/data/a]}]"];
    let names = || subsequence(vec!["a", "b", "c", "d"], 1..=4).prop_shuffle();
    let scenarios = (prop::sample::select(specs.to_vec()), names(), names(), prop::sample::select(vec!["a", "b", "c"]));
    let engine = RefCell::new(Engine::default());
    let result = TestRunner::new(seeded(100)).run(&scenarios, |(spec, desired, live, drifted)| {
        let desired = Vec::from_iter(desired.iter().map(|name| in_git(name, "")));
        let data = |name: &str| if name == drifted { "a: z" } else { "a: b" };
        let live = Vec::from_iter(live.iter().map(|name| in_cluster(name, "").replace("a: b", data(name))));
        let scenario = Scenario { desired: desired.join("\n---\n"), live: live.join("\n---\n"), ..app(spec, &[], &[]) };
        prop_assert_eq!(engine.borrow_mut().evaluate(&scenario, Parts::ALL), evaluate(&scenario));
        Ok(())
    });
    result.unwrap();
}

#[test]
fn the_deepest_input_fits_the_stack() {
    let nested = |leaf| {
        format!(
            "apiVersion: a/v1\nkind: Deep\nmetadata: {{name: a}}\nspec: {}{leaf}{}",
            "{a: ".repeat(250),
            "}".repeat(250)
        )
    };
    let rules = "ignoreDifferences: [{group: a, kind: Deep, jqPathExpressions: ['.. | .b?']}]
  syncPolicy: {syncOptions: [ServerSideApply=true, RespectIgnoreDifferences=true]}";
    let scenario = app(rules, &[&nested(1)], &[&nested(2)]);
    let thread =
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || evaluate(&scenario).app.unwrap().status);
    assert_eq!(thread.unwrap().join().unwrap(), SyncStatus::OutOfSync);
}

/// It uses up a long run's steps at once, by asking for a string that would take more to build.
const COSTLY: &str = r#"("x" * 60000000)"#;

#[test]
fn past_the_bound_on_all_runs_a_finding_says_so_and_quick_runs_keep_their_results() {
    let rule = format!(
        r#"ignoreDifferences: [{{kind: ConfigMap, jqPathExpressions: ['if .metadata.name == "cheap" then .data else .[{COSTLY}] end']}}]"#
    );
    let mut names = Vec::from_iter((0..70).map(|number| format!("c{number}")));
    names.insert(35, "cheap".into());
    let scenario = Scenario {
        desired: Vec::from_iter(names.iter().map(|name| in_git(name, ""))).join("\n---\n"),
        live: Vec::from_iter(names.iter().map(|name| in_cluster(name, "").replace("a: b", "a: z"))).join("\n---\n"),
        ..app(&rule, &[], &[])
    };
    let report = evaluate(&scenario);
    assert!(finding(&report, "input-limit").fails_check);
    let cheap = report.resources.iter().find(|resource| resource.name == "cheap").unwrap();
    assert_eq!(cheap.comparison.as_ref().unwrap().status, Some(SyncStatus::Synced));
}

#[test]
fn the_bound_holds_over_all_applications_whatever_is_cached() {
    let application = |number: usize| {
        let rule = format!("ignoreDifferences: [{{kind: ConfigMap, jqPathExpressions: ['.[{COSTLY}].a{number}']}}]");
        application(&rule).replace("name: shop", &format!("name: a{number}"))
    };
    let rules = Vec::from_iter((0..80).map(application)).join("---\n");
    let mut scenario = Scenario { rules, live: in_git("a", ""), ..Scenario::default() };
    let mut engine = Engine::default();
    assert!(finding(&engine.evaluate(&scenario, Parts::ALL), "input-limit").message.contains("Applications unjudged"));
    scenario.title = "Another call".into();
    assert_eq!(engine.evaluate(&scenario, Parts::ALL), evaluate(&scenario));
}
