//! The values that the API server fills in: from `data/defaults.txt` for built-in kinds, and from a custom kind's schema.

use driftlens_manifest::{Value, parse_json};
use rustc_hash::FxHashMap;

use crate::{
    go::{self, UnknownFields},
    schema::{Type, Zero},
};

const TABLE: &str = include_str!("../data/defaults.txt");

struct Rule {
    field: Vec<&'static str>,
    value: &'static str,
    /// A field, and the values of which it must have one.
    condition: Option<(Vec<&'static str>, Vec<&'static str>)>,
}

thread_local! {
    static RULES: FxHashMap<&'static str, Vec<Rule>> = parse_table();
}

fn parse_table() -> FxHashMap<&'static str, Vec<Rule>> {
    let (mut rules, mut current) = (FxHashMap::<_, Vec<_>>::default(), "");
    for line in TABLE.lines().filter(|line| !line.starts_with('#')) {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [name] => current = name,
            [field, value, ref condition @ ..] => {
                let condition = condition.get(1).and_then(|condition| condition.split_once('='));
                let condition =
                    condition.map(|(field, values)| (field.split('.').collect(), values.split('|').collect()));
                rules.entry(current).or_default().push(Rule { field: field.split('.').collect(), value, condition });
            }
            [] => {}
        }
    }
    rules
}

fn find<'a>(object: &'a Value, keys: &[&str]) -> &'a Value {
    keys.iter().fold(object, |value, key| &value[*key])
}

impl Rule {
    /// The default, if the object lacks the field and meets the condition.
    fn default_for(&self, object: &Value, object_type: &Type) -> Option<Value> {
        let current = find(object, &self.field);
        if !current.text().is_empty() || current.weight() > 1 {
            return None;
        }
        let (last, above) = self.field.split_last()?;
        let holder = above.iter().fold(object_type.clone(), |outer, key| outer.member(key));
        let is_met = |(field, values): &(Vec<&str>, Vec<&str>)| match (find(object, field), &values[..]) {
            (actual, ["*"]) => !actual.is_null(),
            (actual, _) => values.contains(&actual.to_string().as_str()),
        };
        if !go::is_zero(current, holder.field(last)?) || !self.condition.as_ref().is_none_or(is_met) {
            return None;
        }
        let kind = object["kind"].as_str().filter(|kind| !kind.is_empty());
        match self.value {
            "pull-policy" => Some(pull_policy(object["image"].text()).into()),
            "lower-kind" => kind.map(|kind| kind.to_ascii_lowercase().into()),
            "list-kind" => kind.map(|kind| format!("{kind}List").into()),
            "no-source" => object.entries().iter().all(|(key, _)| &**key == "name").then(Value::empty_map),
            copied if copied.starts_with('@') => {
                Some(find(object, &Vec::from_iter(copied[1..].split('.'))).clone()).filter(|value| !value.is_null())
            }
            json => parse_json(json),
        }
    }
}

/// An image with no tag and no digest means `latest`, and that is pulled every time.
fn pull_policy(image: &str) -> &'static str {
    let (name, digest) = image.split_once('@').unwrap_or((image, ""));
    match name.rsplit('/').next().and_then(|last| last.split_once(':')) {
        Some((_, "latest")) => "Always",
        None if digest.is_empty() && !image.is_empty() => "Always",
        _ => "IfNotPresent",
    }
}

/// The value with its defaults. One of a built-in type must have been through [`go::round_trip`].
pub fn fill(value: &Value, value_type: &Type) -> Value {
    let map = match (value_type, value) {
        (Type::List(_), Value::List(_)) => {
            let item_type = value_type.item();
            return value.map_members(&mut |_, _, item| Some(fill(item, &item_type)));
        }
        (Type::Map(map), Value::Map(_)) => map,
        _ => return value.clone(),
    };
    let mut object = value.clone();
    for field in &map.fields {
        let Some(default) = &field.default else { continue };
        // For a built-in field, a default of zero only says that Go has no pointer there.
        let is_real = map.name.is_empty() || field.zero == Zero::Kept || !go::is_zero(default, field);
        if is_real && object.get(&field.name).is_none() {
            object = object.with(&[&field.name], default.clone());
        }
    }
    RULES.with(|rules| {
        for rule in rules.get(map.name).into_iter().flatten() {
            if let Some(default) = rule.default_for(&object, value_type) {
                object = object.with(&rule.field, default);
            }
        }
    });
    object.map_members(&mut |_, key, member| {
        Some(if member.is_scalar() { member.clone() } else { fill(member, &value_type.member(key)) })
    })
}

/// The value with a built-in type's defaults, and otherwise as it is written. One that does not fit stays as it is.
pub fn overlay(value: &Value, value_type: &Type) -> Value {
    match go::round_trip(value, value_type, UnknownFields::Drop) {
        Ok(typed) => changes_onto(value, &typed, &fill(&typed, value_type), value_type, false),
        Err(_) => value.clone(),
    }
}

/// Makes the changes from `before` to `after` in `written`. A list that does not merge is replaced whole.
fn changes_onto(written: &Value, before: &Value, after: &Value, value_type: &Type, merges: bool) -> Value {
    match (before, after) {
        _ if before == after => written.clone(),
        (Value::Map(_), Value::Map(_)) => {
            let mut map = written.to_map();
            for (key, new) in after.entries().iter().filter(|(key, new)| before.get(key) != Some(new)) {
                let merges = value_type.field(key).is_some_and(|field| field.patch.merge_key.is_some());
                map.insert(
                    key.clone(),
                    changes_onto(&written[&**key], &before[&**key], new, &value_type.member(key), merges),
                );
            }
            map.into()
        }
        (Value::List(old), Value::List(new)) if merges && old.len() == new.len() => {
            let items = written.items().iter().zip(old.iter().zip(new.iter()));
            items.map(|(item, (old, new))| changes_onto(item, old, new, &value_type.item(), false)).collect()
        }
        _ => after.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::named;

    #[test]
    fn every_default_names_a_field_that_exists() {
        let rules = parse_table();
        for name in TABLE.lines().filter(|line| line.starts_with(char::is_alphabetic)) {
            for rule in &rules[name] {
                let holder = rule.field[..rule.field.len() - 1]
                    .iter()
                    .fold(named(name).unwrap(), |outer, key| outer.member(key));
                assert!(holder.field(rule.field.last().unwrap()).is_some(), "{name} {:?}", rule.field);
            }
        }
    }

    #[test]
    fn only_latest_is_always_pulled() {
        let policies = ["web", "host:5000/web", "web:latest", "web:1", "web@sha256:00"].map(pull_policy);
        assert_eq!(policies, ["Always", "Always", "Always", "IfNotPresent", "IfNotPresent"]);
    }
}
