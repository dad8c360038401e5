//! No command prints a value of a Secret, unless `--show-secrets` is given.

use serde_json::json;

use crate::folder::{Folder, Run};

/// A part of every value below, plain and in base64. Even a value that is cut short shows its start.
const TRACES: [&str; 2] = ["tangerine", "dGFuZ2VyaW5l"];

const COMMANDS: [&str; 7] = ["erase", "diff", "plan", "eval", "check", "check --format=json", "check --format=github"];

/// Its value is `tangerine-live`, and the last-applied copy has an older one.
const LIVE: &str = r#"apiVersion: v1
kind: Secret
metadata:
  name: db
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"v1","kind":"Secret","metadata":{"name":"db"},"stringData":{"password":"tangerine-old"}}
data:
  password: dGFuZ2VyaW5lLWxpdmU= # tangerine-comment
"#;

fn secret(rest: &str) -> String {
    format!("apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\n{rest}\n")
}

fn desired() -> String {
    secret("stringData:\n  password: tangerine-git")
}

fn leaks(run: &Run) -> bool {
    let printed = run.to_string();
    TRACES.iter().any(|trace| printed.contains(trace))
}

/// Runs every command on the inputs: as a scenario in JSON and in YAML, as a code block, and as files of their own.
#[track_caller]
fn assert_masked(rules: &str, desired: &str, live: &str) {
    let indented = |text: &str| text.lines().map(|line| format!("  {line}\n")).collect::<String>();
    let yaml = format!(
        "version: 1\nrules: |\n{}desired: |\n{}live: |\n{}",
        indented(rules),
        indented(desired),
        indented(live)
    );
    let folder = Folder::new()
        .with("s.json", json!({"version": 1, "rules": rules, "desired": desired, "live": live}).to_string())
        .with("s.md", format!("```driftlens\n{yaml}```\n"))
        .with("s.yaml", yaml)
        .with("rules.yaml", rules)
        .with("git.yaml", desired)
        .with("live.yaml", live);
    let mut lines = vec!["check s.md".to_owned(), "erase s.md".to_owned()];
    for command in COMMANDS {
        lines.extend(["s.json", "s.yaml"].map(|file| format!("{command} {file}")));
    }
    lines.extend(
        ["diff", "plan"].map(|command| format!("{command} --desired git.yaml --live live.yaml --rules rules.yaml")),
    );
    lines.extend(["check", "erase"].map(|command| format!("{command} git.yaml live.yaml --rules rules.yaml")));

    let mut is_shown_on_request = false;
    for line in lines {
        let masked = folder.run(&line);
        let shown = folder.run(&format!("{line} --show-secrets"));
        assert!(!leaks(&masked), "{line}: {masked}");
        assert_eq!(masked.status, shown.status, "{line}: masking changed the verdict");
        is_shown_on_request |= leaks(&shown);
    }
    assert!(is_shown_on_request);
}

#[test]
fn not_in_erased_lines_or_the_last_applied_copy() {
    assert_masked("jsonPointers: [/data, /metadata/annotations]", &desired(), LIVE);
}

#[test]
fn not_in_what_a_sync_writes() {
    let rules = "ignoreDifferences: [{kind: Secret, jsonPointers: [/data]}]\nsyncPolicy: {syncOptions: [RespectIgnoreDifferences=true]}";
    assert_masked(rules, &desired(), LIVE);
}

#[test]
fn not_in_the_error_of_a_jq_expression() {
    assert_masked("jqPathExpressions: ['.data[] | select(.name == \"x\")']", &desired(), LIVE);
}

#[test]
fn not_in_the_excerpt_under_a_finding() {
    assert_masked("/type", &secret("stringData:\n  password: tangerine-one\n  password: tangerine-two"), LIVE);
    assert_masked("/type", &secret("stringData:\n  password: tangerine-one: [tangerine-two"), LIVE);
}

#[test]
fn not_under_a_misspelt_key() {
    assert_masked("/type", &secret("stringdata:\n  password: tangerine-git"), LIVE);
}

#[test]
fn not_as_a_copy_in_another_resource_or_in_a_rule() {
    let config_map =
        |url: &str| format!("---\napiVersion: v1\nkind: ConfigMap\nmetadata: {{name: a}}\ndata: {{url: {url}}}\n");
    let rules = "jqPathExpressions: ['.data[] | select(. == \"tangerine-live\")']";
    let desired = desired() + &config_map("postgres://app:tangerine-git@db");
    assert_masked(rules, &desired, &(LIVE.to_owned() + &config_map("tangerine-live")));
}

#[test]
fn not_where_a_long_value_is_cut_short() {
    let long = format!("tangerine-{}", "0123456789".repeat(200));
    let one_line = json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "db"}, "stringData": {"a": long, "b": "tangerine-b"}});
    assert_masked("jqPathExpressions: ['.data.b', '.data.a | .x']", &desired(), &one_line.to_string());
}

#[test]
fn not_in_a_string_that_is_expected_which_is_judged_all_the_same() {
    for whole_or_part in ["tangerine-git", "tangerine"] {
        let line = format!("check git.yaml --rules - --kept {whole_or_part}");
        let run = Folder::new().with("git.yaml", desired()).pipe("/data", &line);
        run.ends(1, "but it is erased");
        assert!(!leaks(&run), "{run}");
    }
}

#[test]
fn not_in_the_error_about_a_scenario_that_cannot_be_read() {
    let scenario = json!({"version": 1, "live": desired(), "expect": {"status": "tangerine-git"}});
    for command in COMMANDS {
        let run = Folder::new().pipe(&scenario.to_string(), &format!("{command} -"));
        run.ends(2, "<stdin>");
        assert!(!leaks(&run), "{run}");
    }
}

#[test]
fn a_short_value_is_masked_in_the_secret_alone() {
    let live = secret("immutable: true\nstringData:\n  debug: 'true'");
    let run =
        Folder::new().with("live.yaml", live).pipe("jsonPointers: [/data, /immutable]", "erase live.yaml --rules -");
    run.ends(0, "immutable: true");
    assert!(run.stdout.contains("debug: ") && !run.stdout.contains("'true'"), "{run}");
}
