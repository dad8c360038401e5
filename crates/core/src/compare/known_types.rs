//! knownTypeFields: parts of a custom resource that Argo CD respells as the built-in type that they are said to be.

use driftlens_kube::{
    duration,
    go::{self, UnknownFields},
    schema::{self, Scalar, Type},
};
use driftlens_manifest::Value;

use crate::support::identity::Identity;

const DURATION: &str = "meta/v1/Duration";

fn known_type(name: &str) -> Option<Type> {
    match name {
        "core/Quantity" => Some(Type::Scalar(Scalar::Quantity)),
        "core/v1/ResourceList" => Some(schema::named("core/v1/ResourceRequirements")?.member("limits")),
        _ if name.starts_with("core/v1/") => schema::named(name),
        _ => None,
    }
}

/// A Rollout has its pod spec unless argocd-cm lists other fields.
pub(super) fn normalize(object: &Value, resource: &Identity, listed: &[Value]) -> Value {
    let listed = listed.iter().map(|item| (item["field"].text(), item["type"].text()));
    let mut fields: Vec<_> = listed.filter(|(_, name)| *name == DURATION || known_type(name).is_some()).collect();
    if fields.is_empty() && resource.is("argoproj.io", "Rollout") {
        fields.push(("spec.template.spec", "core/v1/PodSpec"));
    }
    let mut object = object.clone();
    for (field, name) in fields {
        // The first value that does not fit its type ends it.
        let Some(respelt) = respell(&object, &Vec::from_iter(field.split('.')), name) else { break };
        object = respelt;
    }
    object
}

/// A list on the way stands for each of its maps.
fn respell(value: &Value, keys: &[&str], name: &str) -> Option<Value> {
    match (value, keys) {
        (Value::List(items), _) => items
            .iter()
            .map(|item| if item.as_map().is_some() { respell(item, keys, name) } else { Some(item.clone()) })
            .collect(),
        (_, [key, deeper @ ..]) => Some(match value.get(key) {
            Some(member) => value.with(&[key], respell(member, deeper, name)?),
            None => value.clone(),
        }),
        (_, []) if name == DURATION => duration::parse(value.as_str()?).map(|nanos| duration::format(nanos).into()),
        (_, []) => go::round_trip(value, &known_type(name)?, UnknownFields::Drop).ok(),
    }
}
