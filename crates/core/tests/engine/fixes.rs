//! Each fix, tested by making it.

use driftlens_core::evaluate;

use crate::support::{finding, resource, scenario};

#[track_caller]
fn fixes(code: &str, before: &str, after: &str) {
    let scenario = scenario(before, &resource("deployment"));
    let report = evaluate(&scenario);
    let found = finding(&report, code);
    assert_eq!(scenario.edited(found.fix.as_ref().unwrap_or_else(|| panic!("no fix: {found:#?}"))).rules, after);
}

/// `~` at the start of a path stands for the pod's spec.
fn rule(list: &str, text: &str) -> String {
    let text = text.replace("~/", "/spec/template/spec/").replace("~.", ".spec.template.spec.");
    format!("{list}:\n- {text} # why\n")
}

fn pointer(text: &str) -> String {
    rule("jsonPointers", text)
}

fn jq(text: &str) -> String {
    rule("jqPathExpressions", text)
}

#[test]
fn selectors() {
    let code = "selects-nothing";
    let entry = |selector: &str| format!("- {selector}\n  jsonPointers: [/spec/replicas]\n");
    for wrong in [
        "kind: Deployment",
        "group: apps/v1\n  kind: Deployment",
        "kind: deployments",
        "group: apps\n  kind: Deployment\n  name: '*'",
    ] {
        fixes(code, &entry(wrong), &entry("group: apps\n  kind: Deployment"));
    }
    fixes(
        code,
        r#"[{"kind": "Deployment", "jsonPointers": ["/x"]}]"#,
        r#"[{"group": "apps", "kind": "Deployment", "jsonPointers": ["/x"]}]"#,
    );
    let key = |end: &str| {
        format!("resource.customizations.ignoreDifferences.{end}: | # why\n  jsonPointers: [/spec/replicas]\n")
    };
    fixes(code, &key("Deployment"), &key("apps_Deployment"));
    fixes(code, &key("apps.Deployment"), &key("apps_Deployment"));
    fixes(code, &key("All"), &key("all"));
}

#[test]
fn pointers() {
    fixes(
        "pointer-unescaped-slash",
        &pointer("/metadata/labels/helm.sh/chart"),
        &pointer("/metadata/labels/helm.sh~1chart"),
    );
    fixes(
        "pointer-unescaped-slash",
        &pointer("/metadata/labels/not.here/yet"),
        &pointer("/metadata/labels/not.here~1yet"),
    );
    for wrong in [".spec.replicas", "spec/replicas", "/spec.replicas", "/spec/replicas/", "$.spec.replicas"] {
        fixes("pointer-malformed", &pointer(wrong), &pointer("/spec/replicas"));
    }
    fixes("pointer-wildcard", &pointer("~/containers/*/env/*/value"), &jq("~.containers[]?.env[]?.value"));
    fixes(
        "pointer-wildcard",
        &pointer("/metadata/labels/app.*"),
        &jq(r#".metadata.labels | objects | .[keys[] | select(startswith("app."))]"#),
    );
    fixes("path-not-found", &pointer("/spec/replica"), &pointer("/spec/replicas"));
    fixes("path-not-found", &pointer("/spec/tolerations"), &pointer("~/tolerations"));
    fixes("path-not-found", &pointer("~/containers/app/env"), &jq(r#"~.containers[]? | select(.name == "app").env"#));
}

#[test]
fn positions() {
    let by_name = jq(r#"~.containers[]? | select(.name == "app").env[]? | select(.name == "OTEL_EXPORTER").value"#);
    fixes("list-position", &pointer("~/containers/0/env/2/value"), &by_name);
    fixes("list-position", &jq("~.containers[0].env[2].value"), &by_name);
}

#[test]
fn expressions() {
    let code = "jq-fails-silently";
    fixes(code, &jq("~.containers[].env[].value"), &jq("~.containers[].env[]?.value"));
    fixes(code, &jq("~.containers.ports"), &jq("~.containers[]?.ports"));
    fixes(code, &jq(r#".metadata.labels | to_entries[] | select(.key == "app")"#), &jq(r#".metadata.labels["app"]"#));
    let condition = r#"select(.key | startswith("app."))"#;
    let real_path = jq(&format!(".metadata.labels | objects | .[to_entries[] | {condition} | .key]"));
    fixes(code, &jq(&format!(".metadata.labels | to_entries[] | {condition}")), &real_path);
    fixes(code, &jq(&format!(".metadata.labels | with_entries({condition})")), &real_path);
    fixes(
        "path-not-found",
        &jq(r#"~.volumes[] | select(.name == "confg")"#),
        &jq(r#"~.volumes[] | select(.name == "config")"#),
    );
    let code = "jq-does-not-compile";
    fixes(code, &jq("~.containers[*].ports"), &jq("~.containers[]?.ports"));
    fixes(code, &jq("~.volumes[] | select(.name == 'config')"), &jq(r#"~.volumes[] | select(.name == "config")"#));
    fixes(code, &jq(".metadata.labels.helm.sh/chart"), &jq(r#".metadata.labels["helm.sh/chart"]"#));
    fixes(code, &jq("/spec/replicas"), &pointer("/spec/replicas"));
}

#[test]
fn keys_and_types() {
    fixes("unknown-key", "jsonPointer:\n- /spec/replicas\n", "jsonPointers:\n- /spec/replicas\n");
    let key = |kind: &str, rest: &str| {
        format!("resource.customizations.{kind}.all:{rest}\n  jsonPointers: [/spec/replicas]\n")
    };
    fixes("unknown-key", &key("ignoreDifference", " |"), &key("ignoreDifferences", " |"));
    fixes("refused-setting", &key("ignoreDifferences", ""), &key("ignoreDifferences", " |"));
    fixes("unreadable-yaml", "- group: *\n  kind: Job\n", "- group: '*'\n  kind: Job\n");
    fixes("paste-repaired", "jsonPointers:\n-\u{a0}/spec/replicas\n", "jsonPointers:\n- /spec/replicas\n");
}

#[test]
fn a_rule_that_moves_to_another_list_takes_its_comments_along() {
    let before = "data:\r
  resource.customizations.ignoreDifferences.all: |\r
    jsonPointers:\r
      - /spec/replicas # the HPA\r
      # set by the mesh\r
      - /spec/template/spec/containers/*/ports # for now\r
  other: x\r\n";
    let after = "data:\r
  resource.customizations.ignoreDifferences.all: |\r
    jsonPointers:\r
      - /spec/replicas # the HPA\r
    jqPathExpressions:\r
    # set by the mesh\r
    - .spec.template.spec.containers[]?.ports # for now\r
  other: x\r\n";
    fixes("pointer-wildcard", before, after);
}

#[test]
fn no_fix_is_offered_that_leaves_the_rule_broken() {
    let report = evaluate(&scenario(&jq(".spec.replicas == 3"), &resource("deployment")));
    assert_eq!(finding(&report, "jq-fails-silently").fix, None);
}

#[test]
fn a_filter_in_another_notation_becomes_a_select() {
    let by_name = jq(r#"~.containers[]? | select(.name == "istio-proxy").ports"#);
    fixes("pointer-malformed", &pointer("~/containers[name=istio-proxy]/ports"), &by_name);
    fixes("jq-does-not-compile", &jq("~.containers[?(@.name=='istio-proxy')].ports"), &by_name);
}

#[test]
fn a_key_keeps_its_leading_dot() {
    let in_secret = |text| format!("kind: Secret\n{}", pointer(text));
    fixes("pointer-malformed", &in_secret(r"/data/\.dockerconfigjson"), &in_secret("/data/.dockerconfigjson"));
}

#[test]
fn nothing_is_advised_that_only_silences_the_finding() {
    for (code, rules) in [
        ("jq-does-not-compile", jq("nonsense")),
        ("jq-does-not-compile", jq("~.containers[];")),
        ("jq-fails-silently", jq(r#"~.containers[] | select(.name | test("*app"))"#)),
        ("jq-fails-silently", jq(".spec.replicas.count")),
        ("pointer-malformed", pointer("nonsense")),
        ("pointer-malformed", pointer("'*'")),
    ] {
        let report = evaluate(&scenario(&rules, &resource("deployment")));
        let found = finding(&report, code);
        assert!(found.fix.is_none() && !found.message.to_lowercase().contains("write `"), "{found:#?}");
    }
}
