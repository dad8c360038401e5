//! Input that holds nothing never passes.

use crate::folder::{DEPLOYMENT, Folder, application};

/// What is left in a file or a pipe when the command before failed.
const LEFTOVERS: [&str; 10] = [
    "",
    " \r\n\n",
    "---\n# Source: shop/templates/web.yaml\n---\n",
    "null\n",
    "{}\n",
    "No resources found in shop namespace.\n",
    "Error: failed to download \"shop/web\"\n",
    "error: the server doesn't have a resource type \"widgets\"\n",
    "The connection to the server localhost:8080 was refused - did you specify the right host or port?\n",
    "WARNING: Kubernetes configuration file is group-readable. This is insecure. Location: /home/a/.kube/config\n",
];

const EMPTY_LIST: &str = "apiVersion: v1\nitems: []\nkind: List\nmetadata:\n  resourceVersion: \"\"\n";

#[test]
fn what_a_failed_command_leaves_is_unusable_for_every_input() {
    let lines = [
        "check web.yaml --rules - --kept shop/web",
        "check web.yaml --rules app.yaml -",
        "check web.yaml - --rules app.yaml",
        "erase web.yaml --rules app.yaml --crds -",
        "diff --desired web.yaml - --live web.yaml",
        "diff --desired web.yaml --live web.yaml --rules -",
        "plan --desired web.yaml --live -",
        "plan --desired web.yaml --crds -",
    ];
    let folder = Folder::new();
    for leftover in LEFTOVERS {
        for line in lines {
            let run = folder.pipe(leftover, line);
            assert_eq!(run.status, 2, "{line} on {leftover:?}: {run}");
            assert!(run.to_string().contains("<stdin>"), "{line} on {leftover:?}: {run}");
        }
    }
}

#[test]
fn an_empty_repository_is_unusable() {
    Folder::new().run("plan --desired web.yaml --repository -").ends(2, "it is empty");
}

#[test]
fn an_empty_list_means_that_nothing_is_live() {
    let folder = Folder::new();
    folder.pipe(EMPTY_LIST, "plan --desired web.yaml --live -").ends(0, "With nothing live, this is a first sync.");
    folder.pipe(EMPTY_LIST, "diff --desired web.yaml --live -").ends(1, "OutOfSync, missing");
    folder.pipe(EMPTY_LIST, "diff --desired web.yaml --live web.yaml --crds -").ends(0, "App: Synced");
}

#[test]
fn rules_as_short_as_a_message_are_read() {
    let line = "check web.yaml --rules - --erased replicas";
    let key = "resource.customizations.ignoreDifferences.all: |\n  jsonPointers: [/spec/replicas]\n";
    for rules in ["/spec/replicas", ".spec.replicas\n", key] {
        Folder::new().pipe(rules, line).ends(0, "1 of 1");
    }
    Folder::new().pipe("ignoreDifferences: []", "check web.yaml --rules - --kept replicas").ends(0, "1 of 1");
}

#[test]
fn the_wrong_files_for_rules_do_not_pass_for_rules_that_keep_everything() {
    let folder = Folder::new();
    for rules in [DEPLOYMENT, EMPTY_LIST] {
        folder.pipe(rules, "check web.yaml --rules - --kept shop/web").ends(2, "no rules were found");
    }
    folder.run("check web.yaml --rules app.yaml web.yaml --kept shop/web").ends(0, "warning[not-rules]");
}

#[test]
fn a_guard_without_a_manifest_does_not_pass() {
    for guard in ["version: 1\n", "version: 1\nlive: ''\n", "version: 1\nlive: '# to do'\n"] {
        Folder::new().pipe(guard, "check - --rules app.yaml").ends(2, "the scenario has no manifest");
    }
    let without_rules = "version: 1\nexpect: {noFindings: [jq-does-not-compile]}\n";
    Folder::new().pipe(without_rules, "check -").ends(2, "the scenario has no manifest");
}

#[test]
fn a_guard_about_rules_alone_needs_no_manifest() {
    let guard = "version: 1\nexpect: {noFindings: [jq-does-not-compile]}\n";
    let folder = Folder::new().with("bad.yaml", application("jqPathExpressions", ".spec["));
    folder.pipe(guard, "check - --rules app.yaml").ends(0, "1 of 1");
    folder.pipe(guard, "check - --rules bad.yaml").ends(1, "0 of 1");
}

#[test]
fn a_code_block_may_show_rules_alone() {
    Folder::new()
        .with("a.md", "```driftlens\njsonPointers: [/spec/replicas]\n```\n")
        .run("check a.md")
        .ends(0, "passed");
}
