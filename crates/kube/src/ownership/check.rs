//! Whether server-side apply can read a value. It is looser about scalars than decoding into Go's structs.

use std::collections::BTreeSet;

use driftlens_manifest::{Step, Value};

use super::typed::TypedValue;
use crate::{
    error::{FieldError, Problem},
    field_set::PathElement,
    go,
    schema::{Scalar, Struct, Type},
};

impl TypedValue<'_> {
    /// Fails where the value does not fit its type, or a list's items cannot be told apart.
    pub fn check(&self) -> Result<(), FieldError> {
        match (&self.value_type, self.value) {
            (Type::Any | Type::Named(_), _) | (_, Value::Null) => Ok(()),
            (Type::Scalar(scalar), value) if fits(value, *scalar) => Ok(()),
            (Type::List(_), Value::List(items)) => self.check_items(items),
            (Type::Map(map), Value::Map(_)) => self.check_entries(map),
            (Type::Map(map), _) if map.is_json_schema() => Ok(()),
            _ => Err(go::mismatch(self.value, &self.value_type)),
        }
    }

    fn check_entries(&self, map: &Struct) -> Result<(), FieldError> {
        for (key, value) in self.value.entries() {
            let checked = match map.member(key) {
                Some(value_type) => TypedValue { value, value_type }.check(),
                None => Err(Problem::UnknownField.into()),
            };
            checked.map_err(|error| error.below(&**key))?;
        }
        Ok(())
    }

    fn check_items(&self, items: &[Value]) -> Result<(), FieldError> {
        let item_type = self.value_type.item();
        let mut seen = BTreeSet::new();
        for (index, item) in items.iter().enumerate() {
            let at_item = |error: FieldError| error.below(Step::Index(index));
            if !self.is_leaf() {
                check_identity(self.item_element(item, &item_type), &mut seen).map_err(at_item)?;
            }
            TypedValue::new(item, &item_type).check().map_err(at_item)?;
        }
        Ok(())
    }
}

fn check_identity(element: PathElement, seen: &mut BTreeSet<PathElement>) -> Result<(), FieldError> {
    if matches!(&element, PathElement::Key(key) if key.entries().is_empty()) {
        return Err(Problem::NoListKeys.into());
    }
    if !seen.insert(element) {
        return Err(Problem::DuplicateItem.into());
    }
    Ok(())
}

fn fits(value: &Value, scalar: Scalar) -> bool {
    match scalar {
        Scalar::Quantity | Scalar::IntOrString | Scalar::Time => value.is_scalar(),
        Scalar::Integer | Scalar::Number => value.as_f64().is_some(),
        Scalar::Boolean => value.as_bool().is_some(),
        Scalar::String | Scalar::Bytes => value.as_str().is_some(),
    }
}
