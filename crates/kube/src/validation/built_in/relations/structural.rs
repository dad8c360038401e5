//! What a CustomResourceDefinition's own schema must be like.

use super::Context;
use crate::validation::{field::Field, refusal::Violation};

const NOT_SUPPORTED: [&str; 6] = ["$ref", "additionalItems", "definitions", "dependencies", "id", "patternProperties"];

/// With one of these a schema needs no type.
const UNTYPED: [&str; 2] = ["x-kubernetes-int-or-string", "x-kubernetes-preserve-unknown-fields"];

/// The server holds a schema that all versions share only once, under an older name.
pub(super) fn schemas(versions: &Field<'_>, _: &mut Context<'_>) -> Vec<Violation> {
    let mut schemas = versions.all("[].schema.openAPIV3Schema");
    let is_shared = schemas.windows(2).all(|pair| pair[0].value == pair[1].value);
    if is_shared {
        schemas.truncate(1);
    }
    let mut found = Findings::default();
    for schema in &schemas {
        let name = if is_shared { "spec.validation.openAPIV3Schema".to_owned() } else { schema.name() };
        found.visit(schema, &name, "at the root");
    }
    // The structure is only looked at if every keyword is supported.
    if found.keywords.is_empty() { found.structure } else { found.keywords }
}

#[derive(Default)]
struct Findings {
    keywords: Vec<Violation>,
    structure: Vec<Violation>,
}

impl Findings {
    /// `name` is the server's for the schema, and `place` its words for where that stands.
    fn visit(&mut self, schema: &Field<'_>, name: &str, place: &str) {
        if schema.value.as_map().is_none() {
            return;
        }
        let below = |key: &str| format!("{name}.{key}");
        let is_true = |key: &str| schema.value[key].as_bool() == Some(true);
        for key in NOT_SUPPORTED.into_iter().filter(|key| schema.value.get(key).is_some()) {
            self.keywords.push(schema.key(key).forbidden(format!("{key} is not supported")).named(below(key)));
        }
        if is_true("uniqueItems") {
            let detail = "uniqueItems cannot be set to true since the runtime complexity becomes quadratic";
            self.structure.push(schema.key("uniqueItems").forbidden(detail).named(below("uniqueItems")));
        }
        let own_type = schema.value["type"].text();
        if own_type.is_empty() && !UNTYPED.into_iter().any(is_true) && !is_true("x-kubernetes-embedded-resource") {
            self.structure.push(schema.key("type").required(format!("must not be empty {place}")).named(below("type")));
        }
        if own_type == "array" && schema.value["items"].is_null() {
            self.structure.push(schema.key("items").required("must be specified").named(below("items")));
        }
        for property in schema.key("properties").members() {
            self.visit(&property, &format!("{name}.properties[{}]", property.own_key()), "for specified object fields");
        }
        let inner = [("additionalProperties", "for specified object fields"), ("items", "for specified array items")];
        for (key, place) in inner.into_iter().filter(|(key, _)| schema.value.get(key).is_some()) {
            self.visit(&schema.key(key), &below(key), place);
        }
    }
}
