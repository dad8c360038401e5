//! An object that cannot be merged or decoded, in the words of kubectl and the API server. No value is quoted.

use driftlens_manifest::{Step, Value, to_json};

use crate::{
    error::{FieldError, Problem},
    ownership::TypedValue,
    schema::{ItemIdentity, Scalar, Type},
};

/// How server-side apply words an error in `object`, after saying what it was doing: `.spec.replica: field not…`.
pub fn as_typed_error(error: &FieldError, object: &Value, root: &Type) -> Option<String> {
    let path = &error.path[..];
    let (last, above) = path.split_last()?;
    let [field, holder] = [path, above].map(|steps| typed_path(steps, object, root));
    Some(match &error.problem {
        Problem::UnknownField => format!("{field}: field not declared in schema"),
        Problem::DuplicateItem => format!("{holder}: duplicate entries for key {}", field.get(holder.len()..)?),
        Problem::NoListKeys => {
            format!("{holder}: element {last}: associative list with keys has an element that omits all key fields")
        }
        Problem::WrongType { .. } if TypedValue::new(object, root).check().as_ref().err() == Some(error) => {
            let expected = match root.at(path) {
                Type::Scalar(Scalar::String | Scalar::Bytes) => "string",
                Type::Scalar(Scalar::Integer | Scalar::Number) => "numeric (int or float)",
                Type::Scalar(Scalar::Boolean) => "boolean",
                Type::List(_) => "list",
                Type::Map(_) => "map",
                _ => return None,
            };
            format!("{field}: expected {expected}, got …")
        }
        _ => return None,
    })
}

/// Such as `.spec.containers[name="app"].env`.
fn typed_path(path: &[Step], object: &Value, root: &Type) -> String {
    let mut text = String::new();
    for (depth, step) in path.iter().enumerate() {
        let item = object.at(&path[..=depth]).unwrap_or(&Value::Null);
        text += &match step {
            Step::Key(key) => format!(".{key}"),
            Step::Index(index) => {
                format!("[{}]", item_name(item, &root.at(&path[..depth])).unwrap_or(index.to_string()))
            }
        };
    }
    text
}

fn item_name(item: &Value, list_type: &Type) -> Option<String> {
    let Type::List(list) = list_type else { return None };
    let item_type = list_type.item();
    let value_of = |key: &str| item.get(key).or_else(|| item_type.field(key)?.default.as_ref()).map(to_json);
    match &list.identity {
        ItemIdentity::Atomic => None,
        ItemIdentity::Set => Some(format!("={}", to_json(item))),
        ItemIdentity::Keys(keys) => {
            Some(Vec::from_iter(keys.iter().filter_map(|key| Some(format!("{key}={}", value_of(key)?)))).join(","))
        }
    }
}

/// How Go words an error in decoding an object of a built-in kind, or in making a strategic merge patch for one.
pub fn as_go_error(error: &FieldError, object: &Value, root: &Type) -> Option<String> {
    let path = &error.path[..];
    let found = match (&error.problem, object.at(path)) {
        (Problem::NoMergeKey(key), _) => {
            return Some(format!("map: map[…] does not contain declared merge key: {key}"));
        }
        (Problem::RepeatedKeyApart(_), _) => {
            return Some("The order in patch list: […] doesn't match $setElementOrder list: […]".into());
        }
        (Problem::WrongType { .. }, Some(value)) => value,
        _ => return None,
    };
    let expected = match (root.at(path), found) {
        (Type::Scalar(Scalar::Bytes), Value::String(_)) => return Some("illegal base64 data at input byte …".into()),
        (Type::Scalar(Scalar::Quantity), _) => {
            return Some(
                "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'".into(),
            );
        }
        (Type::Scalar(Scalar::String), _) => "string",
        (Type::Scalar(Scalar::Boolean), _) => "bool",
        _ => "…",
    };
    let found = match found {
        Value::Bool(_) => "bool",
        Value::String(_) => "string",
        Value::List(_) => "array",
        Value::Map(_) => "object",
        _ => "number",
    };
    // Go names the innermost struct, and the fields that lead there without list positions and map keys.
    let mut holder = "";
    let mut fields = Vec::new();
    for (depth, step) in path.iter().enumerate() {
        if let (Step::Key(key), Type::Map(map)) = (step, root.at(&path[..depth]))
            && map.is_built_in()
        {
            holder = map.name.rsplit('/').next().unwrap_or_default();
            fields.push(&**key);
        }
    }
    Some(format!(
        "json: cannot unmarshal {found} into Go struct field {holder}.{} of type {expected}",
        fields.join(".")
    ))
}
