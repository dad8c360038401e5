//! What is refused and what is accepted, against the answers of a real API server.

use driftlens_kube::{
    go::UnknownFields,
    ownership::Ownership,
    schema::Catalog,
    server::{Request, Stored, as_go_error, as_typed_error},
    validation::{Cause, Obstacle},
};
use driftlens_manifest::{Path, Step, Value, parse_value};

fn yaml(text: &str) -> Value {
    parse_value(text).expect("it is YAML")
}

fn changed(file: &Value, kind: &str, changes: &Value) -> Value {
    let mut object = file["bases"][kind].with(&["kind"], kind).with(&["metadata", "name"], "web");
    for (key, value) in changes.entries() {
        let key = key.strip_prefix("app.").map_or(key.to_string(), |rest| format!("pod.containers.0.{rest}"));
        let key = key.strip_prefix("pod.").map_or(key.clone(), |rest| format!("spec.template.spec.{rest}"));
        let path: Path = key.split('.').map(|step| step.parse().map_or(step.into(), Step::Index)).collect();
        object = if value.is_null() { object.without_paths(&[path]) } else { object.with_at(&path, value.clone()) };
    }
    object
}

/// The parts of the answer that the server's must have. None, if the write is accepted.
fn answer(file: &Value, case: &[Value]) -> Vec<String> {
    let mut catalog = Catalog::default();
    catalog.add(&file["definition"]);
    let objects: Vec<_> = case[1..].iter().map(|changes| changed(file, case[0].text(), changes)).collect();
    let kind = catalog.kind(&objects[0], &Value::Null);
    let creation =
        Request { object: &objects[0], live: &Value::Null, kind: &kind, manager: "a", unknown: UnknownFields::Drop };
    let result = match objects.get(1) {
        None => creation.replace().map_err(|error| as_go_error(&error, &objects[0], &kind.root)),
        Some(object) => {
            let live = creation.server_side_apply(Ownership::default()).expect("it fits").object;
            let live = as_the_cluster_has_it(&live, &objects[0]);
            let update = Request { object, live: &live, ..creation };
            update.server_side_apply(Ownership::read(&live)).map_err(|error| as_typed_error(&error, object, &kind.root))
        }
    };
    match result {
        Ok(Stored { refusal: Some(refusal), .. }) => {
            let subject = refusal.to_string().split_inclusive("is invalid: ").take(1).collect();
            refusal.violations.iter().map(ToString::to_string).chain([subject]).collect()
        }
        Ok(_) => Vec::new(),
        Err(words) => vec![words.expect("it has the server's words")],
    }
}

fn as_the_cluster_has_it(stored: &Value, sent: &Value) -> Value {
    let live = stored.with(&["metadata", "uid"], "1");
    match stored["kind"].text() {
        "Job" => {
            let labels = yaml("{job-name: web}");
            live.with(&["spec", "selector", "matchLabels"], labels.clone())
                .with(&["spec", "template", "metadata", "labels"], labels)
                .with(&["metadata", "labels", "a"], "b")
        }
        "PersistentVolumeClaim" => {
            live.with(&["status"], sent.get("status").cloned().unwrap_or(yaml("phase: Pending")))
        }
        _ => live,
    }
}

/// Every part is there, with `…` for anything, and unless something is elided there is nothing else.
fn agrees(parts: &[String], real: &str) -> bool {
    let is_there = parts.iter().flat_map(|part| part.split('…')).all(|piece| real.contains(piece));
    let is_all = parts.len() == 1
        || parts.concat().contains('…')
        || real.contains('…')
        || real.len() <= parts.concat().len() + 2 * parts.len();
    parts.is_empty() == real.is_empty() && is_there && is_all
}

#[test]
fn every_answer_is_that_of_the_api_server() {
    let file = yaml(include_str!("cases.yaml"));
    let answers = yaml(include_str!("answers.yaml"));
    let mut wrong = Vec::new();
    for (name, case) in file["cases"].entries() {
        let real = answers[&**name].as_str().expect("each case has an answer");
        let parts = answer(&file, case.items());
        assert!(!parts.concat().contains("hunter2"), "{name} shows a Secret's value");
        if !agrees(&parts, real) {
            wrong.push(format!("{name}\n  real: {real}\n  here: {parts:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn apply(object: &Value, live: &Value, definition: &Value) -> Stored {
    let mut catalog = Catalog::default();
    catalog.add(definition);
    let kind = catalog.kind(object, live);
    Request { object, live, kind: &kind, manager: "a", unknown: UnknownFields::Drop }
        .client_side_apply()
        .expect("it fits")
}

#[test]
fn what_a_trimmed_live_object_lacks_too_is_not_held_against_git() {
    let live = yaml("{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 1}}");
    let scaled = |replicas: i64| apply(&live.with(&["spec", "replicas"], replicas), &live, &Value::Null).refusal;
    assert_eq!(scaled(2), None);
    assert_eq!(scaled(-1).unwrap().violations.len(), 1);
    assert!(apply(&live, &Value::Null, &Value::Null).refusal.unwrap().is_only(Cause::Missing));
}

#[test]
fn a_new_manifest_with_no_spec_is_an_excerpt() {
    let refusal = |rest: &str| apply(&yaml(&format!("{{apiVersion: v1, {rest}}}")), &Value::Null, &Value::Null).refusal;
    assert_eq!(refusal("kind: PersistentVolumeClaim, metadata: {name: data}"), None);
    assert_eq!(refusal("kind: Service, metadata: {name: web}"), None);
    assert!(refusal("kind: Service, metadata: {name: Web}").is_some());
    assert!(refusal("kind: Service, metadata: {name: web}, spec: {type: NodePort}").is_some());
}

fn with_rule(rule: &str, spec: &str) -> Stored {
    let rules = Value::from(vec![Value::from_iter([("rule", rule.into())])]);
    let schema = yaml("x-kubernetes-preserve-unknown-fields: true").with(&["x-kubernetes-validations"], rules);
    let version = yaml("name: v1").with(&["schema", "openAPIV3Schema", "properties", "spec"], schema);
    let definition = yaml(include_str!("cases.yaml"))["definition"].with(&["spec", "versions"], vec![version]);
    let object = yaml(&format!("{{apiVersion: example.com/v1, kind: Queue, metadata: {{name: a}}, spec: {spec}}}"));
    apply(&object, &Value::Null, &definition)
}

#[test]
fn a_rule_that_cannot_be_run_is_named_and_refuses_nothing() {
    let numbers = format!("{:?}", Vec::from_iter(0..2000));
    for (rule, spec, obstacle) in [
        ("self.getQuery() == {}".to_owned(), "a", Obstacle::UnknownFunction("getQuery".into())),
        ("isURL(self)".to_owned(), "'https://b%C3%BCcher.example'", Obstacle::Unsupported),
        ("timestamp(self).getHours() == 1".to_owned(), "'2026-01-31T01:00:00Z'", Obstacle::Unsupported),
        ("self +".to_owned(), "a", Obstacle::Unreadable),
        ("self / 0 == 1".to_owned(), "1", Obstacle::Unsupported),
        ("Queue{a: 1} == self".to_owned(), "1", Obstacle::Unsupported),
        ("'%.999999999f'.format([1.0]) == ''".to_owned(), "1", Obstacle::Unsupported),
        (format!("{}1{} == 2", "[".repeat(1000), "]".repeat(1000)), "1", Obstacle::Unreadable),
        (format!("self{} == 2", "+1".repeat(1000)), "1", Obstacle::Unreadable),
        ("self.all(a, self.all(b, self.all(c, true)))".to_owned(), &numbers, Obstacle::OutOfSteps),
        (format!("[self]{}.size() == 0", ".map(a, a + a + a + a)".repeat(14)), "abcdefgh", Obstacle::OutOfSteps),
        (format!("self{} == ''", ".replace('', self)".repeat(12)), "abcdefgh", Obstacle::OutOfSteps),
    ] {
        let stored = with_rule(&rule, spec);
        assert_eq!(stored.refusal, None, "{rule}");
        assert_eq!(Vec::from_iter(stored.unchecked.iter().map(|unchecked| &unchecked.obstacle)), [&obstacle], "{rule}");
    }
}

#[test]
fn the_functions_of_kubernetes_answer_as_its_api_server_does() {
    for rule in include_str!("true_rules.txt").lines().filter(|line| !line.starts_with('#')) {
        let stored = with_rule(rule, "a");
        assert!(stored.refusal.is_none() && stored.unchecked.is_empty(), "{rule}: {stored:?}");
        assert!(with_rule(&format!("!({rule})"), "a").refusal.is_some(), "{rule}");
    }
}

#[test]
fn the_deepest_rule_that_is_read_runs_within_the_stated_stack() {
    let run = || with_rule(&format!("self{} == 0", "+1".repeat(31)), "1").refusal.is_some();
    assert!(std::thread::Builder::new().stack_size(4 << 20).spawn(run).unwrap().join().unwrap());
}
