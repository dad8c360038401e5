//! A field of the wrong type is an error. The types are those of `manifests/crds` in Argo CD 3.5.1.

use driftlens_core::evaluate;
use driftlens_model::Scenario;

use crate::{
    apps::{app, in_git},
    support::{finding, scenario},
};

#[test]
fn a_retry_of_the_wrong_type_has_no_timeline() {
    for retry in ["{limit: '3'}", "{limit: 3, backoff: {factor: '3'}}", "{limit: 3, backoff: {factor: 1.5}}", "3"] {
        let policy = format!("syncPolicy: {{automated: {{}}, retry: {retry}}}");
        let written = app(&policy, &[&in_git("a", "")], &[]);
        let rules = format!(
            "kind: ApplicationSet\nspec:\n  generators: [{{list: {{elements: [{{a: b}}]}}}}]\n  template:\n    spec:\n      {policy}"
        );
        let generated = Scenario { rules, ..written.clone() };
        for (scenario, code) in [(written, "refused-setting"), (generated, "template-error")] {
            let report = evaluate(&scenario);
            assert_eq!(finding(&report, code).place.unwrap().line, 6, "{retry}");
            assert!(report.plan.unwrap().retry_waits.is_empty(), "{retry}");
        }
    }
}

#[test]
fn every_field_that_is_read_has_its_type_checked() {
    let set = |field: &str| format!("kind: ApplicationSet\nspec: {{generators: [], template: {{}}, {field}}}");
    for rules in [
        "syncPolicy: {automated: {prune: 'true'}}".into(),
        "syncPolicy: {automated: true}".into(),
        "syncPolicy: {syncOptions: ServerSideApply=true}".into(),
        "syncPolicy: {managedNamespaceMetadata: {labels: {a: 1}}}".into(),
        "syncPolicy: [automated]".into(),
        "destination: {namespace: 12}".into(),
        "kind: Application\nmetadata: {annotations: {a: true}}".into(),
        set("goTemplate: 'true'"),
        set("goTemplateOptions: missingkey=error"),
        set("templatePatch: {spec: {}}"),
        set("ignoreApplicationDifferences: [{jsonPointers: /spec}]"),
    ] {
        assert!(finding(&evaluate(&scenario(&rules, "")), "refused-setting").fails_check, "{rules}");
    }
}

#[test]
fn a_fragment_without_required_fields_is_welcome() {
    let report = evaluate(&scenario("syncPolicy: {retry: {limit: 3, backoff: {factor: 2.0}}}\nsource: {path: a}", ""));
    assert_eq!(report.findings, []);
}
