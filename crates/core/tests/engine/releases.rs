//! Each release gets its own answers. `docs/releases.md` is made from the table: `UPDATE_DOCS=1 cargo test` writes it.

use driftlens_core::{
    Engine, code_block, evaluate,
    release::{CHANGES, Change, Evidence, Restore},
    scenario_file,
};
use driftlens_manifest::{Value, parse_value};
use driftlens_model::{
    ArgocdVersion, MINOR_RELEASES, Parts, Scenario, SyncStatus,
    link::{Link, Target},
};

use crate::support::{finding, project_path, scenario};

fn read(path: &str) -> String {
    std::fs::read_to_string(project_path(path)).unwrap()
}

/// A JSON merge patch.
fn patched(value: Value, patch: &Value) -> Value {
    if patch.as_map().is_none() {
        return patch.clone();
    }
    patch.entries().iter().fold(value, |value, (key, member)| match member {
        Value::Null => value.without(&[key]),
        _ => value.with(&[key], patched(value[&**key].clone(), member)),
    })
}

fn documents(listed: &Value) -> String {
    let document = |parts: &Value| parts.items()[1..].iter().fold(parts.items()[0].clone(), patched).to_string();
    Vec::from_iter(listed.items().iter().map(document)).join("\n---\n")
}

pub(crate) fn case_of(change: &Change) -> Value {
    let cases = parse_value(&read("crates/core/tests/engine/releases.yaml")).unwrap();
    cases["cases"].get(&format!("{:?}", change.behaviour)).expect("each row has a case").clone()
}

pub(crate) fn scenario_of(case: &Value, version: &str) -> Scenario {
    Scenario {
        argocd_version: version.into(),
        rules: documents(&case["rules"]),
        live: documents(&case["live"]),
        desired: documents(&case["desired"]),
        repository: case.get("repository").map(Into::into),
        ..Scenario::default()
    }
}

fn answer(engine: &mut Engine, scenario: &Scenario, case: &Value) -> Value {
    let report = serde_json::to_value(engine.evaluate(scenario, Parts::ALL)).unwrap();
    report.pointer(case["answer"]["at"].text()).map(Value::from).unwrap_or_default()
}

pub(crate) fn release_before(version: ArgocdVersion) -> String {
    let text = version.to_string();
    match text.rsplit('.').next().unwrap().parse::<u32>().unwrap() {
        0 => format!("{}.0", MINOR_RELEASES.iter().rfind(|minor| minor.newest < version).unwrap().newest.minor_name()),
        patch => format!("{}.{}", version.minor_name(), patch - 1),
    }
}

/// One engine answers for both releases, so a cache that forgets the release fails too.
#[test]
fn each_row_changes_an_answer_in_the_release_that_it_names() {
    let mut engine = Engine::default();
    for change in &CHANGES {
        let case = case_of(change);
        for first in change.since {
            for (version, side) in [(release_before(*first), "before"), (first.to_string(), "after")] {
                let got = answer(&mut engine, &scenario_of(&case, &version), &case);
                assert_eq!(got, case["answer"][side], "{:?} on {version}", change.behaviour);
            }
        }
    }
}

#[test]
fn each_setting_brings_the_old_answer_back() {
    for change in &CHANGES {
        let Some(restore) = change.restore else { continue };
        let mut case = case_of(change);
        let (kind, patch) = match restore {
            Restore::Setting(line) => ("ConfigMap", format!("data: {{{line}}}")),
            Restore::CompareOption(line) => ("ConfigMap", format!("data: {{resource.compareoptions: '{line}'}}")),
            Restore::SyncOption(option) => {
                ("Application", format!("spec: {{syncPolicy: {{syncOptions: [ServerSideApply=true, {option}]}}}}"))
            }
        };
        let mut rules = case["rules"].items().to_vec();
        let is_of_kind = |parts: &Value| parts.items()[0]["kind"].text() == kind;
        if !rules.iter().any(is_of_kind) {
            rules.push(parse_value("[{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm}}]").unwrap());
        }
        let parts = rules.iter_mut().find(|parts| is_of_kind(parts)).unwrap();
        *parts = parts.items().iter().cloned().chain([parse_value(&patch).unwrap()]).collect();
        case = case.with(&["rules"], rules);
        let got = answer(&mut Engine::default(), &scenario_of(&case, ""), &case);
        assert_eq!(got, case["answer"]["before"], "{:?}", change.behaviour);
    }
}

const CONFIG: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: web}\n";

#[test]
fn files_code_blocks_and_links_carry_the_version_as_it_was_typed() {
    for typed in ["3.0", "3.10", "v2.14.3"] {
        let from_file = scenario_file::read(&format!("version: 1\nargocdVersion: {typed}\nlive: a\n")).unwrap();
        assert_eq!(from_file.argocd_version, typed);
        assert_eq!(scenario_file::read(&scenario_file::write(&from_file)).unwrap(), from_file);
        let link = Link::to(Target::Scenario(from_file.into()));
        assert_eq!(Link::parse(&link.fragment().unwrap()).unwrap(), Some(link));
        let block = code_block::read(&format!("jsonPointers: [/a]\n---\n{CONFIG}---\nargocdVersion: {typed}\n"));
        assert_eq!(block.unwrap().scenario.argocd_version, typed);
    }
}

#[test]
fn the_report_names_the_release_and_warns_of_one_that_is_not_known() {
    let report = |version: &str| evaluate(&Scenario { argocd_version: version.into(), ..scenario("", CONFIG) });
    assert_eq!((report("2.14").argocd_version.as_str(), report("2.14").findings.len()), ("2.14.21", 0));
    for (version, used, fails_check) in [("2.9", "2.12.3", false), ("3.10", "3.5.1", false), ("stable", "3.5.1", true)]
    {
        let report = report(version);
        assert_eq!((&*report.argocd_version, finding(&report, "argocd-version").fails_check), (used, fails_check));
    }
}

#[test]
fn a_version_that_the_text_shows_is_offered() {
    let settings =
        |labels: &str| format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: argocd-cm, labels: {{{labels}}}}}");
    let server = |image: &str| {
        format!(
            "apiVersion: apps/v1\nkind: Deployment\nspec: {{template: {{spec: {{containers: [image: '{image}']}}}}}}"
        )
    };
    let chart = "apiVersion: argoproj.io/v1alpha1\nkind: Application\nspec: {sources: [{chart: argo-cd, targetRevision: 8.3.5}]}";
    let printed = "argocd: v3.4.3+1801122\nargocd-server: v2.13.2+dc43124\n";
    for (scenario, shown) in [
        (scenario(&settings("helm.sh/chart: argo-cd-7.8.2, app.kubernetes.io/version: v2.14.2"), ""), Some("2.14.2")),
        (scenario(&settings("helm.sh/chart: argo-cd-7.8.2"), ""), Some("2.14")),
        (scenario(&settings("helm.sh/chart: argo-cd-99.0.0"), ""), None),
        (scenario(chart, &server("quay.io/argoproj/argocd:v3.0.6@sha256:1a")), Some("3.0.6")),
        (scenario(chart, &server("quay.io/argoproj/argocd-image-updater:v0.15.0")), Some("3.1")),
        (Scenario { output: printed.into(), ..Scenario::default() }, Some("2.13.2")),
    ] {
        let report = evaluate(&scenario);
        assert_eq!(report.shown_argocd_version.as_ref().map(|shown| shown.version.as_str()), shown);
        assert_eq!(report.findings.iter().any(|finding| finding.code.as_str() == "argocd-version"), shown.is_some());
    }
}

#[test]
fn a_wave_waits_only_for_the_health_checks_that_the_release_has() {
    let is_awaited = |version: &str| {
        let desired = "apiVersion: batch/v1\nkind: CronJob\nmetadata: {name: report}\n".into();
        evaluate(&Scenario { argocd_version: version.into(), desired, ..Scenario::default() }).plan.unwrap().steps[0]
            .is_awaited
    };
    assert_eq!([is_awaited("3.1"), is_awaited("3.2")], [false, true]);
}

const RESPECTING: &str = "
ignoreDifferences:
- {group: apps, kind: Deployment, jsonPointers: [/spec/strategy/rollingUpdate/maxSurge, /spec/template/spec/volumes/1]}
syncPolicy: {syncOptions: [RespectIgnoreDifferences=true, ServerSideApply=true]}
";

fn deployment(strategy: &str, volumes: &str) -> String {
    let pod = format!(
        "{{containers: [{{name: app, image: web}}], volumes: [{{name: keys, secret: {{secretName: keys}}}}{volumes}]}}"
    );
    let spec = format!(
        "{{{strategy} selector: {{matchLabels: {{a: b}}}}, template: {{metadata: {{labels: {{a: b}}}}, spec: {pod}}}}}"
    );
    let record = "{manager: someone, operation: Update, fieldsV1: {f:spec: {f:replicas: {}}}}";
    let records = if volumes.is_empty() { String::new() } else { format!(", managedFields: [{record}]") };
    format!("apiVersion: apps/v1\nkind: Deployment\nmetadata: {{name: web{records}}}\nspec: {spec}\n")
}

#[test]
fn an_older_release_respects_a_rule_into_a_map_that_retains_its_keys() {
    let live =
        deployment("strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 3}},", ", {name: mesh, emptyDir: {}}");
    let write = |strategy: &str| {
        let desired = deployment(strategy, "");
        let report = evaluate(&Scenario { argocd_version: "3.4.3".into(), desired, ..scenario(RESPECTING, &live) });
        serde_json::to_value(&report.resources[0].sync).unwrap()
    };
    assert!(write("")["failure"].to_string().contains(".spec.strategy.$retainKeys: field not declared in schema"));
    let spec = &write("strategy: {type: RollingUpdate},")["result"]["spec"];
    assert_eq!(spec["strategy"]["rollingUpdate"]["maxSurge"], 3);
    assert_eq!(spec["template"]["spec"]["volumes"][0]["secret"]["secretName"], "keys");
    assert_eq!(spec["template"]["spec"]["volumes"][1]["name"], "mesh");
}

#[test]
fn without_managed_fields_the_owner_of_a_services_addresses_is_not_guessed() {
    let service = |more: &str| {
        format!("apiVersion: v1\nkind: Service\nmetadata: {{name: web}}\nspec: {{ports: [port: 80]{more}}}\n")
    };
    let status = |rules: &str| {
        let live = service(", clusterIP: 10.96.0.7, clusterIPs: [10.96.0.7]");
        evaluate(&Scenario { desired: service(""), ..scenario(rules, &live) }).app.unwrap().status
    };
    assert_eq!(status("syncPolicy: {syncOptions: [ServerSideApply=true]}"), SyncStatus::Unknown);
    assert_eq!(status(""), SyncStatus::Synced);
}

fn releases_table() -> String {
    let mut table =
        "| Release | Alone, it stands for | That one was | Source read up to |\n|---|---|---|---|\n".to_owned();
    for minor in MINOR_RELEASES {
        let how = if minor.is_recorded { "recorded" } else { "only read" };
        table += &format!("| {} | {} | {how} | {} |\n", minor.default.minor_name(), minor.default, minor.newest);
    }
    table
}

fn changes_table() -> String {
    let mut table =
        "| From | What changed | The old behaviour | Source | Known by |\n|---|---|---|---|---|\n".to_owned();
    for change in &CHANGES {
        let since = Vec::from_iter(change.since.iter().map(ToString::to_string)).join(", ");
        let restore = change.restore.map(|restore| restore.to_string()).unwrap_or_default();
        let evidence = match change.evidence {
            Evidence::Recorded => "recording",
            Evidence::RecordedBefore => "recording the old, reading the new",
            Evidence::Read => "reading",
        };
        table += &format!("| {since} | {} | {restore} | `{}` | {evidence} |\n", change.summary, change.source);
    }
    table
}

/// The page with the table that starts so in place of the one that it has.
fn with_table(page: &str, table: &str) -> String {
    let start = page.find(table.lines().next().unwrap()).unwrap();
    let end = start + page[start..].find("\n\n").unwrap() + 1;
    format!("{}{table}{}", &page[..start], &page[end..])
}

#[test]
fn the_page_is_up_to_date() {
    let page = with_table(&with_table(&read("docs/releases.md"), &releases_table()), &changes_table());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(project_path("docs/releases.md"), &page).unwrap();
    }
    assert!(read("docs/releases.md") == page, "docs/releases.md is stale: run `UPDATE_DOCS=1 cargo test`");
}
