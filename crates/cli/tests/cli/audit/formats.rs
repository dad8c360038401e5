//! Text, annotations, SARIF and Markdown. The npm package's tests hold SARIF against its schema.

use super::{Checkout, application, fine, too_broad};
use crate::folder::Run;

/// One error in two files, another error, and a rule that passes.
fn mixed() -> Checkout {
    Checkout::new()
        .with("a.yaml", too_broad("a"))
        .with("b.yaml", too_broad("b"))
        .with("c.yaml", application("c", "/spec/template"))
        .with("d.yaml", fine("d"))
}

#[test]
fn text_has_the_summary_first_and_the_worst_next() {
    let run = mixed().audit("");
    let start = "Audit FAILED: 2 errors, 0 warnings
  4 Applications in 5 files; manifests known for 4
  3 rules: 2 too-broad, 1 ok

error[too-broad]: /spec on apps/Deployment
";
    assert!(run.stdout.starts_with(start), "{run}");
    run.ends(1, "  --> a.yaml:9\n  --> b.yaml:9\n  2 apps: a, b\n");
    run.ends(1, "Rules that pass\n  ok  1 app  d.yaml:9  /spec/replicas on apps/Deployment\n");
    assert_eq!(run.stderr, "");
}

#[test]
fn every_row_is_annotated_before_any_is_twice_and_the_job_gets_a_summary() {
    let checkout = mixed().with("../summary.md", "Earlier.\n");
    let run = Run::of(checkout.command("--format github").env("GITHUB_STEP_SUMMARY", "../summary.md"), "");
    let files = run.stdout.lines().filter_map(|line| Some(line.strip_prefix("::error file=")?.split_once(',')?.0));
    assert_eq!(Vec::from_iter(files), ["a.yaml", "c.yaml", "b.yaml"]);
    let summary = String::from_utf8(checkout.read("../summary.md")).unwrap();
    assert_eq!(summary, format!("Earlier.\n{}", checkout.audit("--format markdown").stdout));
    assert!(summary.contains("| `a.yaml:9`, `b.yaml:9` | `a`, `b` |\n"), "{summary}");
}

#[test]
fn sarif_has_a_result_for_each_place() {
    let sarif = mixed().with("é #1.yaml", too_broad("e")).audit("--format sarif").json();
    let results = sarif["runs"][0]["results"].as_array().unwrap();
    let uris = results.iter().map(|result| &result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]);
    assert_eq!(Vec::from_iter(uris), ["a.yaml", "b.yaml", "%C3%A9%20%231.yaml", "c.yaml"]);
    assert!(results.iter().all(|result| result["ruleId"] == "too-broad" && result["level"] == "error"));
}

#[test]
fn a_rule_commands_neither_the_terminal_nor_the_runner() {
    let checkout = Checkout::new().with("a.yaml", application("a", r#""x\n::stop-commands::y\e[2J##[error]""#));
    for format in ["text", "github", "markdown", "sarif", "json"] {
        let run = checkout.audit(&format!("--format {format}"));
        run.ends(1, "stop-commands");
        assert!(!run.stdout.contains('\u{1b}') && !run.stdout.contains("##["), "{run}");
        assert!(!run.stdout.lines().any(|line| line.trim_start().starts_with("::stop")), "{run}");
    }
}

#[test]
fn a_long_report_fits_into_a_comment_and_ends_with_its_outcome_on_a_terminal() {
    let apps = (0..150).map(|index| application(&format!("a{index}"), &format!("{}{index}", "x".repeat(400))));
    let checkout = Checkout::new().with("a.yaml", Vec::from_iter(apps).join("---\n"));
    assert!(checkout.audit("").stdout.ends_with("\nAudit FAILED: 150 errors, 0 warnings\n"));
    let run = checkout.audit("--format markdown");
    run.ends(1, "more, which `driftlens audit --all` lists.");
    assert!(run.stdout.len() < 65_536);
}
