//! What the ApplicationSet controller puts back. See applicationset/utils/createOrUpdate.go in Argo CD 3.5.1.

use driftlens_core::evaluate;
use driftlens_model::Severity;

use crate::{apps::replaced, support::scenario};

const SPEC: &str = "{project: default, sources: [{repoURL: a, targetRevision: v1}, {repoURL: b, path: p}], \
                    syncPolicy: {automated: {prune: true}, syncOptions: [A=b]}}";

fn live(metadata: &str, spec: &str) -> String {
    format!(
        "apiVersion: argoproj.io/v1alpha1\nkind: Application\nspec: {spec}\nstatus: {{sync: {{status: Synced}}}}\n\
         metadata: {{name: shop, namespace: argocd, uid: u, finalizers: [resources-finalizer.argocd.argoproj.io], {metadata}}}"
    )
}

fn set(field: &str) -> String {
    format!(
        "kind: ApplicationSet\nspec:\n  generators: [{{list: {{elements: [{{name: shop}}]}}}}]\n  \
         template: {{metadata: {{name: '{{{{name}}}}'}}, spec: {SPEC}}}\n  {field}\n"
    )
}

fn said(rules: &str, live: &str) -> Vec<(Severity, String)> {
    let findings = evaluate(&scenario(rules, live)).findings.into_iter();
    findings
        .filter(|finding| finding.code.as_str() == "application-reset")
        .map(|own| (own.severity, own.message))
        .collect()
}

#[track_caller]
fn says(field: &str, live: &str, severity: Severity, text: &str) {
    let said = said(&set(field), live);
    assert!(said.len() == 1 && said[0].0 == severity && said[0].1.contains(text), "{said:?}");
}

/// The first two are as Argo CD 3.4.3 answered.
#[test]
fn auto_sync_comes_back_unless_it_is_ignored() {
    let paused = live("", &replaced(SPEC, "automated: {prune: true}, ", ""));
    says("", &paused, Severity::Warning, "turns automated sync on again");
    let ignoring = |name: &str| {
        format!("ignoreApplicationDifferences: [{{name: '{name}', jsonPointers: [/spec/syncPolicy/automated]}}]")
    };
    says(&ignoring(""), &paused, Severity::Note, "`spec.syncPolicy.automated");
    says(&ignoring("cart"), &paused, Severity::Warning, "turns automated sync on again");
    says("syncPolicy: {applicationsSync: create-only}", &paused, Severity::Note, "forbids updates");
    says("ignoreApplicationDifferences: [{jqPathExpressions: ['.spec |']}]", &paused, Severity::Error, "not valid jq");
    assert_eq!(said(&format!("{}---\n{paused}", set("")), "").len(), 1);
}

#[test]
fn an_ignored_field_of_a_list_is_lost_when_the_list_is_put_back() {
    let rule = r#"ignoreApplicationDifferences: [{jqPathExpressions: ['.spec.sources[] | select(.repoURL == "a").targetRevision']}]"#;
    let pinned = replaced(SPEC, "v1", "hotfix");
    says(rule, &live("", &pinned), Severity::Note, "targetRevision");
    let both = said(&set(rule), &live("", &replaced(&pinned, "path: p", "path: q")));
    assert!(both[0].0 == Severity::Warning && both[0].1.contains("targetRevision"), "{both:?}");
}

#[test]
fn labels_and_annotations_go_unless_they_are_preserved() {
    let labelled = live("labels: {team: a}, annotations: {notified.notifications.argoproj.io: x}", SPEC);
    says("", &labelled, Severity::Warning, "removes `metadata.labels");
    assert_eq!(said(&set("preservedFields: {labels: [team]}"), &labelled), []);
    let respelt = replaced(SPEC, "project: default", "project: '', info: []");
    assert_eq!(said(&set(""), &live("labels: {}", &respelt)), []);
}
