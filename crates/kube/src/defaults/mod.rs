//! The values that the API server fills in: from `data/defaults.txt` for built-in kinds, and from a custom kind's schema.

mod rules;

use driftlens_manifest::{Text, Value};

use crate::{
    go::{self, UnknownFields},
    quantity,
    schema::{Field, Scalar, Struct, Type, Zero},
};

/// The value with its defaults. One of a built-in type must have been through [`go::round_trip`].
pub fn fill(value: &Value, value_type: &Type) -> Value {
    match (value_type, value) {
        (Type::List(_), Value::List(_)) => {
            let item_type = value_type.item();
            value.map_members(&mut |_, _, item| Some(fill(item, &item_type)))
        }
        (Type::Map(map), Value::Map(_)) if matches!(map.others, Some(Type::Scalar(Scalar::Quantity))) => {
            value.map_members(&mut |_, _, amount| Some(quantity::in_thousandths(amount)))
        }
        (Type::Map(map), Value::Map(_)) => {
            let object = rules::apply(with_schema_defaults(value, map), value_type, map.name);
            object.map_members(&mut |_, key, member| {
                Some(if member.is_scalar() { member.clone() } else { fill(member, &value_type.member(key)) })
            })
        }
        _ => value.clone(),
    }
}

fn with_schema_defaults(object: &Value, map: &Struct) -> Value {
    object.with_entries(map.fields.iter().filter_map(|field| missing_default(object, map, field)).collect())
}

fn missing_default(object: &Value, map: &Struct, field: &Field) -> Option<(Text, Value)> {
    let default = field.default.as_ref()?;
    // For a built-in field, a default of zero only says that Go has no pointer there.
    let is_real = !map.is_built_in() || field.zero == Zero::Kept || !go::is_zero(default, field);
    (is_real && object.get(&field.name).is_none()).then(|| (field.name.clone(), default.clone()))
}

/// The value with a built-in type's defaults, and otherwise as it is written. One that does not fit stays as it is.
pub fn overlay(value: &Value, value_type: &Type) -> Value {
    let Ok(decoded) = go::round_trip(value, value_type, UnknownFields::Drop) else { return value.clone() };
    Defaulting { written: value, before: &decoded, after: &fill(&decoded, value_type) }.carry_over(value_type)
}

/// One part of an object: as it is written, and in its decoded form before and after it gets its defaults.
#[derive(Clone, Copy)]
struct Defaulting<'a> {
    written: &'a Value,
    before: &'a Value,
    after: &'a Value,
}

impl Defaulting<'_> {
    /// Makes the changes from `before` to `after` in `written`.
    fn carry_over(self, value_type: &Type) -> Value {
        if self.before == self.after {
            return self.written.clone();
        }
        if self.before.as_map().is_none() || self.after.as_map().is_none() {
            return self.after.clone();
        }
        let changed = self.after.entries().iter().filter(|(key, new)| self.before.get(key) != Some(new));
        let is_cleared = |key: &str| self.before.get(key).is_some() && self.after.get(key).is_none();
        self.written
            .map_members(&mut |_, key, member| (!is_cleared(key)).then(|| member.clone()))
            .with_entries(changed.map(|(key, _)| (key.clone(), self.carry_over_entry(key, value_type))).collect())
    }

    /// A list that does not merge is replaced whole.
    fn carry_over_entry(self, key: &str, map_type: &Type) -> Value {
        let member = Self { written: &self.written[key], before: &self.before[key], after: &self.after[key] };
        let merges = map_type.field(key).is_some_and(|field| field.patch.merge_key.is_some());
        match (member.before, member.after) {
            (Value::List(before), Value::List(after)) if merges && before.len() == after.len() => {
                let item_type = map_type.member(key).item();
                let items = member.written.items().iter().zip(before.iter().zip(after.iter()));
                items.map(|(written, (before, after))| Self { written, before, after }.carry_over(&item_type)).collect()
            }
            _ => member.carry_over(&map_type.member(key)),
        }
    }
}
