//! Finds out what Go does with zero values, which OpenAPI does not say.
//!
//! `kubectl-convert` decodes an object into Kubernetes' Go types and writes it again, with no validation. Each type is
//! sent through it twice, inside a kind that holds it: with every scalar zero, and empty.

use std::collections::{BTreeMap, VecDeque};

use anyhow::Result;
use serde_json::{Value, json};

use super::{Kind, Schemas, members, reference};
use crate::shell::Shell;

/// The kinds that `kubectl-convert` does not know keep a zero number and drop any other zero, but for these fields.
const EXCEPTIONS: [&str; 3] = ["priority", "x-kubernetes-preserve-unknown-fields", "optionalOldSelf"];

/// A kind, and the fields that lead from it to a type. A list is entered by its first item.
pub(super) struct Route<'a> {
    kind: &'a Kind,
    fields: Vec<(String, bool)>,
}

/// What came back for a type's two probes.
pub(super) struct Written {
    zeroed: Value,
    empty: Value,
}

/// The shortest route to each type that some kind holds.
pub(super) fn routes<'a>(kinds: &'a [Kind], schemas: &Schemas) -> BTreeMap<String, Route<'a>> {
    let mut routes = BTreeMap::new();
    let mut pending: VecDeque<_> =
        kinds.iter().map(|kind| (kind.schema.clone(), Route { kind, fields: Vec::new() })).collect();
    while let Some((name, route)) = pending.pop_front() {
        if routes.contains_key(&name) {
            continue;
        }
        let Some(schema) = schemas.get(&name) else { continue };
        for (field, property) in members(&schema["properties"]) {
            let inner =
                [property, &property["items"], &property["additionalProperties"]].into_iter().find_map(reference);
            let fields = [route.fields.clone(), vec![(field.clone(), property["type"] == "array")]].concat();
            pending.extend(inner.map(|inner| (inner.to_owned(), Route { kind: route.kind, fields })));
        }
        routes.insert(name, route);
    }
    routes
}

fn zero(property: &Value) -> Option<Value> {
    match property["type"].as_str()? {
        "string" => Some(json!("")),
        "integer" | "number" => Some(json!(0)),
        "boolean" => Some(json!(false)),
        _ => None,
    }
}

fn convert(shell: &Shell, route: &Route<'_>, inner: Value) -> Result<Option<Value>> {
    let wrap = |inner, (field, is_list): &(String, bool)| json!({field: if *is_list { json!([inner]) } else { inner }});
    let mut object = route.fields.iter().rev().fold(inner, wrap);
    object["apiVersion"] = json!(route.kind.api_version);
    object["kind"] = json!(route.kind.name);
    let file = shell.root().join("target/probe.json");
    std::fs::write(&file, object.to_string())?;
    let output = shell.read(&format!(
        "kubectl-convert --local -f target/probe.json -o json --output-version {}",
        route.kind.api_version
    ));
    let Some(converted) = output.and_then(|text| serde_json::from_str::<Value>(&text).ok()) else { return Ok(None) };
    let unwrap = |outer: Value, (field, is_list): &(String, bool)| {
        if *is_list { outer[field][0].clone() } else { outer[field].clone() }
    };
    Ok(Some(route.fields.iter().fold(converted, unwrap)).filter(Value::is_object))
}

pub(super) fn run(
    shell: &Shell,
    routes: &BTreeMap<String, Route<'_>>,
    schemas: &Schemas,
) -> Result<BTreeMap<String, Written>> {
    anyhow::ensure!(
        shell.find("kubectl-convert").is_some(),
        "kubectl-convert is not on PATH; conda-forge has it in kubernetes-client"
    );
    let mut written = BTreeMap::new();
    for (name, route) in routes.iter().filter(|(name, _)| schemas[*name].get("properties").is_some()) {
        let zeros = members(&schemas[name]["properties"])
            .filter_map(|(field, property)| Some((field.clone(), zero(property)?)));
        if let Some((zeroed, empty)) = convert(shell, route, zeros.collect())?.zip(convert(shell, route, json!({}))?) {
            written.insert(name.clone(), Written { zeroed, empty });
        }
    }
    Ok(written)
}

/// `always`, `pointer`, or nothing for a field whose zero is dropped.
pub(super) fn zero_handling(
    written: Option<&Written>,
    field: &str,
    property: &Value,
    is_required: bool,
) -> Option<&'static str> {
    let zero = zero(property);
    let default = property.get("default");
    // OpenAPI gives a default of `{}` to a struct that is not behind a pointer, and of zero to a scalar that Go writes.
    if default == Some(&json!({})) {
        return Some("always");
    }
    let has_zero_default = default.is_some() && default == zero.as_ref();
    let is_always = match written {
        Some(Written { empty, .. }) => empty.get(field).is_some_and(|value| value.is_null() || has_zero_default),
        None => has_zero_default && is_required,
    };
    let is_kept = match written {
        Some(Written { zeroed, .. }) => zero.is_some() && zeroed.get(field) == zero.as_ref(),
        None => (zero == Some(json!(0))) != (EXCEPTIONS.contains(&field) && zero.is_some()),
    };
    if is_always { Some("always") } else { is_kept.then_some("pointer") }
}
