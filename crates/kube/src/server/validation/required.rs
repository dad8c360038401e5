//! Fields without which an object is refused.

use driftlens_manifest::Value;

use super::{Refusal, Request};
use crate::{
    error::{FieldError, Problem},
    schema::{Field, Scalar, Struct, Type},
};

/// Fields that the server needs, though its schema does not say so.
const ALSO_REQUIRED: [(&str, &str); 1] = [("core/v1/Container", "image")];

/// Fields that the schema calls required, and that the server does without.
const NOT_REQUIRED: [&str; 4] = ["apiGroup", "serviceName", "status", "service"];

/// Required strings that cannot be empty either. Go writes them empty where they are left out.
const NOT_EMPTY: [&str; 2] = ["name", "mountPath"];

pub(super) fn check(object: &Value, request: Request<'_>) -> Option<Refusal> {
    // Another version's schema may require what this one did not.
    if request.kind.stand_in.is_some() {
        return None;
    }
    first_missing(&object.without(&["status"]), &request.kind.root).map(Refusal::Missing)
}

fn first_missing(value: &Value, value_type: &Type) -> Option<FieldError> {
    if matches!(value_type, Type::Any) {
        return None;
    }
    if let (Type::Map(map), Value::Map(_)) = (value_type, value)
        && let Some(field) = map.fields.iter().find(|field| is_missing(value, map, field))
    {
        return Some(FieldError::from(Problem::Required).below(&*field.name));
    }
    value.members().filter(|(_, member)| !member.is_scalar()).find_map(|(step, member)| {
        let error = first_missing(member, &value_type.at(std::slice::from_ref(&step)))?;
        Some(error.below(step))
    })
}

fn is_missing(object: &Value, map: &Struct, field: &Field) -> bool {
    let name = &*field.name;
    if !map.is_built_in() {
        return field.is_required && object.get(name).is_none();
    }
    let is_needed = (field.is_required && !NOT_REQUIRED.contains(&name)) || ALSO_REQUIRED.contains(&(map.name, name));
    if !is_needed {
        return false;
    }
    let needs_text = NOT_EMPTY.contains(&name) && matches!(field.value_type, Type::Scalar(Scalar::String));
    object[name].is_null() || (needs_text && object[name].text().is_empty())
}
