//! `driftlens eval`.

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
