//! Rules as people paste them, and what is said where they cannot be read.

use crate::support::{erased, finding, on_deployment};

#[test]
fn the_cm_part_of_helm_values_is_read() {
    let rules = "cm:\n  resource.customizations.ignoreDifferences.all: |\n    jsonPointers: [/spec/replicas]\n";
    assert_eq!(erased(&on_deployment(rules)), ["/spec/replicas"]);
}

#[test]
fn unreadable_text_has_its_cause_named() {
    for (rules, cause) in [
        ("- group: apps\n      kind: Deployment\n    - kind: Service\n", "The first line is indented less"),
        ("jsonPointers:\n-/spec/replicas\n", "a space after its dash"),
        ("jqPathExpressions: [.spec.ports[].port]\n", "needs single quotes"),
        ("jqPathExpressions: [.spec.replicas?]\n", "a `?` in it needs quotes"),
        ("\"jsonPointers\": [\n  \"/spec/replicas\"\n],\n", "a piece of JSON"),
    ] {
        let report = on_deployment(rules);
        assert!(finding(&report, "unreadable-yaml").message.contains(cause), "{:#?}", report.findings);
    }
}

#[test]
fn text_that_gives_no_rule_is_never_passed_over_in_silence() {
    for rules in [
        "kubectl get configmap argocd-cm -o yaml\n",
        "/spec/replicas\n/spec/selector\n",
        "kind: ApplicationSet\nspec:\n  ignoreApplicationDifferences: [{jsonPointers: [/spec]}]\n  template: {spec: {}}\n",
    ] {
        finding(&on_deployment(rules), "not-rules");
    }
}
