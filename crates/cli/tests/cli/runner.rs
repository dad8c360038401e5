//! GitHub's runner never takes users' text for a command.

use serde_json::json;

use crate::folder::{Folder, Run};

const COMMANDS: &str = "x\n::error::planted\n  ::warning::planted\r::notice::planted ##[error]planted";

/// The lines that the runner would obey, but for the annotations that `--format github` is there to write.
fn obeyed_lines(run: &Run) -> Vec<&str> {
    let lines = run.stdout.split(['\n', '\r']).chain(run.stderr.split(['\n', '\r']));
    let is_annotation =
        |line: &str| ["::error file=", "::warning file=", "::notice file="].iter().any(|start| line.starts_with(start));
    lines.filter(|line| line.contains("##[") || (line.trim_start().starts_with("::") && !is_annotation(line))).collect()
}

#[track_caller]
fn assert_defused(run: &Run) {
    assert!(run.to_string().contains("planted"), "the text was not printed at all: {run}");
    assert_eq!(obeyed_lines(run), [""; 0], "{run}");
}

fn config_map(value: &str) -> String {
    let name = "::error::planted ##[error]";
    json!({"apiVersion": "v1", "kind": "::error::planted", "metadata": {"name": name}, "data": {COMMANDS: value, "b": COMMANDS}})
        .to_string()
}

#[test]
fn not_in_names_values_rules_or_strings_with_any_command_or_format() {
    let scenario = json!({
        "version": 1,
        "rules": json!({"jsonPointers": ["/data/b", COMMANDS]}).to_string(),
        "desired": config_map("a"),
        "live": config_map(COMMANDS),
        "strings": [{"text": COMMANDS, "expect": "kept"}],
    });
    let folder = Folder::new().with("s.json", scenario.to_string());
    for command in ["erase", "diff", "plan", "eval", "check", "check --format=json", "check --format=github"] {
        assert_defused(&folder.run(&format!("{command} s.json")));
    }
}

#[test]
fn not_in_the_error_about_a_file() {
    let folder = Folder::new().with("s.json", json!({"version": 1, "expect": {"status": COMMANDS}}).to_string());
    for command in ["erase", "diff", "eval", "check --format=json", "check --format=github"] {
        assert_defused(&folder.run(&format!("{command} s.json")));
    }
}

#[test]
fn not_in_arguments_or_file_names() {
    let folder = Folder::new();
    for arguments in [&[COMMANDS][..], &["check", "--format", COMMANDS], &["check", "--format=github", COMMANDS]] {
        assert_defused(&Run::of(&mut folder.command(arguments), ""));
        assert_defused(&Run::of(folder.command(arguments).env("CLICOLOR_FORCE", "1"), ""));
    }
}

#[test]
fn json_reads_back_as_it_was() {
    let run = Folder::new().pipe(&json!({"version": 1, "live": config_map("a")}).to_string(), "eval -");
    assert_eq!(run.json()["resources"][0]["live"]["normalized"]["data"]["b"], COMMANDS);
}
