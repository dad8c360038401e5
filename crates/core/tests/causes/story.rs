//! Makes a scenario from a story: Argo CD syncs a manifest, others write to it, and Git moves on.

use driftlens_kube::{go::UnknownFields, ownership::Ownership, schema::Catalog, server::Request};
use driftlens_manifest::{Path, Step, Value, parse_value, to_yaml};
use driftlens_model::Scenario;

const ARGOCD: &str = "argocd-controller";

/// How Argo CD applies, and what is pasted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    ClientSide,
    ServerSide,
    /// Client-side, and pasted without managedFields.
    Bare,
}

impl Mode {
    pub fn named(name: &str) -> Self {
        match name {
            "csa" => Self::ClientSide,
            "ssa" => Self::ServerSide,
            "bare" => Self::Bare,
            other => panic!("no mode is called {other}"),
        }
    }
}

pub fn yaml(file: &str) -> Value {
    let path = format!("{}/{file}", env!("CARGO_MANIFEST_DIR"));
    parse_value(&std::fs::read_to_string(path).unwrap()).unwrap()
}

/// The object with each pointer of a map set to its value. Null removes, and `-` adds to a list.
fn edited(object: &Value, changes: &Value) -> Value {
    changes.entries().iter().fold(object.clone(), |object, (pointer, value)| {
        let step = |key: &str| key.parse().map_or_else(|_| key.replace("~1", "/").as_str().into(), Step::Index);
        let path: Path = pointer.split('/').skip(1).map(step).collect();
        let (last, above) = path.split_last().unwrap();
        if last.key() == Some("-") {
            let items = object.at(above).map_or(&[][..], Value::items);
            object.with_at(above, items.iter().chain([value]).cloned().collect())
        } else if value.is_null() {
            object.without_paths(&[path])
        } else {
            object.with_at(&path, value.clone())
        }
    })
}

/// A manifest as Argo CD sends it.
fn tracked(manifest: &Value, catalog: &Catalog, is_by_label: bool) -> Value {
    let mut object = manifest.clone();
    if catalog.kind(manifest, &Value::Null).is_namespaced != Some(false) {
        object = object.with(&["metadata", "namespace"], "shop");
    }
    if is_by_label {
        return object.with(&["metadata", "labels", "app.kubernetes.io/instance"], "shop");
    }
    let group = manifest["apiVersion"].text().split_once('/').map_or("", |(group, _)| group);
    let id = format!("shop:{group}/{}:shop/{}", manifest["kind"].text(), manifest["metadata"]["name"].text());
    object.with(&["metadata", "annotations", "argocd.argoproj.io/tracking-id"], id.as_str())
}

/// The live object at the end of a story.
fn live(story: &Value, synced: &Value, mode: Mode, catalog: &Catalog) -> Value {
    let object = tracked(synced, catalog, story["byLabel"].as_bool() == Some(true));
    let kind = &catalog.kind(&object, &Value::Null);
    let manager = story["madeBy"].as_str().unwrap_or(ARGOCD);
    let request = Request { object: &object, live: &Value::Null, kind, manager, unknown: UnknownFields::Drop };
    let mut live = if manager != ARGOCD {
        request.with_ownership(&request.replace().unwrap().object)
    } else if mode == Mode::ServerSide {
        request.server_side_apply(Ownership::default()).unwrap().object
    } else {
        request.with_ownership(&request.client_side_apply().unwrap().object)
    };
    for write in story["writes"].items() {
        let new = edited(&live, &write["set"]);
        live = match write["by"].text() {
            "webhook" if mode == Mode::ServerSide => new,
            "webhook" => Request { live: &live, ..request }.with_ownership(&new),
            manager => Request { live: &live, manager, ..request }.with_ownership(&new),
        };
        if let Some(subresource) = write.get("through") {
            let records = live["metadata"]["managedFields"].map_members(&mut |_, _, record| {
                let is_it = record["manager"] == write["by"];
                Some(if is_it { record.with(&["subresource"], subresource.clone()) } else { record.clone() })
            });
            live = live.with(&["metadata", "managedFields"], records);
        }
    }
    if mode == Mode::Bare { live.without(&["metadata", "managedFields"]) } else { live }
}

/// One app with the resources of several stories. examples.yaml describes their keys.
pub fn scenario(stories: &[Value], mode: Mode) -> Scenario {
    let mut scenario = Scenario { rules: application(&stories[0], mode), ..Scenario::default() };
    let add = |text: &mut String, object: &Value| *text += &format!("---\n{}", to_yaml(object));
    for story in stories {
        let mut catalog = Catalog::default();
        if let Some(definition) = story.get("definition") {
            catalog.add(definition);
            add(&mut scenario.crds, definition);
        }
        let synced = edited(&story["manifest"], &story["synced"]);
        if story["only"].text() != "git" {
            add(&mut scenario.live, &live(story, &synced, mode, &catalog));
        }
        if story["only"].text() != "live" {
            add(&mut scenario.desired, &edited(&synced, &story["git"]));
        }
        let plain = Value::Null.with(&["byLabel"], story["byLabel"].clone());
        for other in story["beside"].items() {
            add(&mut scenario.live, &live(&plain, other, mode, &catalog));
            add(&mut scenario.desired, other);
        }
    }
    scenario
}

fn application(story: &Value, mode: Mode) -> String {
    let text = "{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: shop}, spec: {destination: {namespace: shop}}}";
    let mut application = parse_value(text).unwrap();
    if mode == Mode::ServerSide {
        let options = vec![Value::from("ServerSideApply=true")];
        application = application.with(&["spec", "syncPolicy", "syncOptions"], options);
    }
    let mut rules = to_yaml(&edited(&application, &story["application"]));
    if story["byLabel"].as_bool() == Some(true) {
        rules += "---\napplication.resourceTrackingMethod: label\n";
    }
    rules
}

/// The story with this name in examples.yaml.
pub fn story(name: &str) -> Value {
    let all = yaml("tests/causes/examples.yaml");
    all["stories"].get(name).unwrap_or_else(|| panic!("no story is called {name}")).clone()
}
