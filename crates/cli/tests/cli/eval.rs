//! `driftlens eval`.

use driftlens_model::Scenario;
use serde_json::json;

use crate::folder::{DEPLOYMENT, Folder, application, scenario};

#[test]
fn prints_the_whole_report_for_json_on_standard_input() {
    let input = json!({"version": 1, "rules": application("jsonPointers", "/spec/template"), "live": DEPLOYMENT});
    let run = Folder::new().pipe(&input.to_string(), "eval -");
    assert_eq!(run.status, 0, "{run}");
    assert_eq!(run.json()["resources"][0]["live"]["normalized"]["spec"], json!({"replicas": 7, "paused": false}));
}

#[test]
fn trouble_inside_an_input_is_a_finding_and_no_failure() {
    let run = Folder::new().with("s.yaml", scenario("a: [", "")).run("eval s.yaml");
    assert_eq!((run.status, &run.json()["findings"][0]["severity"]), (0, &json!("error")));
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let run = Folder::new().pipe("version: 99\n", "eval -");
    run.ends(2, "99");
    assert_eq!(run.stdout, "");
}

#[test]
fn endless_jq_is_stopped() {
    for endless in ["repeat(.spec)", "'def f: [f]; f'"] {
        let folder = Folder::new().with("s.yaml", scenario(&application("jqPathExpressions", endless), ""));
        folder.run("eval s.yaml").ends(0, "\"jq-timeout\"");
    }
}

#[test]
fn deep_nesting_is_read_up_to_the_limit_and_refused_beyond_it() {
    let run = |depth| {
        let live = format!("{DEPLOYMENT}deep:\n{}1\n", "- ".repeat(depth));
        Folder::new().pipe(&json!({"version": 1, "live": live}).to_string(), "eval -")
    };
    run(250).ends(0, "\"unreadable\": []");
    run(10_000).ends(0, "256");
}

#[test]
fn the_report_is_printed_as_a_whole_one_would_be() {
    let pod = |name| format!("apiVersion: v1\nkind: Pod\nmetadata: {{name: {name}}}\n");
    for live in [String::new(), pod("a") + "---\n" + &pod("b")] {
        let scenario = Scenario { desired: live.clone(), live, ..Scenario::default() };
        let run = Folder::new().pipe(&serde_json::to_string(&scenario).unwrap(), "eval -");
        assert_eq!(run.stdout, serde_json::to_string_pretty(&driftlens_core::evaluate(&scenario)).unwrap() + "\n");
    }
}
