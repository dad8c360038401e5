//! A manifest's values as a rule sees them, which their schema decides.

use std::{collections::HashMap, sync::Arc};

use base64::prelude::{BASE64_STANDARD, Engine};
use cel::objects::Opaque;
use driftlens_manifest::Value;

use super::times;
use crate::{duration, validation::custom::node::member_schema};

#[derive(Clone, Copy, PartialEq)]
pub(in crate::validation) enum ListOrder {
    AsWritten,
    /// Sets and lists with keys are sorted.
    Sorted,
}

/// A time or a duration that cannot be read. A rule can tell whether two are equal, and fails if it asks more.
#[derive(Debug, PartialEq, Eq)]
struct Unread(String);

impl Opaque for Unread {
    fn runtime_type_name(&self) -> &str {
        "unread"
    }
}

pub(super) fn convert(value: &Value, schema: &Value, order: ListOrder) -> cel::Value {
    match value {
        Value::Null => cel::Value::Null,
        Value::Bool(flag) => (*flag).into(),
        Value::Int(number) if schema["type"].text() == "number" => (*number as f64).into(),
        Value::Int(number) => (*number).into(),
        Value::Float(number) => (*number).into(),
        Value::String(text) => string(text, schema["format"].text()),
        Value::List(items) => {
            let mut items: Vec<_> = items.iter().collect();
            if order == ListOrder::Sorted && matches!(schema["x-kubernetes-list-type"].text(), "set" | "map") {
                items.sort();
            }
            items.into_iter().map(|item| convert(item, &schema["items"], order)).collect::<Vec<_>>().into()
        }
        Value::Map(_) => {
            // A field that is null is absent, and a map's value is not.
            let is_present = |key: &str, member: &Value| !member.is_null() || schema["properties"].get(key).is_none();
            let present = value.entries().iter().filter(|(key, member)| is_present(key, member));
            let entries =
                present.map(|(key, member)| (key.to_string(), convert(member, member_schema(schema, key), order)));
            entries.collect::<HashMap<_, _>>().into()
        }
    }
}

fn string(text: &str, format: &str) -> cel::Value {
    let unread = || cel::Value::Opaque(Arc::new(Unread(text.to_owned())));
    match format {
        "byte" => BASE64_STANDARD.decode(text).map_or_else(|_| unread(), Into::into),
        "duration" => duration::parse(text).map_or_else(unread, Into::into),
        "date" => times::parse_date(text).map_or_else(unread, Into::into),
        "date-time" => times::parse_time(text).map_or_else(unread, Into::into),
        _ => text.into(),
    }
}
