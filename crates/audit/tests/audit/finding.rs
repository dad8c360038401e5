//! Rules are found in every form, or their file is said to be unchecked.

use driftlens_audit::{Audit, Checkout, Content, File, Options};

use crate::support::{ALL_SECRETS, application, audit, audit_with, chart, findings, rows};

#[test]
fn rules_are_found_wherever_they_are_written_plainly() {
    let key = "resource.customizations.ignoreDifferences.Secret";
    for (path, text, line) in [
        ("cm.yaml", format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: argocd-cm}}\ndata:\n  {key}: |\n    jsonPointers: [/data]"), 6),
        ("operator.yaml", "apiVersion: argoproj.io/v1beta1\nkind: ArgoCD\nspec:\n  resourceIgnoreDifferences:\n    all: {jsonPointers: [/data]}".into(), 5),
        ("kustomization.yaml", format!("patches:\n- patch: |\n    data:\n      {key}: |\n        jsonPointers: [/data]\n  target: {{}}"), 5),
        ("patch.yaml", format!("- op: add\n  path: /data/{key}\n  value: |\n    jsonPointers: [/data]"), 4),
        ("patch.yaml", format!("- op: add\n  value:\n  - {ALL_SECRETS}\n  path: /spec/ignoreDifferences"), 3),
        ("patch.yaml", "- op: add\n  path: /spec/ignoreDifferences/-\n  value:\n    kind: Secret\n    jsonPointers: [/data]".into(), 5),
        ("patch.json", format!("[\n {{\n  \"value\": [\n   {ALL_SECRETS}\n  ],\n  \"path\": \"/spec/ignoreDifferences\"\n }}\n]"), 4),
        ("patch.json", "[\n {\n  \"path\": \"/spec/ignoreDifferences/-\",\n  \"value\": {\n   \"kind\": \"Secret\", \"jsonPointers\": [\"/data\"]\n  }\n }\n]".into(), 5),
        ("app.yaml", chart("a", &[ALL_SECRETS]) + "  info: [{name: a, value: '{\"$schema\": 1}'}]", 8),
        ("values.json", format!("{{\n \"$schema\": \"a\",\n \"ignoreDifferences\": [{ALL_SECRETS}]\n}}"), 3),
        ("values.yaml", format!("a:\n  configs: {{cm: {{resource.exclusions: ''}}}}\nb:\n  configs:\n    cm:\n      {key}: 'jsonPointers: [/data]'"), 6),
        ("app.yaml", format!("apiVersion: argoproj.io/v1alpha1\nkind: Application\nspec:\n  source:\n    kustomize:\n      patches:\n      - patch: |\n          data:\n            {key}: 'jsonPointers: [/data]'"), 9),
        ("values.yaml", format!("applications:\n  shop:\n    ignoreDifferences:\n    - {ALL_SECRETS}\n    project: a"), 4),
        ("values.yaml", format!("configs:\n  cm: {{resource.exclusions: ''}}\nextraObjects:\n- spec:\n    ignoreDifferences:\n    - {ALL_SECRETS}"), 6),
        ("app.yaml", format!("\u{feff}---\n# A\n--- # B\n{}", chart("a", &[ALL_SECRETS])).replace('\n', "\r\n"), 11),
        ("app.json", "{\"apiVersion\": \"argoproj.io/v1alpha1\", \"kind\": \"Application\", \"spec\": {\"ignoreDifferences\":\n[{\"kind\": \"Secret\", \"jsonPointers\": [\"/data\"]}]}}".into(), 2),
        ("a/templates/app.yaml", "name: {{ .Values.name }}\nspec:\n  ignoreDifferences:\n  {{- if .Values.a }}\n  - kind: Secret\n    jsonPointers: [/data]\n  {{- end }}\n  {{- toYaml .Values.rest | nindent 2 }}\n".into(), 6),
        ("templates/cm.yaml", "a: {{ .Values.a }}\ndata:\n  resource.customizations: |\n    Secret:\n      ignoreDifferences: |\n        jsonPointers: [/data]".into(), 6),
        ("templates/argo.yaml", "a: {{ .Values.a }}\nspec:\n  resourceIgnoreDifferences:\n    all: {jsonPointers: [/data]}".into(), 4),
    ] {
        let report = audit(&[(path, &text)]);
        assert_eq!(rows(&report), [format!("too-broad /data {path}:{line}")], "{text}");
        assert!(report.findings.is_empty() && report.skipped.iter().all(|file| !file.has_unchecked_rules), "{text}\n{report:#?}");
    }
}

#[test]
fn a_templates_rules_reach_the_app_that_it_names() {
    let text = format!(
        "{{{{- if .Values.on }}}}\nkind: Application\nmetadata:\n  name: \"shop\"\nspec:\n  ignoreDifferences: [{ALL_SECRETS}]"
    );
    assert_eq!(audit(&[("templates/shop.yaml", &text)]).rules[0].apps, ["shop"]);
}

#[test]
fn a_name_that_is_still_a_template_is_no_apps_name() {
    for name in ["{{ .name }}", "'{{ .name }}'", "shop-${STAGE}"] {
        let text = chart("a", &[ALL_SECRETS]).replace(" {name: a}", &format!("\n  name: {name}"));
        assert_eq!(audit(&[("app.yaml", &text)]).rules[0].apps, [""; 0], "{name}");
    }
}

#[test]
fn a_schema_has_no_rules() {
    let field =
        "ignoreDifferences:\n  description: Has jsonPointers.\n  items: {properties: {jsonPointers: {type: array}}}";
    let json = r#"{"$schema": "a", "properties": {"ignoreDifferences": {"default": [{"jsonPointers": ["/a"]}]}}}"#;
    let report = audit(&[("templates/crd.yaml", &format!("a: {{{{ .Values.a }}}}\n{field}")), ("schema.json", json)]);
    assert!(report.is_empty(), "{report:#?}");
}

#[test]
fn a_slash_in_a_key_of_argocd_cm_is_refused_in_every_form() {
    let key = "resource.customizations.ignoreDifferences.apps/Deployment";
    let data = format!("{{{key}: 'jsonPointers: [/spec/replicas]'}}");
    let parameter = format!("{{name: 'configs.cm.{}', value: 'jsonPointers: [/a]'}}", key.replace('.', "\\."));
    for text in [
        format!("data: {data}"),
        format!("configs: {{cm: {data}}}"),
        format!("argo-cd: {{server: {{config: {data}}}}}"),
        format!("apiVersion: argoproj.io/v1beta1\nkind: ArgoCD\nspec: {{extraConfig: {data}}}"),
        application("a", &format!("chart: argo-cd, helm: {{valuesObject: {{configs: {{cm: {data}}}}}}}"), &[]),
        application("a", &format!("chart: argo-cd, helm: {{parameters: [{parameter}]}}"), &[]),
    ] {
        let report = audit(&[("a.yaml", &text)]);
        assert!(findings(&report).iter().any(|finding| finding.starts_with("refused-setting")), "{text}");
    }
}

#[test]
fn rules_that_cannot_be_checked_fail_the_audit() {
    for (path, text) in [
        ("a/templates/app.yaml", "spec:\n  ignoreDifferences:\n    {{- toYaml .Values.rules | nindent 4 }}\n"),
        ("a/templates/app.yaml", "spec:\n  ignoreDifferences: {{ toJson .Values.rules }}\n"),
        (
            "a/templates/app.yaml",
            "spec:\n  ignoreDifferences:\n  - kind: Secret\n    jsonPointers: ['{{ .Values.path }}']\n",
        ),
        ("a/templates/app.yaml", "spec:\n  ignoreDifferences:\n  {{- with .Values.a }}{{ toYaml . }}{{ end }}\n"),
        ("a/templates/app.yaml", "spec:\n  {{ if .Values.a }}ignoreDifferences: {{ toJson .Values.a }}{{ end }}\n"),
        (
            "a/templates/app.yaml",
            "spec:\n  ignoreDifferences:\n    - kind: Secret\n{{ toYaml .Values.a | indent 4 }}\n",
        ),
        ("values.yaml", "ignoreDifferences:\n  secrets: {kind: Secret, jsonPointers: [/data]}"),
        ("values.yaml", "ignoreDifferences: |\n  - {kind: Secret, jsonPointers: [/data]}"),
        ("values.yaml", "customizations:\n  ignoreDifferences:\n    all: 'jsonPointers: [/data]'"),
        ("values.yaml", r#"  - {"apiVersion": "a", "spec": {"ignoreDifferences": [{"jsonPointers": ["/data"]}]}}"#),
        ("argocd.tf", r#"  name = "configs.cm.resource\\.customizations\\.ignoreDifferences\\.all""#),
        ("app.jsonnet", "{\n  ignoreDifferences+: rules(),\n}"),
        ("app.jsonnet", "{\n  ignoreDifferences: rules(),\n}"),
        ("values.yaml", "shop: {ignoreDifferences: [{kind: Secret, jsonPointers: [/data]}]}"),
        ("app.yaml", &chart("a", &["{kind: '${KIND}', jsonPointers: [/data]}"])),
        ("app.tf", "spec {\n  ignore_difference {\n  }\n}"),
    ] {
        let report = audit(&[(path, text)]);
        assert!(
            report.fails() && report.rules.is_empty() && report.skipped[0].has_unchecked_rules,
            "{text}\n{report:#?}"
        );
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_stops_nothing() {
    let files = vec![
        File::new("app.yaml", chart("a", &["{kind: Secret, jsonPointers: [/data/a]}"])),
        File::new("a/templates/web.yaml", "name: {{ .Values.name }}"),
        File { path: "huge.yaml".into(), content: Content::Unreadable("It is too large.".into()) },
    ];
    let report = Audit::new(&Checkout::new(files), &Options::default()).report();
    assert_eq!(
        Vec::from_iter(report.skipped.iter().map(|skipped| &skipped.file)),
        ["a/templates/web.yaml", "huge.yaml"]
    );
    assert!(!report.fails() && report.rules.len() == 1);
}

#[test]
fn an_application_that_is_no_yaml_is_an_error_and_its_rules_are_checked() {
    let report = audit(&[("app.yaml", &(chart("a", &[ALL_SECRETS]) + "  project: [\n"))]);
    assert_eq!(rows(&report), ["too-broad /data app.yaml:8"]);
    assert!(findings(&report)[0].starts_with("unreadable-yaml app.yaml:"));
    assert_eq!(report.skipped.len(), 1);
}

#[test]
fn only_the_given_paths_are_reported() {
    let files = [("a/app.yaml", &*chart("a", &[ALL_SECRETS])), ("ab/app.yaml", &*chart("b", &[ALL_SECRETS]))];
    let report = audit_with(&files, &Options { paths: vec!["./a/".into()], ..Options::default() });
    assert_eq!(rows(&report), ["too-broad /data a/app.yaml:8"]);
    assert!(audit(&[("values.yaml", "a: 1")]).is_empty());
}

#[test]
fn a_list_from_the_cluster_gives_each_rule_once() {
    let item = |name| {
        chart(name, &[ALL_SECRETS])
            + &format!("status:\n  sync:\n    comparedTo:\n      ignoreDifferences: [{ALL_SECRETS}]")
    };
    let items: String = ["a", "b"].map(|name| format!("- {}\n", item(name).replace('\n', "\n  "))).concat();
    let yaml = format!("apiVersion: v1\nitems:\n{items}kind: List\n");
    let report = audit(&[("apps.yaml", &yaml)]);
    assert_eq!(rows(&report), ["too-broad /data apps.yaml:10 apps.yaml:22"]);
    assert!(report.findings.is_empty() && report.skipped.is_empty(), "{report:#?}");

    let value = serde_json::Value::from(&driftlens_manifest::parse_value(&yaml).unwrap());
    for json in [format!("{value:#}"), value.to_string()] {
        let report = audit(&[("apps.json", &json)]);
        assert_eq!(
            (report.rules[0].places.len(), &report.rules[0].apps[..]),
            (2, &["a".to_owned(), "b".to_owned()][..])
        );
        assert!(report.findings.is_empty() && report.skipped.is_empty(), "{report:#?}");
    }
}

#[test]
fn rules_in_an_apps_helm_values_are_found_and_misplaced_ones_are_not_rules() {
    let global = "resource.customizations.ignoreDifferences.all: 'managedFieldsManagers: [keda]'";
    let with = |spec: &str| {
        let app = format!(
            "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {{name: a}}\nspec:\n{spec}ignoreDifferences: [{ALL_SECRETS}]"
        );
        audit(&[("app.yaml", &app), ("cm.yaml", global)])
    };
    assert_eq!(rows(&with("  source:\n    helm:\n      values: |\n        "))[0], "too-broad /data app.yaml:8");
    let misplaced = with("  syncPolicy:\n    ");
    assert_eq!((misplaced.rules.len(), findings(&misplaced)), (1, vec!["unknown-key app.yaml:6".into()]));
}

#[test]
fn an_argocd_cm_with_no_setting_is_found_however_it_is_written() {
    for metadata in
        ["\n  name: argocd-cm\n", "\r\n  name: argocd-cm\r\n", "\n  name: 'argocd-cm'\n", " {name: argocd-cm}"]
    {
        let text = format!("apiVersion: v1\nkind: ConfigMap\ndata: {{url: a}}\nmetadata:{metadata}");
        assert_eq!(audit(&[("cm.yaml", &text)]).summary.installations, 1, "{text}");
    }
}

#[test]
fn rules_on_one_line_of_a_charts_values_do_not_pass_in_silence() {
    let source = format!("chart: apps, helm: {{valuesObject: {{shop: {{ignoreDifferences: [{ALL_SECRETS}]}}}}}}");
    let settings = format!("configs:\n  cm: {{resource.exclusions: ''}}\nshop: {{ignoreDifferences: [{ALL_SECRETS}]}}");
    for text in [application("apps", &source, &[]), settings] {
        assert!(audit(&[("a.yaml", &text)]).fails(), "{text}");
    }
}

#[test]
fn an_app_gets_the_settings_that_share_the_most_folders_with_it() {
    let global = |field: &str| {
        format!("resource.customizations.ignoreDifferences.example.com_{field}: 'jsonPointers: [/{field}]'")
    };
    let (dev, prod, other) = (global("dev"), global("prod"), global("other"));
    for (file, reached) in [
        ("c/dev/apps/a.yaml", &["/dev"][..]),
        ("c/a.yaml", &["/dev", "/prod"]),
        ("a.yaml", &["/dev", "/other", "/prod"]),
    ] {
        let files =
            [("c/dev/cm.yaml", &*dev), ("c/dev-2/cm.yaml", &prod), ("c.yaml", &other), (file, &chart("a", &[]))];
        let mut report = audit(&files);
        report.rules.retain(|row| !row.apps.is_empty());
        report.rules.sort_by_key(|row| row.text.clone());
        assert_eq!(Vec::from_iter(report.rules.iter().map(|row| &row.text)), reached, "{file}");
    }
}
