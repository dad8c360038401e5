//! What the API server adds to an object and drops from it, as Kubernetes 1.34.3 did.

use driftlens_kube::{go::UnknownFields, schema::Catalog, server::Request};
use driftlens_manifest::{Value, parse_value};

fn yaml(text: &str) -> Value {
    parse_value(text).expect("it is YAML")
}

/// `kind` is an API version and a kind.
fn object(kind: &str, spec: &str) -> Value {
    let (api_version, kind) = kind.split_once(' ').expect("it has both");
    yaml(&format!("{{apiVersion: {api_version}, kind: {kind}, metadata: {{name: a}}, spec: {{{spec}}}}}"))
}

#[track_caller]
fn replace(object: &Value, live: &Value) -> Value {
    let kind = &Catalog::default().kind(object, live);
    let stored = Request { object, live, kind, manager: "a", unknown: UnknownFields::Drop }.replace().expect("it fits");
    assert_eq!(stored.refusal, None);
    stored.object
}

fn create(kind: &str, spec: &str) -> Value {
    replace(&object(kind, spec), &Value::Null)
}

fn pod(spec: &str, container: &str) -> Value {
    object("v1 Pod", &format!("containers: [{{name: a, image: 'a:1', {container}}}], {spec}"))
}

#[test]
fn a_gated_field_is_dropped_unless_live_shows_that_the_gate_is_on() {
    let plain = replace(&pod("", ""), &Value::Null);
    for gated in [
        pod("hostnameOverride: a", ""),
        pod("", "lifecycle: {stopSignal: SIGINT}"),
        pod("", "restartPolicy: Always"),
        pod("volumes: [{name: a, image: {reference: 'a:1'}}]", "volumeMounts: [{name: a, mountPath: /a}]"),
    ] {
        assert_eq!(replace(&gated, &Value::Null), plain);
        assert_ne!(replace(&gated, &gated), plain);
    }
}

#[test]
fn what_stands_beside_a_gated_field_stays() {
    let sidecar = "initContainers: [{name: b, image: 'a:1', restartPolicy: Always}]";
    let hook = "preStop: {sleep: {seconds: 1}}";
    let mount = "{name: b, mountPath: /b}";
    let gated = pod(
        &format!("{sidecar}, volumes: [{{name: a, image: {{}}}}, {{name: b}}]"),
        &format!("lifecycle: {{stopSignal: SIGINT, {hook}}}, volumeMounts: [{{name: a, mountPath: /a}}, {mount}]"),
    );
    let rest =
        pod(&format!("{sidecar}, volumes: [{{name: b}}]"), &format!("lifecycle: {{{hook}}}, volumeMounts: [{mount}]"));
    let stored = replace(&gated, &Value::Null);
    assert_eq!(stored, replace(&rest, &Value::Null));
    assert_eq!(stored["spec"]["initContainers"].items()[0]["restartPolicy"].text(), "Always");
}

#[test]
fn a_bare_pod_gets_its_requests_and_host_ports_again_when_it_is_replaced() {
    let resources = "limits: {cpu: 1, memory: 1Gi}, requests: {cpu: 100m}";
    let sent = pod("hostNetwork: true", &format!("ports: [{{containerPort: 80}}], resources: {{{resources}}}"));
    let live = replace(&sent, &Value::Null).with(&["metadata", "uid"], "1");
    let container = &live["spec"]["containers"].items()[0];
    assert_eq!(container["resources"]["requests"], yaml("{cpu: 100m, memory: 1Gi}"));
    assert_eq!(container["ports"].items()[0]["hostPort"], Value::Int(80));
    assert_eq!(replace(&sent, &live), live);

    let shared = pod("resources: {limits: {cpu: 2}}", "");
    let live = replace(&shared, &Value::Null).with(&["metadata", "uid"], "1");
    let live = live.with(&["spec", "resources", "requests", "cpu"], "2");
    assert_eq!(replace(&shared, &live), live);
}

#[test]
fn a_service_that_stops_being_an_alias_gets_ip_families() {
    let alias = create("v1 Service", "type: ExternalName, externalName: a.b, externalIPs: [10.1.1.1]");
    assert_eq!(alias["spec"].get("externalTrafficPolicy"), None);
    for (spec, policy, families) in [
        ("ports: [{port: 80}]", "SingleStack", "[IPv4]"),
        ("ports: [{port: 80}], ipFamilyPolicy: PreferDualStack", "PreferDualStack", "[IPv4]"),
        ("clusterIP: None, selector: {a: b}", "SingleStack", "[IPv4]"),
        ("clusterIP: None", "RequireDualStack", "[IPv4, IPv6]"),
    ] {
        let stored = replace(&object("v1 Service", spec), &alias);
        assert_eq!(stored["spec"]["ipFamilyPolicy"].text(), policy);
        assert_eq!(stored["spec"]["ipFamilies"], yaml(families));
    }
}

#[test]
fn a_field_is_stored_as_the_server_has_it() {
    let claim =
        |source: &str| format!("accessModes: [ReadWriteOnce], resources: {{requests: {{storage: 1}}}}, {source}");
    let scaled = "maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}";
    for (kind, sent, key, stored) in [
        ("v1 Namespace", "finalizers: [a.io/b]", "finalizers", "[a.io/b, kubernetes]"),
        ("autoscaling/v1 HorizontalPodAutoscaler", scaled, "targetCPUUtilizationPercentage", "80"),
        ("v1 PersistentVolumeClaim", &claim("dataSource: {apiGroup: a.io, kind: A, name: a}"), "dataSource", "null"),
        (
            "v1 PersistentVolumeClaim",
            &claim("dataSourceRef: {kind: A, name: a, namespace: a}"),
            "dataSourceRef",
            "null",
        ),
        (
            "networking.k8s.io/v1 Ingress",
            "defaultBackend: {resource: {kind: A, name: a}}",
            "defaultBackend",
            "resource: {apiGroup: null, kind: A, name: a}",
        ),
        (
            "resource.k8s.io/v1 ResourceClaim",
            "devices: {requests: [{name: a, exactly: {deviceClassName: a}}]}",
            "devices",
            "requests: [{name: a, exactly: {deviceClassName: a, allocationMode: ExactCount, count: 1}}]",
        ),
    ] {
        assert_eq!(create(kind, sent)["spec"][key], yaml(&format!("value:\n  {stored}"))["value"], "{kind}");
    }
    let account =
        yaml("{apiVersion: v1, kind: ServiceAccount, metadata: {name: a}, secrets: [{name: a, kind: Secret}]}");
    assert_eq!(replace(&account, &Value::Null)["secrets"], yaml("[{name: a}]"));
}

#[test]
fn a_slice_needs_no_endpoints() {
    let slice = "{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: {name: a}, addressType: IPv4}";
    assert!(replace(&yaml(slice).with(&["endpoints"], yaml("[]")), &Value::Null)["endpoints"].is_null());
}
