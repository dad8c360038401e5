//! `driftlens upgrade`, and `--argocd-version`.

use crate::folder::Folder;

const APP: &str = "\
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: shop}
spec:
  source: {repoURL: https://git.example.com/shop.git, path: shop}
  destination: {namespace: shop}
";

const SETTINGS: &str =
    "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: argocd-cm\n  labels: {app.kubernetes.io/version: v2.14.3}\n";

fn config_map(instance: &str) -> String {
    format!(
        "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: web\n  namespace: shop\n  labels: {{app.kubernetes.io/instance: {instance}}}\n"
    )
}

/// A chart's own instance label, which 2.x overwrote.
fn chart() -> Folder {
    Folder::new()
        .with("app.yaml", APP)
        .with("cm.yaml", SETTINGS)
        .with("git.yaml", config_map("chart"))
        .with("live.yaml", config_map("shop"))
}

#[test]
fn exits_1_if_anything_gets_worse() {
    let run = chart().run("upgrade --from 2.14 --to 3.5 app.yaml --desired git.yaml --live live.yaml");
    assert_eq!(run.status, 1, "{run}");
    insta::assert_snapshot!(run.stdout);
    chart().run("upgrade --from 3.4 app.yaml --desired git.yaml --live live.yaml").ends(0, "Nothing gets worse.");
}

#[test]
fn json_has_each_subjects_file() {
    let json = chart().run("upgrade --from 2.14 app.yaml --desired git.yaml --live live.yaml --format json").json();
    assert_eq!(json["outcome"], "worse");
    assert_eq!(json["changes"][0]["reasons"][0]["id"], "TrackingByAnnotation");
    assert_eq!(json["changes"][0]["subjects"][0]["location"], serde_json::json!({"file": "git.yaml", "line": 2}));
}

#[test]
fn what_was_not_judged_passes_only_on_request() {
    chart().run("upgrade --from 2.14 app.yaml").ends(2, "There is no desired manifest");
    chart().run("upgrade --from 2.14 app.yaml --allow-unjudged").ends(0, "Not judged");
    chart().pipe("kind: [", "upgrade --from 2.14 --allow-unjudged app.yaml --live -").ends(2, "unreadable-yaml");
    chart().pipe("Hello", "upgrade --from 2.14 --allow-unjudged").ends(2, "no rule and no manifest");
}

#[test]
fn the_old_version_is_the_scenarios_or_is_asked_for() {
    let scenario = "version: 1\nargocdVersion: '3.1'\nrules: 'jsonPointers: [/a]'\n";
    chart().with("s.yaml", scenario).run("upgrade s.yaml").ends(2, "Argo CD 3.1.9 to 3.5.1");
    chart().run("upgrade app.yaml cm.yaml").ends(2, "add `--from 2.14.3`");
    chart().run("upgrade --from latest app.yaml").ends(2, "written like 2.14");
}

#[test]
fn every_command_takes_a_version() {
    let scenario = serde_json::json!({
        "version": 1, "argocdVersion": "3.5", "expect": {"status": "Synced"},
        "rules": APP, "desired": config_map("chart"), "live": config_map("shop"),
    });
    let folder = chart().with("s.json", scenario.to_string());
    for command in ["why", "diff", "check"] {
        assert_eq!(folder.run(&format!("{command} s.json")).status, 1, "{command}");
        assert_eq!(folder.run(&format!("{command} s.json --argocd-version 2.14")).status, 0, "{command}");
    }
    for command in ["why", "diff", "check", "plan", "erase", "eval"] {
        folder.run(&format!("{command} s.json --argocd-version 2.9")).ends(0, "This answer is for 2.12.3");
    }
}

#[test]
fn a_version_that_the_input_shows_is_offered() {
    for command in ["why app.yaml cm.yaml", "erase web.yaml --rules app.yaml cm.yaml", "check web.yaml --rules cm.yaml"]
    {
        chart().run(command).ends(0, "Add `--argocd-version 2.14.3`");
    }
}

fn repository() -> Folder {
    Folder::new()
        .with("repo/.git/config", "")
        .with("repo/apps/shop.yaml", APP)
        .with("repo/shop/web.yaml", format!("# The shop.\n{}", config_map("chart")))
        .with("live.yaml", config_map("shop"))
}

#[test]
fn a_repository_is_judged_app_by_app() {
    repository().run("upgrade --from 2.14 repo").ends(1, "ConfigMap `shop/web` (repo/shop/web.yaml:3)");
    repository().run("upgrade --from 3.4 repo").ends(2, "In `shop`: There is no live manifest");
    repository().run("upgrade --from 3.4 repo --live live.yaml").ends(0, "Nothing gets worse.");
    repository().with("repo/driftlens.toml", "argocdVersion = \"2.14\"\n").run("upgrade repo").ends(1, "2.14.21 to");

    let template = repository().with("repo/apps/more.yaml", APP.replace("{name: shop}", "\n  {{- include \"a\" . }}"));
    template.run("upgrade --from 3.4 repo --live live.yaml").ends(2, "`apps/more.yaml`");
    repository().run("upgrade --from 3.4 repo/shop").ends(2, "there is no Application");
    repository().run("upgrade repo").ends(2, "which release of Argo CD runs now");
    repository().run("upgrade --from 3.4 repo --application shop").ends(2, "it is for files");
}

#[test]
fn audit_takes_a_version() {
    let rules = format!("{APP}  ignoreDifferences: [{{group: example.com, kind: Queue, jsonPointers: [/status]}}]\n");
    let folder = repository().with("repo/apps/shop.yaml", rules);
    let verdict = |line: &str| folder.run(line).json()["rules"][0]["verdict"].clone();
    assert_eq!(verdict("audit repo --format json"), "redundant");
    assert_eq!(verdict("audit repo --format json --argocd-version 2.14"), "dead");
    folder.run("audit repo --argocd-version 2.9").ends(0, "This answer is for 2.12.3");
}
