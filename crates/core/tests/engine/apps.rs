//! Apps to compare and to sync.

use driftlens_core::{Engine, scenario_file};
use driftlens_model::{Report, Scenario, SyncStatus};

use crate::support::project_path;

pub const SERVER_SIDE_APPLY: &str = "syncPolicy: {syncOptions: [ServerSideApply=true]}";

/// The Application `shop` in the namespace `team`, with more of its spec in flow style.
pub fn application(spec: &str) -> String {
    format!(
        "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {{name: shop, namespace: team}}\n\
         spec:\n  destination: {{namespace: shop}}\n  {spec}\n"
    )
}

pub fn app(spec: &str, desired: &[&str], live: &[&str]) -> Scenario {
    Scenario {
        rules: application(spec),
        desired: desired.join("\n---\n"),
        live: live.join("\n---\n"),
        ..Scenario::default()
    }
}

/// Adds one of Argo CD's own ConfigMaps to the rules.
pub fn configured(mut scenario: Scenario, name: &str, data: &str) -> Scenario {
    scenario.rules +=
        &format!("\n---\napiVersion: v1\nkind: ConfigMap\nmetadata: {{name: {name}}}\ndata: {{{data}}}\n");
    scenario
}

/// A ConfigMap as Git holds it. Each `@` stands for Argo CD's prefix of annotations.
pub fn in_git(name: &str, annotations: &str) -> String {
    let metadata = format!("{{name: {name}, namespace: shop, annotations: {{{annotations}}}}}");
    format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {metadata}\ndata: {{a: b}}").replace('@', "argocd.argoproj.io/")
}

/// The same, tracked as the app's.
pub fn in_cluster(name: &str, annotations: &str) -> String {
    in_git(name, &format!("@tracking-id: 'shop:/ConfigMap:shop/{name}', {annotations}"))
}

/// A state that was recorded on a real API server, with a fragment of an Application.
pub fn state(name: &str, rules: &str) -> Scenario {
    let read = |side| std::fs::read_to_string(project_path(&format!("tests/conformance/states/{name}/{side}.yaml")));
    Scenario {
        rules: rules.into(),
        desired: read("desired").unwrap(),
        live: read("live").unwrap(),
        ..Scenario::default()
    }
}

pub fn example(id: &str) -> Scenario {
    scenario_file::read(&std::fs::read_to_string(project_path(&format!("web/examples/{id}.yaml"))).unwrap()).unwrap()
}

pub fn with_option(scenario: &Scenario, option: &str, on: bool) -> Scenario {
    scenario.edited(&Engine::default().set_sync_option(scenario, option, on))
}

pub fn status(report: &Report) -> SyncStatus {
    report.app.as_ref().unwrap().status
}

#[track_caller]
pub fn replaced(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "no {from:?} in {text}");
    text.replace(from, to)
}
