//! The types of custom kinds, from their definition.

use std::{collections::BTreeSet, rc::Rc};

use driftlens_manifest::{Text, Value};

use super::{Field, ItemIdentity, Kind, List, Origin, Scalar, Struct, Type, Zero};

pub(super) fn kind(definition: &Value, version: &str) -> Kind {
    let spec = &definition["spec"];
    let served_instead = served_instead(spec, version);
    let versions = spec["versions"].items();
    let version = versions.iter().find(|other| other["name"].text() == version).or(versions.last()).unwrap_or(spec);
    let schema = version["schema"].get("openAPIV3Schema").or(spec["validation"].get("openAPIV3Schema"));
    Kind {
        root: as_resource(schema.map_or(Type::Any, from_schema)),
        origin: Origin::Definition,
        is_namespaced: Some(spec["scope"].text() != "Cluster"),
        keeps_status: version["subresources"].get("status").or(spec["subresources"].get("status")).is_some(),
        stand_in: None,
        served_instead,
        openapi: schema.cloned().unwrap_or_default(),
        converts_by_webhook: spec["conversion"]["strategy"].text() == "Webhook",
    }
}

/// A version that is served, if the one asked for is not. An excerpt of a definition may not say which are.
fn served_instead(spec: &Value, asked: &str) -> Option<String> {
    let served = || spec["versions"].items().iter().filter(|version| version["served"].as_bool() != Some(false));
    if served().any(|version| version["name"].text() == asked) {
        return None;
    }
    let preferred = served().max_by_key(|version| is_true(&version["storage"]))?;
    Some(format!("{}/{}", spec["group"].text(), preferred["name"].text()))
}

/// Every resource has these three fields, whatever its schema says.
pub(super) fn as_resource(root: Type) -> Type {
    let mut map = root.as_struct().cloned().unwrap_or_else(|| Struct { others: Some(Type::Any), ..Struct::default() });
    let text = Type::Scalar(Scalar::String);
    map.fields.retain(|field| !matches!(&*field.name, "apiVersion" | "kind" | "metadata"));
    map.fields.extend([
        Field::new("apiVersion", text.clone()),
        Field::new("kind", text),
        Field::new("metadata", Type::reference("meta/v1/ObjectMeta")),
    ]);
    map.fields.sort_by(|left, right| left.name.cmp(&right.name));
    Type::Map(Rc::new(map))
}

fn is_true(flag: &Value) -> bool {
    flag.as_bool() == Some(true)
}

fn from_schema(schema: &Value) -> Type {
    if is_true(&schema["x-kubernetes-int-or-string"]) {
        return Type::Scalar(Scalar::IntOrString);
    }
    match schema["type"].text() {
        "string" => Type::Scalar(Scalar::String),
        "integer" => Type::Scalar(Scalar::Integer),
        "number" => Type::Scalar(Scalar::Number),
        "boolean" => Type::Scalar(Scalar::Boolean),
        "array" => list_type(schema),
        "object" if is_true(&schema["x-kubernetes-embedded-resource"]) => as_resource(map_type(schema)),
        "object" => map_type(schema),
        _ => Type::Any,
    }
}

fn list_type(schema: &Value) -> Type {
    let keys = schema["x-kubernetes-list-map-keys"].items().iter().map(|key| key.text().into());
    let identity = match schema["x-kubernetes-list-type"].text() {
        "set" => ItemIdentity::Set,
        "map" => ItemIdentity::Keys(keys.collect()),
        _ => ItemIdentity::Atomic,
    };
    Type::List(Rc::new(List { item: from_schema(&schema["items"]), identity }))
}

fn map_type(schema: &Value) -> Type {
    let required: BTreeSet<_> = schema["required"].items().iter().map(Value::text).collect();
    let field = |(name, property): &(Text, Value)| Field {
        default: property.get("default").cloned(),
        is_required: required.contains(&**name),
        zero: if is_true(&property["nullable"]) { Zero::Kept } else { Zero::Dropped },
        ..Field::new(name.clone(), from_schema(property))
    };
    let others = match schema.get("additionalProperties") {
        Some(Value::Bool(false)) | None => {
            is_true(&schema["x-kubernetes-preserve-unknown-fields"]).then_some(Type::Any)
        }
        Some(others) => Some(from_schema(others)),
    };
    Type::Map(Rc::new(Struct {
        fields: schema["properties"].entries().iter().map(field).collect(),
        others,
        is_atomic: schema["x-kubernetes-map-type"].text() == "atomic",
        ..Struct::default()
    }))
}
