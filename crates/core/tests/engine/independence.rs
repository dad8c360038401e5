//! A resource's result depends neither on its neighbours nor on what the engine has cached.

use std::cell::RefCell;

use driftlens_core::{Engine, STACK_BYTES, evaluate};
use driftlens_model::{Parts, Scenario, SyncStatus};
use proptest::{prelude::*, sample::subsequence, test_runner::TestRunner};

use crate::apps::{SERVER_SIDE_APPLY, app, in_cluster, in_git};
use crate::support::seeded;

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
