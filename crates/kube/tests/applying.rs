//! Both kinds of apply, and who owns what afterwards.

use std::collections::BTreeMap;

use driftlens_kube::{
    LAST_APPLIED, Problem,
    go::UnknownFields,
    ownership::{FieldSet, Owners, Ownership, TypedValue},
    schema::{Catalog, Origin},
    server::{Request, Stored},
};
use driftlens_manifest::{Path, Source, Step, Value, parse_value, read};
use driftlens_model::Input;
use proptest::{prelude::*, test_runner::RngSeed};

type Env = BTreeMap<String, String>;

fn yaml(text: &str) -> Value {
    parse_value(text).expect("it is YAML")
}

fn pod(env: &Env) -> Value {
    let env: Vec<_> = env.iter().map(|(name, value)| format!("{{name: {name}, value: {value}}}")).collect();
    let container = format!("{{name: app, image: 'web:1', env: [{}]}}", env.join(", "));
    yaml(&format!("{{apiVersion: v1, kind: Pod, metadata: {{name: web}}, spec: {{containers: [{container}]}}}}"))
}

fn env_of(pod: &Value) -> Env {
    let variables = pod["spec"]["containers"].items()[0]["env"].items().iter();
    variables.map(|variable| (variable["name"].text().into(), variable["value"].text().into())).collect()
}

fn with_request<T>(object: &Value, live: &Value, manager: &str, write: impl FnOnce(Request<'_>) -> T) -> T {
    let kind = Catalog::default().kind(object, live);
    write(Request { object, live, kind: &kind, manager, unknown: UnknownFields::Refuse })
}

fn server_side(object: &Value, live: &Value, manager: &str) -> Stored {
    with_request(object, live, manager, |request| request.server_side_apply(Ownership::read(live))).expect("it fits")
}

fn client_side(object: &Value, live: &Value) -> Value {
    with_request(object, live, "kubectl", |request| request.client_side_apply()).expect("it fits").object
}

fn fields(env: &Env) -> FieldSet {
    let pod = pod(env);
    TypedValue::new(&pod, &Catalog::default().kind(&pod, &Value::Null).root).fields()
}

#[test]
fn an_entry_for_the_root_alone_owns_no_field() {
    let entries = "[{manager: a, fieldsV1: {.: {}}}, {manager: b, fieldsV1: {f:spec: {}}}]";
    let object = yaml(&format!("metadata: {{managedFields: {entries}}}\nspec: {{replicas: 1}}"));
    assert_eq!(Owners::new(&object).of(&Path::of(&["spec", "replicas"])), ["b"]);
}

#[test]
fn an_item_is_found_among_keys_of_several_shapes_and_without_its_defaults() {
    let object = yaml(
        r#"
        metadata:
          managedFields:
          - {manager: a, fieldsV1: {f:ports: {'k:{"port":80,"protocol":"TCP"}': {}}}}
          - {manager: b, fieldsV1: {f:ports: {'k:{"port":53,"protocol":"TCP"}': {}}}}
          - {manager: c, fieldsV1: {f:ports: {'k:{"port":53,"protocol":"UDP"}': {}}}}
          - {manager: d, fieldsV1: {f:ports: {'k:{"port":443}': {}}}}
        ports: [{port: 80}, {port: 53, protocol: UDP}, {port: 443}, {port: 1}]"#,
    );
    let owners = Owners::new(&object);
    let found = [0, 1, 2, 3].map(|index| owners.of(&["ports".into(), Step::Index(index)]).concat());
    assert_eq!(found, ["a", "c", "d", ""]);
}

#[test]
fn a_last_applied_copy_past_the_limit_on_depth_is_an_error() {
    let object = pod(&Env::new());
    let live = object.with(&["metadata", "annotations", LAST_APPLIED], format!(r#"{{"a":{}"#, "[".repeat(300)));
    let result = with_request(&object, &live, "kubectl", |request| request.client_side_apply());
    assert_eq!(result.unwrap_err().problem, Problem::TooDeep);
}

#[test]
fn a_definition_counts_even_if_its_kind_was_asked_for_before() {
    let object = yaml("{apiVersion: shop.example/v1, kind: Cart}");
    let mut catalog = Catalog::default();
    assert!(catalog.find(&object).is_none());
    catalog.add(&yaml(
        "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, \
         spec: {group: shop.example, names: {kind: Cart}}}",
    ));
    assert_eq!(catalog.find(&object).unwrap().origin, Origin::Definition);
}

fn envs() -> impl Strategy<Value = Env> {
    prop::collection::btree_map("[A-F]", "[abc]", 1..5)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 100, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn client_side_apply_removes_only_what_it_applied(before in envs(), foreign in envs(), after in envs()) {
        let applied = client_side(&pod(&before), &Value::Null);
        let live = server_side(&pod(&foreign), &applied, "other").object;
        let mut expected = foreign;
        expected.retain(|name, _| !before.contains_key(name));
        expected.extend(after.clone());
        prop_assert_eq!(env_of(&client_side(&pod(&after), &live)), expected);
    }

    #[test]
    fn server_side_apply_keeps_what_others_own(before in envs(), foreign in envs(), after in envs()) {
        let applied = server_side(&pod(&before), &Value::Null, "argocd").object;
        let live = server_side(&pod(&foreign), &applied, "other").object;
        let stored = server_side(&pod(&after), &live, "argocd");

        let contested = after.iter().filter(|(name, value)| foreign.get(*name).is_some_and(|other| other != *value));
        prop_assert_eq!(stored.taken.len(), contested.count());
        let mut expected = foreign;
        expected.extend(after.clone());
        prop_assert_eq!(env_of(&stored.object), expected);
        prop_assert_eq!(server_side(&pod(&after), &stored.object, "argocd").object, stored.object);
    }

    #[test]
    fn the_index_of_owners_agrees_with_a_search(first in envs(), second in envs()) {
        let live = server_side(&pod(&second), &server_side(&pod(&first), &Value::Null, "a").object, "b").object;
        let root = read(&Source::new(Input::Live, live.to_string())).documents.remove(0);
        let owners = Owners::new(&live);
        for path in root.descendants().map(|node| node.path_from(&root)) {
            prop_assert_eq!(owners.of(&path), Ownership::owners(&live, &path), "{}", path);
        }
        for (node, managers) in owners.fields(&root) {
            prop_assert_eq!(managers, owners.of(&node.path_from(&root)));
        }
    }

    #[test]
    fn a_set_is_what_it_shares_with_another_plus_the_rest(left in envs(), right in envs()) {
        let [left, right] = [&left, &right].map(fields);
        let mut rest = left.clone();
        rest.subtract(&right);
        prop_assert!(rest.intersection(&right).is_empty());
        rest.add(&left.intersection(&right));
        prop_assert_eq!(&rest, &left);
        prop_assert_eq!(FieldSet::read(&left.write()), left);
    }
}

/// As client-side syncs did on Kubernetes 1.34.3.
#[test]
fn items_that_share_a_merge_key_are_mixed_up() {
    let service = |names: &str| {
        let port = |name: &str| match name {
            "met" | "met2" => format!("{{name: {name}, port: 9153}}"),
            _ => format!("{{name: {name}, port: 53, protocol: {}}}", name[..3].to_uppercase()),
        };
        let ports = Vec::from_iter(names.split(' ').map(port)).join(", ");
        parse_value(&format!("{{apiVersion: v1, kind: Service, metadata: {{name: dns}}, spec: {{ports: [{ports}]}}}}"))
            .unwrap()
    };
    let kind = &Catalog::default().kind(&service("tcp"), &Value::Null);
    let apply = |names: &str, live: &Value| {
        Request { object: &service(names), live, kind, manager: "a", unknown: UnknownFields::Drop }.client_side_apply()
    };
    for (before, wanted, stored) in [
        ("tcp", "tcp udp", "tcp"),
        ("tcp", "udp tcp", "udp"),
        ("met", "met tcp udp", "met tcp"),
        ("met tcp udp", "met tcp", "met"),
        ("tcp udp", "tcp udp met", "tcp udp met"),
        ("tcp udp", "udp tcp", "udp udp"),
        ("tcp met udp", "tcp met udp", "tcp met udp"),
        ("tcp met udp", "tcp met2 udp", "tcp udp met2"),
    ] {
        let live = apply(before, &Value::Null).unwrap().object;
        let after = apply(wanted, &live).unwrap().object;
        let names = Vec::from_iter(after["spec"]["ports"].items().iter().map(|port| port["name"].text()));
        assert_eq!(names.join(" "), stored, "{before} to {wanted}");
    }
    let apart = apply("tcp met udp", &Value::Null).unwrap().object;
    assert!(apply("tcp2 met2 udp2", &apart).is_err());
}

#[test]
fn defaults_that_come_from_other_fields_are_filled_in() {
    for (kind, sent, stored) in [
        (
            "LimitRange",
            "limits: [{type: Container, max: {cpu: 2}, min: {cpu: 1, memory: 1Mi}}]",
            "limits: [{default: {cpu: '2'}, defaultRequest: {cpu: '2', memory: 1Mi}}]",
        ),
        (
            "PersistentVolumeClaim",
            "accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, dataSource: {kind: PersistentVolumeClaim, name: a}",
            "dataSourceRef: {name: a}",
        ),
        ("ResourceQuota", "hard: {cpu: 0.0001}", "hard: {cpu: 1m}"),
        ("Service", "ports: [{port: 80, targetPort: 0}]", "ports: [{targetPort: 80}]"),
    ] {
        let object =
            &parse_value(&format!("{{apiVersion: v1, kind: {kind}, metadata: {{name: a}}, spec: {{{sent}}}}}"))
                .unwrap();
        let kind = &Catalog::default().kind(object, &Value::Null);
        let result =
            Request { object, live: &Value::Null, kind, manager: "a", unknown: UnknownFields::Drop }.replace().unwrap();
        let expected = parse_value(stored).unwrap();
        assert_eq!(
            (driftlens_kube::go::within_outline(&result.object["spec"], &expected), result.refusal),
            (expected, None)
        );
    }
}
