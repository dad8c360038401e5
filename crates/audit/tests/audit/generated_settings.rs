//! argocd-cm from a kustomization's `configMapGenerator`.

use driftlens_audit::{Audit, Options, is_worth_reading};

use crate::support::{REPLICAS, audit, chart, checkout, findings, rows};

const KEY: &str = "resource.customizations.ignoreDifferences.Secret";

/// The sources start on line 4.
fn generator(sources: &str) -> String {
    format!("configMapGenerator:\n- name: argocd-cm\n  behavior: merge\n  {sources}\n")
}

#[test]
fn a_rule_has_its_place_in_each_kind_of_source() {
    let own = "argocd/kustomization.yaml";
    let named_for_key = format!("argocd/keys/{KEY}");
    let variables = format!("# Ours\r\nurl=a\r\n{KEY}=jsonPointers: [/data]\r\n");
    let inputs = [
        ("argocd/rules.yaml", "\u{feff}# Ours\r\njsonPointers: [/data]\r\n"),
        ("argocd/old.yaml", "Secret:\n  ignoreDifferences: |\n    jsonPointers: [/data]"),
        (&named_for_key, "jsonPointers:\n- /data"),
        ("argocd/cm.env", &variables),
    ];
    for (sources, file) in [
        (format!("literals:\n  - |\n    {KEY}=jsonPointers:\n    - /data"), own),
        (format!("literals:\n  - |\n    {KEY}=\n      jsonPointers: [/data]"), own),
        (format!("literals: [é=ü, \"{KEY}=jsonPointers:\\n- /data\"]"), own),
        (format!("literals: ['{KEY}=\"jsonPointers: [/data]\"', resource.ignoreResourceUpdatesEnabled=true]"), own),
        (
            format!("files: [{KEY}=rules.yaml, dex.config=gone.txt, resource.customizations.health.A=a.lua]"),
            inputs[0].0,
        ),
        ("files: [resource.customizations=./old.yaml]".into(), inputs[1].0),
        (format!("files: [keys/{KEY}]"), inputs[2].0),
        ("envs: [cm.env]".into(), inputs[3].0),
    ] {
        let kustomization = generator(&sources);
        let mut files = vec![(own, &*kustomization)];
        files.extend(inputs.iter().filter(|(path, _)| *path == file));
        let report = audit(&files);
        assert!(report.rules.len() == 1 && report.findings.is_empty() && report.skipped.is_empty(), "{report:#?}");
        let place = &report.rules[0].places[0];
        let line = files[files.len() - 1].1.lines().nth(place.line as usize - 1).unwrap();
        let there = String::from_iter(line.chars().skip(place.column as usize - 1));
        assert!(place.file == file && there.starts_with("/data"), "{sources}: {place:?}");
        assert!(report.fails() && is_worth_reading(file));
        let scenario = Audit::new(&checkout(&files), &Options::default()).scenario(file, place.line);
        assert!(scenario.is_some_and(|scenario| scenario.rules.contains("/data")), "{sources}");
    }
}

#[test]
fn its_rules_count_for_the_apps_and_the_kustomizations_patches_are_still_read() {
    let literal = "'resource.customizations.ignoreDifferences.all=jsonPointers: [/spec/replicas]'";
    let patch = "patches:\n- patch: |\n    ignoreDifferences: [{kind: Secret, jsonPointers: [/data]}]";
    let kustomization = generator(&format!("literals: [{literal}]")) + patch;
    let rows = rows(&audit(&[("kustomization.yaml", &kustomization), ("a.yaml", &chart("a", &[REPLICAS]))]));
    assert_eq!(rows[..2], ["too-broad /data kustomization.yaml:7", "redundant /spec/replicas a.yaml:8"]);
}

#[test]
fn a_faulty_key_and_a_missing_file_fail_at_the_kustomization() {
    let slash = generator("files:\n  - resource.customizations.ignoreDifferences.apps/Deployment=a.yaml");
    let report = audit(&[("kustomization.yaml", &slash), ("a.yaml", "jsonPointers: [/spec/replicas]")]);
    assert_eq!(findings(&report), ["refused-setting kustomization.yaml:5"]);

    let report = audit(&[("kustomization.yaml", &slash)]);
    assert!(report.fails() && report.skipped[0].line == 5, "{report:#?}");
}
