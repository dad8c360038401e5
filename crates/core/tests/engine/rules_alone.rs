//! Rules with no manifest, and rules that are too broad.

use driftlens_core::evaluate;
use driftlens_model::{LineChange, Outcome, Report, Scenario, Severity};

use crate::support::{finding, resource, scenario};

const WEBHOOKS: &str = "admissionregistration.k8s.io ValidatingWebhookConfiguration";
const DEFINITION: &str = "apiextensions.k8s.io CustomResourceDefinition";

/// An entry for `GROUP KIND [NAME]`, where `-` is no group, with a pointer, a jq expression or a manager.
fn entry(selector: &str, rule: &str) -> String {
    let words = Vec::from_iter(selector.split(' '));
    let list = match rule.chars().next() {
        Some('/') => "jsonPointers",
        Some('k' | 'a') => "managedFieldsManagers",
        _ => "jqPathExpressions",
    };
    let group = words[0].trim_start_matches('-');
    let name = words.get(2).unwrap_or(&"");
    format!(
        "ignoreDifferences:\n- group: '{group}'\n  kind: '{}'\n  name: '{name}'\n  {list}:\n  - '{rule}'\n",
        words[1]
    )
}

fn alone(selector: &str, rule: &str) -> Report {
    evaluate(&scenario(&entry(selector, rule), ""))
}

fn warnings(report: &Report) -> Vec<&str> {
    let serious = report.findings.iter().filter(|finding| finding.severity != Severity::Note || finding.fails_check);
    serious.map(|finding| finding.code.as_str()).collect()
}

/// The selector and the text of the rule after the fix of a finding.
fn fixed(scenario: &Scenario, code: &str) -> (String, String) {
    let report = evaluate(scenario);
    let found = finding(&report, code);
    let edits = found.fix.as_ref().unwrap_or_else(|| panic!("no fix: {found:?}"));
    let rule = evaluate(&scenario.edited(edits)).rules.remove(0);
    (rule.selector.to_string(), rule.text)
}

#[test]
fn rules_that_people_rightly_write_get_no_warning() {
    for (selector, rule) in [
        ("apps Deployment", "/spec/replicas"),
        ("apps Deployment", "/spec/template/metadata/annotations/checksum~1config"),
        ("apps Deployment", r#".spec.template.spec.containers[] | select(.name == "istio-proxy")"#),
        ("apps Deployment", r#".spec.template.spec.containers[] | select(.name == "a").env[] | select(.name == "B")"#),
        ("apps Deployment", ".spec.template.spec.containers[].resources.limits.cpu"),
        ("apps Deployment", r#".spec.template.spec.volumes[] | select(.name | startswith("temp-"))"#),
        ("apps Deployment", r#"select(.metadata.labels.scaled == "true") | .spec.replicas"#),
        ("apps Deployment", "kube-controller-manager"),
        ("apps StatefulSet", ".spec.volumeClaimTemplates[] | .apiVersion, .kind"),
        ("autoscaling HorizontalPodAutoscaler", "/spec/targetCPUUtilizationPercentage"),
        ("autoscaling HorizontalPodAutoscaler", "/spec/metrics"),
        ("- Secret", "/data/tls.crt"),
        ("- Secret webhook-cert", "/data"),
        ("rbac.authorization.k8s.io ClusterRole resolver", "/rules"),
        ("traefik.io IngressRoute", ".spec.routes[].services[].weight"),
        ("- ConfigMap", "/data/0"),
        ("- Service", ".spec.ports[].nodePort"),
        ("- Service", "/spec/selector/rollouts-pod-template-hash"),
        ("- ServiceAccount", r#".imagePullSecrets[] | select(.name | contains("dockercfg"))"#),
        ("- *", "/metadata/labels/team"),
        (WEBHOOKS, "/webhooks/3/clientConfig/caBundle"),
        (WEBHOOKS, ".webhooks[].failurePolicy"),
        (WEBHOOKS, ".webhooks[].rules[].scope"),
        (WEBHOOKS, r#".webhooks[].namespaceSelector.matchExpressions[] | select(.key == "control-plane")"#),
        (DEFINITION, "/spec/conversion/webhook/clientConfig/caBundle"),
        (DEFINITION, ".spec.versions[].schema.openAPIV3Schema.properties.spec.items.default"),
        ("gateway.networking.k8s.io HTTPRoute", ".spec.rules[].backendRefs[] | .group, .kind, .weight"),
        ("networking.istio.io Gateway", "/spec/servers/0/tls"),
        ("argoproj.io Application", "/spec/syncPolicy/automated"),
        ("argoproj.io AppProject", ".spec.roles[].jwtTokens"),
        ("apps.kruise.io StatefulSet", "/spec/reserveOrdinals"),
        ("serving.knative.dev Service", "/spec/traffic"),
        ("* Service", "/spec/traffic"),
        ("acid.zalan.do postgresql", "/spec/numberOfInstances"),
        ("policy PodSecurityPolicy", "/spec/fsGroup"),
        ("kyverno.io ClusterPolicy", r#".spec.rules[] | select(.name | test("autogen-."))"#),
        ("example.com Queue", ".spec.items[] | select(.size > 2 and (.tags | length) > 0)"),
        ("* *", "/spec/replicas"),
        ("*.example.com *", ".spec.anything[].more"),
    ] {
        let report = alone(selector, rule);
        assert!(warnings(&report).is_empty(), "{selector} {rule}: {:#?}", report.findings);
    }
}

#[test]
fn a_selector_that_can_match_nothing_is_mended() {
    for (selector, meant) in [
        ("- Deployment", "apps/Deployment"),
        ("app Deployment", "apps/Deployment"),
        ("apps/v1 StatefulSet", "apps/StatefulSet"),
        ("apps deployments", "apps/Deployment"),
        ("extensions Ingress", "networking.k8s.io/Ingress"),
        ("core Secret", "Secret"),
        ("v1 Service", "Service"),
        ("apps Service", "Service"),
        ("- Configmap", "ConfigMap"),
        ("- Rollout", "argoproj.io/Rollout"),
        ("rbac ClusterRole", "rbac.authorization.k8s.io/ClusterRole"),
        ("cert-manager.io/v1 Certificate", "cert-manager.io/Certificate"),
        ("apps Deployment *", "apps/Deployment"),
    ] {
        let scenario = scenario(&entry(selector, "/metadata/labels/a"), "");
        assert!(finding(&evaluate(&scenario), "selects-nothing").fails_check, "{selector}");
        assert_eq!(fixed(&scenario, "selects-nothing").0, meant);
    }
    assert_eq!(warnings(&alone("- Certificate", "/spec/duration")), ["selects-nothing"]);
}

#[test]
fn a_path_that_the_kind_cannot_have_gets_the_nearest_one() {
    for (selector, rule, meant) in [
        ("apps Deployment", "/spec/replica", "/spec/replicas"),
        ("apps Deployment", "/spec.replicas", "/spec/replicas"),
        ("apps Deployment", "/spec/template/spec/replicas", "/spec/replicas"),
        ("apps Deployment", "/spec/containers/0/resources", "/spec/template/spec/containers/0/resources"),
        ("apps Deployment", "/spec/template/spec/containers/env", ".spec.template.spec.containers[]?.env"),
        (
            "batch CronJob",
            r#".spec.template.spec.containers[] | select(.name == "a") | .env"#,
            r#".spec.jobTemplate.spec.template.spec.containers[]? | select(.name == "a") | .env"#,
        ),
        ("- Secret", "/spec/data/token", "/data/token"),
        ("- Service", "/spec/selector/example.com/track", "/spec/selector/example.com~1track"),
        (WEBHOOKS, ".webhooks[]?.caBundle", ".webhooks[]?.clientConfig.caBundle"),
        ("example.com Queue", "/metadata/annotation/a", "/metadata/annotations/a"),
    ] {
        let scenario = scenario(&entry(selector, rule), "");
        let report = evaluate(&scenario);
        assert_eq!(warnings(&report), ["path-not-found"], "{rule}");
        assert!(finding(&report, "path-not-found").fails_check, "{rule}");
        assert_eq!(fixed(&scenario, "path-not-found").1, meant);
    }
}

#[test]
fn a_pasted_definition_gives_the_schema() {
    let crds =
        "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: queues.example.com},
      spec: {group: example.com, names: {kind: Queue}, versions: [{name: v1, schema: {openAPIV3Schema:
      {type: object, properties: {spec: {type: object, properties: {length: {type: integer}}}}}}}]}}";
    let with = |selector, rule| Scenario { crds: crds.into(), ..scenario(&entry(selector, rule), "") };
    assert_eq!(fixed(&with("example.com Queue", "/spec/lenght"), "path-not-found").1, "/spec/length");
    assert_eq!(fixed(&with("- Queue", "/spec/length"), "selects-nothing").0, "example.com/Queue");
}

#[test]
fn jq_is_tried_on_a_typical_object() {
    for (selector, rule, fails_check) in [
        ("apps Deployment", r#".spec.template.spec.containers[].env[] | select(.name == "A")"#, false),
        ("- Service", ".spec.ports.nodePort", true),
        ("- ConfigMap", r#".data["config.yaml"].auth"#, true),
        ("* *", r#".metadata.labels | to_entries[] | select(.key | startswith("a"))"#, true),
        ("example.com Queue", ".spec.limits | keys[]", true),
    ] {
        let report = alone(selector, rule);
        assert_eq!(warnings(&report), ["jq-fails-silently"], "{rule}");
        let found = finding(&report, "jq-fails-silently");
        assert!(found.message.starts_with("On a typical ") && found.fails_check == fails_check, "{found:?}");
    }
    assert_eq!(warnings(&alone("- Secret", r#"select(.metadata.name == "a")"#)), ["erases-whole-resource"]);
}

#[test]
fn too_broad_rules_are_found_for_every_kind() {
    for (selector, rule) in [
        ("- ConfigMap", "/data"),
        ("- ConfigMap argocd-rbac-cm", "/data"),
        ("- Secret", ".data[]"),
        ("* *", "/data"),
        (WEBHOOKS, ".webhooks[]?.clientConfig"),
        (WEBHOOKS, "/webhooks/0"),
        ("networking.k8s.io NetworkPolicy", "/spec/egress"),
        ("networking.k8s.io Ingress", "/spec/rules"),
        ("gateway.networking.k8s.io HTTPRoute", ".spec.rules[].backendRefs"),
        ("- Service", "/spec/selector"),
        (DEFINITION, "/spec/versions"),
        ("argoproj.io Application", "/spec/source"),
        ("argoproj.io Application", "/spec/sources"),
        ("argoproj.io AppProject", "/spec/destinations"),
        ("argoproj.io ApplicationSet", "/spec/template"),
        ("rbac.authorization.k8s.io ClusterRole", "/rules"),
        ("kyverno.io ClusterPolicy", "/spec/rules"),
        ("projectcalico.org GlobalNetworkPolicy", "/spec/ingress"),
        ("security.istio.io AuthorizationPolicy", "/spec/rules"),
        ("traefik.io IngressRoute", "/spec/routes"),
        ("gateway.networking.k8s.io TCPRoute", "/spec/rules"),
        ("batch CronJob", "/spec/jobTemplate"),
        ("apps Deployment", r#".spec.template.spec.containers[] | select(.name == "web") | .image"#),
        ("apps Deployment", "kubectl-edit"),
        ("* *", "argocd-controller"),
        ("example.com Queue", "/spec"),
    ] {
        let report = alone(selector, rule);
        assert_eq!(warnings(&report), ["hides-critical-field"], "{selector} {rule}");
        assert!(finding(&report, "hides-critical-field").fails_check, "{rule}");
    }
}

#[test]
fn the_narrower_rule_is_what_differs_or_else_what_usually_does() {
    let webhooks = "admissionregistration.k8s.io *";
    for live in [String::new(), resource("webhook")] {
        let scenario = scenario(&entry(webhooks, "/webhooks"), &live);
        assert_eq!(fixed(&scenario, "hides-critical-field").1, ".webhooks[]?.clientConfig.caBundle");
    }
    let map =
        |value| format!("{{apiVersion: v1, kind: ConfigMap, metadata: {{name: a}}, data: {{a: b, stamp: {value}}}}}");
    let drifted = Scenario { desired: map("old"), ..scenario(&entry("- ConfigMap", "/data"), &map("new")) };
    assert_eq!(fixed(&drifted, "hides-critical-field").1, "/data/stamp");
}

#[test]
fn the_rules_of_an_aggregated_role_are_not_critical() {
    let live = "{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: a}, aggregationRule: {}, rules: []}";
    let report = evaluate(&scenario(&entry("rbac.authorization.k8s.io ClusterRole", "/rules"), live));
    assert_eq!(warnings(&report), [""; 0]);
}

#[test]
fn a_typical_object_is_shown_and_is_no_resource() {
    let report = alone("- Secret", "/data/ca.crt");
    let [typical] = &report.typical_objects[..] else { panic!("{:?}", report.typical_objects) };
    assert_eq!(typical.to_string(), "a typical Secret");
    assert_eq!(Vec::from_iter(typical.erased.iter().map(|erased| &erased.pointer)), ["/data/ca.crt"]);
    assert!(typical.remainder.iter().any(|line| line.change == LineChange::Removed && line.text.contains("ca.crt")));
    assert!(report.resources.is_empty() && report.app.is_none());
    assert_eq!(report.rules[0].outcome, Outcome::SelectsNothing);
    assert_eq!(evaluate(&scenario(&entry("- Secret", "/data/a"), &resource("service"))).typical_objects, []);
}

#[test]
fn a_rule_that_would_erase_some_other_resource_whole_is_no_error_for_this_one() {
    let rules =
        "resource.customizations.ignoreDifferences.all: |\n  jqPathExpressions: ['select(.metadata.name == \"a\")']";
    let live = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}";
    let scenario = Scenario { rules: rules.into(), live: live.into(), ..Default::default() };
    let report = evaluate(&scenario);
    assert_eq!(finding(&report, "erases-whole-resource").severity, Severity::Warning);
}

#[test]
fn a_rule_for_string_data_erases_nothing_from_the_diff() {
    let secret = "{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: x}}";
    let rules = entry("- Secret db", "/stringData/password");
    for manifest in ["", secret] {
        assert!(finding(&evaluate(&scenario(&rules, manifest)), "path-not-found").fails_check);
        assert_eq!(fixed(&scenario(&rules, manifest), "path-not-found").1, "/data/password");
    }
    let respecting =
        evaluate(&scenario(&format!("{rules}syncPolicy: {{syncOptions: [RespectIgnoreDifferences=true]}}"), ""));
    assert!(!finding(&respecting, "path-not-found").fails_check);
    assert_eq!(warnings(&evaluate(&scenario(&format!("{rules}  - /data/password\n"), ""))), [""; 0]);
}
