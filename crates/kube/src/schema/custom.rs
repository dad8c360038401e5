//! The types of custom kinds: from their definition, or else from what an object's managedFields give away.

use std::rc::Rc;

use driftlens_manifest::{Text, Value};

use super::{Field, ItemIdentity, Kind, List, Origin, Scalar, Struct, Type, Zero};
use crate::ownership::{FieldSet, Ownership, PathElement};

pub(super) fn kind(definition: &Value, version: &str) -> Kind {
    let spec = &definition["spec"];
    let versions = spec["versions"].items();
    let version = versions.iter().find(|other| other["name"].text() == version).or(versions.last()).unwrap_or(spec);
    let schema = version["schema"].get("openAPIV3Schema").or(spec["validation"].get("openAPIV3Schema"));
    Kind {
        root: as_resource(schema.map_or(Type::Any, from_schema)),
        origin: Origin::Definition,
        is_namespaced: Some(spec["scope"].text() != "Cluster"),
        keeps_status: version["subresources"].get("status").or(spec["subresources"].get("status")).is_some(),
        stand_in: None,
    }
}

/// Every resource has these three fields, whatever its schema says.
fn as_resource(root: Type) -> Type {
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

fn from_schema(schema: &Value) -> Type {
    let is_set = |extension: &str| schema[&format!("x-kubernetes-{extension}")].as_bool() == Some(true);
    Type::Scalar(match schema["type"].text() {
        _ if is_set("int-or-string") => Scalar::IntOrString,
        "string" => Scalar::String,
        "integer" => Scalar::Integer,
        "number" => Scalar::Number,
        "boolean" => Scalar::Boolean,
        "array" => {
            let identity = match schema["x-kubernetes-list-type"].text() {
                "set" => ItemIdentity::Set,
                "map" => ItemIdentity::Keys(
                    schema["x-kubernetes-list-map-keys"].items().iter().map(|key| key.text().into()).collect(),
                ),
                _ => ItemIdentity::Atomic,
            };
            return Type::List(Rc::new(List { item: from_schema(&schema["items"]), identity }));
        }
        "object" => {
            let field = |(name, property): &(Text, Value)| Field {
                default: property.get("default").cloned(),
                is_required: schema["required"].items().iter().any(|required| required.text() == &**name),
                zero: if property["nullable"].as_bool() == Some(true) { Zero::Kept } else { Zero::Dropped },
                ..Field::new(name.clone(), from_schema(property))
            };
            let others =
                schema.get("additionalProperties").filter(|others| others.as_bool() != Some(false)).map(from_schema);
            let map = Type::Map(Rc::new(Struct {
                fields: schema["properties"].entries().iter().map(field).collect(),
                others: others.or(is_set("preserve-unknown-fields").then_some(Type::Any)),
                is_atomic: schema["x-kubernetes-map-type"].text() == "atomic",
                ..Struct::default()
            }));
            return if is_set("embedded-resource") { as_resource(map) } else { map };
        }
        _ => return Type::Any,
    })
}

pub(super) fn inferred(live: &Value) -> Kind {
    let owned = Ownership::read(live).union();
    let is_namespaced =
        (!live.is_null()).then(|| !live["metadata"]["namespace"].text().is_empty()).filter(|has_one| *has_one);
    Kind {
        root: as_resource(from_ownership(&owned)),
        origin: Origin::Inferred,
        is_namespaced,
        keeps_status: true,
        stand_in: None,
    }
}

/// The API server records list items by their keys, so where a manager owns any, the list's type shows.
fn from_ownership(owned: &FieldSet) -> Type {
    let mut items = FieldSet::default();
    let mut fields = Vec::new();
    let mut identity = None;
    for (element, below) in owned.children() {
        match element {
            PathElement::Field(name) => fields.push(Field::new(name.clone(), from_ownership(below))),
            PathElement::Key(key) => {
                identity = Some(ItemIdentity::Keys(key.entries().iter().map(|(name, _)| name.clone()).collect()));
                items.add(below);
            }
            PathElement::Value(_) => identity = Some(ItemIdentity::Set),
        }
    }
    fields.retain(|field| !matches!(field.value_type, Type::Any));
    match identity {
        Some(identity) => Type::List(Rc::new(List { item: from_ownership(&items), identity })),
        None if fields.is_empty() => Type::Any,
        None => Type::Map(Rc::new(Struct { fields, others: Some(Type::Any), is_inferred: true, ..Struct::default() })),
    }
}
