//! `driftlens diff`.

use insta::assert_snapshot;

use crate::folder::{DEPLOYMENT, Folder, application};

const FILES: &str = "diff --desired git.yaml --live web.yaml";

fn with_git(from: &str, to: &str) -> Folder {
    Folder::new().with("git.yaml", DEPLOYMENT.replace(from, to))
}

#[test]
fn shows_what_a_rule_hides_behind_a_green_verdict() {
    assert_snapshot!(Folder::new().with_example("hidden-image-edit").run("diff s.yaml"));
}

#[test]
fn shows_the_differences_that_remain_before_the_hidden_ones() {
    assert_snapshot!(Folder::new().with_example("field-manager").run("diff s.yaml"));
}

#[test]
fn a_rule_turns_differences_into_success() {
    let folder = with_git("replicas: 7", "replicas: 2").with("rule.yaml", "jsonPointers: [/spec/replicas]");
    folder.run(FILES).ends(1, "spec.replicas (web.yaml:7)\n    - 7\n    + 2");
    folder.run(&format!("{FILES} --rules rule.yaml")).ends(0, "App: Synced (OutOfSync without the rules)");
}

#[test]
fn an_option_replaces_a_scenarios_input() {
    Folder::new().with_example("hidden-image-edit").run("diff s.yaml --rules app.yaml").ends(1, "App: OutOfSync");
}

#[test]
fn a_definition_tells_a_default_from_a_change() {
    let file = |path: &str| std::fs::read(format!("{}/../../tests/conformance/{path}", env!("CARGO_MANIFEST_DIR")));
    let folder = Folder::new()
        .with("git.yaml", file("states/weight-defaulted.ssa/desired.yaml").unwrap())
        .with("web.yaml", file("states/weight-defaulted.ssa/live.yaml").unwrap())
        .with("crd.yaml", file("resources/crd-virtualservice.yaml").unwrap())
        .with("app.yaml", "syncPolicy: {syncOptions: [ServerSideApply=true]}");
    folder.run(&format!("{FILES} --rules app.yaml")).ends(1, "weight: probably a default");
    folder.run(&format!("{FILES} --rules app.yaml --crds crd.yaml")).ends(1, "weight: default");
}

#[test]
fn what_cannot_be_compared_never_passes_for_synced_or_different() {
    let folder =
        with_git("7", "7").with("bad.yaml", application("jqPathExpressions", ".spec[")).with("cut.yaml", "a: [");
    folder.run(&format!("{FILES} --rules bad.yaml")).ends(2, "App: Unknown");
    folder.run(&format!("{FILES} cut.yaml")).ends(2, "cut.yaml");
    folder.run(&format!("{FILES} --rules gone.yaml")).ends(2, "gone.yaml");
    folder.run("diff --desired git.yaml").ends(2, "App: Unknown");
    folder.pipe("", "diff --desired - --live web.yaml").ends(2, "there are no desired manifests");
    folder.run("diff --desired - --live -").ends(2, "given twice");
    folder.run("diff web.yaml").ends(2, "Manifests go after `--desired`");
}

#[test]
fn a_value_cannot_command_the_terminal() {
    let run = with_git("name: app", r#"name: "\e[2Japp""#).run(FILES);
    run.ends(1, "[2Japp");
    assert!(!run.to_string().contains('\u{1b}'));
}
