//! Writes the table of built-in kinds from the API server that `kubectl` talks to. It only reads from that server.

mod probe;

use std::{collections::BTreeMap, fmt::Write};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::shell::{self, Shell, announce};

const TABLE: &str = "crates/kube/data/kinds.txt";

const LEGEND: &str = "\
# kind GROUP/VERSION KIND SCOPE TYPE
# type NAME [atomic], then one line for each field: NAME TYPE FLAG...
#
# required     the API server refuses an object without it
# always       Go writes it even when it is zero or empty
# pointer      a zero is kept, and is not the same as absent
# default=     the schema's default, which counts where the field is a list's key
# keys=, set   server-side apply merges the list's items; otherwise it replaces the list
# atomic       server-side apply replaces the map whole
# merge[=KEY], retain, replace   strategic merge's patch strategy
";

/// The schemas, by their names in the OpenAPI document.
type Schemas = BTreeMap<String, Value>;

/// A kind that the server stores.
struct Kind {
    api_version: String,
    name: String,
    is_namespaced: bool,
    schema: String,
}

fn get(shell: &Shell, path: &str) -> Result<Value> {
    let text =
        shell.read(&format!("kubectl get --raw {path}")).with_context(|| format!("kubectl cannot read {path}"))?;
    Ok(serde_json::from_str(&text)?)
}

/// `cargo xtask schema`.
pub fn run(shell: &mut Shell, arguments: &[String]) -> Result<()> {
    shell::expect_no_arguments(arguments)?;
    announce("Reading the API server's OpenAPI");
    let mut schemas = Schemas::new();
    let mut kinds = Vec::new();
    let index = get(shell, "/openapi/v3")?;
    let is_version =
        |path: &&String| *path == "api/v1" || (path.starts_with("apis/") && path.matches('/').count() == 2);
    for path in members(&index["paths"]).map(|(path, _)| path).filter(is_version) {
        let document = get(shell, &format!("/openapi/v3/{path}"))?;
        let built_in = members(&document["components"]["schemas"]).filter(|(name, _)| name.starts_with("io.k8s."));
        schemas.extend(built_in.map(|(name, schema)| (name.clone(), schema.clone())));
        kinds.extend(stored_kinds(&get(shell, &format!("/{path}"))?, &schemas));
    }
    let routes = probe::routes(&kinds, &schemas);
    announce("Asking kubectl-convert which zero values Go keeps");
    let written = probe::run(shell, &routes, &schemas)?;
    let version = get(shell, "/version")?["gitVersion"].as_str().unwrap_or_default().to_owned();
    let mut table = format!(
        "# Written by `cargo xtask schema` from the OpenAPI of Kubernetes {version} (The Kubernetes Authors, Apache-2.0).\n#\n{LEGEND}"
    );
    for Kind { api_version, name, is_namespaced, schema } in &kinds {
        let scope = if *is_namespaced { "namespaced" } else { "cluster" };
        writeln!(table, "kind {api_version} {name} {scope} {}", short_name(schema))?;
    }
    for (name, schema) in &schemas {
        if routes.contains_key(name) && schema.get("properties").is_some() {
            write_type(&mut table, name, &schemas, written.get(name))?;
        }
    }
    Ok(std::fs::write(shell.root().join(TABLE), table)?)
}

fn write_type(table: &mut String, name: &str, schemas: &Schemas, written: Option<&probe::Written>) -> Result<()> {
    let schema = &schemas[name];
    let atomic = if schema["x-kubernetes-map-type"] == "atomic" { " atomic" } else { "" };
    writeln!(table, "type {}{atomic}", short_name(name))?;
    for (field, property) in members(&schema["properties"]) {
        let is_required = schema["required"].as_array().is_some_and(|names| names.iter().any(|name| name == field));
        let mut words = vec![type_name(property, schemas)];
        if is_required {
            words.push("required".into());
        }
        if let Some(handling) = probe::zero_handling(written, field, property, is_required) {
            words.push(handling.into());
        }
        words.extend(merge_flags(property));
        writeln!(table, " {field} {}", words.join(" "))?;
    }
    Ok(())
}

fn members(map: &Value) -> impl Iterator<Item = (&String, &Value)> {
    map.as_object().into_iter().flatten()
}

fn stored_kinds(discovery: &Value, schemas: &Schemas) -> Vec<Kind> {
    let api_version = discovery["groupVersion"].as_str().unwrap_or_default();
    let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
    let kind = |resource: &Value| {
        let is_stored = !resource["name"].as_str()?.contains('/')
            && resource["verbs"].as_array()?.iter().any(|verb| verb == "patch");
        let wanted = serde_json::json!([{"group": group, "kind": resource["kind"], "version": version}]);
        let (schema, _) =
            schemas.iter().find(|(_, schema)| is_stored && schema["x-kubernetes-group-version-kind"] == wanted)?;
        Some(Kind {
            api_version: api_version.into(),
            name: resource["kind"].as_str()?.into(),
            is_namespaced: resource["namespaced"] == true,
            schema: schema.clone(),
        })
    };
    discovery["resources"].as_array().into_iter().flatten().filter_map(kind).collect()
}

/// `io.k8s.api.core.v1.PodSpec` becomes `core/v1/PodSpec`, as Argo CD's knownTypeFields spells it.
fn short_name(name: &str) -> String {
    let parts: Vec<_> = name.split('.').collect();
    parts[parts.len().saturating_sub(3)..].join("/")
}

/// The schema that a property refers to. The three "schema or …" types of a CRD are almost always a schema.
fn reference(property: &Value) -> Option<&str> {
    let name = property.get("$ref").or(property["allOf"][0].get("$ref"))?.as_str()?.rsplit('/').next()?;
    Some(name.find("JSONSchemaPropsOr").map_or(name, |at| &name[..at + "JSONSchemaProps".len()]))
}

fn type_name(property: &Value, schemas: &Schemas) -> String {
    match (reference(property), property["type"].as_str()) {
        (Some(name), _) if schemas.get(name).is_some_and(|schema| schema.get("properties").is_some()) => {
            short_name(name)
        }
        (Some(name), _) if name.ends_with(".Quantity") => "quantity".into(),
        (Some(name), _) if name.ends_with(".IntOrString") => "int-or-string".into(),
        (Some(name), _) if name.ends_with("Time") => "time".into(),
        (_, Some("array")) => format!("[{}]", type_name(&property["items"], schemas)),
        (_, Some("object")) if property.get("additionalProperties").is_some() => {
            format!("{{{}}}", type_name(&property["additionalProperties"], schemas))
        }
        (_, Some("string")) if property["format"] == "byte" => "bytes".into(),
        (_, Some(scalar @ ("string" | "integer" | "number" | "boolean"))) => scalar.into(),
        _ => "any".into(),
    }
}

fn merge_flags(property: &Value) -> Vec<String> {
    let text = |key: &str| property[format!("x-kubernetes-{key}")].as_str();
    let mut flags = Vec::new();
    if let Some(default) = property.get("default")
        && !default.is_object()
    {
        flags.push(format!("default={default}"));
    }
    if let Some(keys) = property["x-kubernetes-list-map-keys"].as_array() {
        let keys: Vec<_> = keys.iter().filter_map(Value::as_str).collect();
        flags.push(format!("keys={}", keys.join(",")));
    }
    if text("list-type") == Some("set") {
        flags.push("set".into());
    }
    if text("map-type") == Some("atomic") {
        flags.push("atomic".into());
    }
    for strategy in text("patch-strategy").into_iter().flat_map(|words| words.split(',')) {
        flags.push(match (strategy, text("patch-merge-key")) {
            ("merge", Some(key)) => format!("merge={key}"),
            ("retainKeys", _) => "retain".into(),
            _ => strategy.into(),
        });
    }
    flags
}
