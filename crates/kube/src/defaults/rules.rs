//! The defaults that Go code sets for built-in kinds, from `data/defaults.txt`.

use driftlens_manifest::{Value, parse_json};
use rustc_hash::FxHashMap;

use crate::{go, schema::Type};

const TABLE: &str = include_str!("../../data/defaults.txt");

thread_local! {
    /// By the name of their struct.
    static RULES: FxHashMap<&'static str, Vec<Rule>> = parse_table();
}

/// The keys that lead from a struct to one of its fields.
type Keys = Vec<&'static str>;

/// One line of the table.
struct Rule {
    /// The lists, one inside the other, in whose items the field is.
    lists: Vec<Keys>,
    field: Keys,
    default: DefaultValue,
    conditions: Vec<Condition>,
}

enum DefaultValue {
    Json(&'static str),
    /// The value of another field.
    CopyOf(Keys),
    /// The entries of another map, beside the field's own.
    EntriesOf(Keys),
    /// The field is taken out.
    Cleared,
    /// What a function makes of the struct.
    Computed(fn(&Value) -> Option<Value>),
}

struct Condition {
    field: Keys,
    /// In JSON, or `*` for any but null.
    allowed: Vec<&'static str>,
}

/// A struct with the defaults that the table has for its name.
pub(super) fn apply(mut object: Value, object_type: &Type, name: &str) -> Value {
    RULES.with(|rules| {
        for rule in rules.get(name).into_iter().flatten() {
            if rule.conditions.iter().all(|condition| condition.is_met(&object)) {
                object = rule.apply(object, object_type, &rule.lists);
            }
        }
        object
    })
}

fn parse_table() -> FxHashMap<&'static str, Vec<Rule>> {
    let mut rules = FxHashMap::<_, Vec<_>>::default();
    let mut name = "";
    for line in TABLE.lines().filter(|line| !line.starts_with('#')) {
        match Rule::parse(line) {
            Some(rule) => rules.entry(name).or_default().push(rule),
            None => name = line,
        }
    }
    rules
}

fn keys(dotted: &'static str) -> Keys {
    dotted.split('.').collect()
}

fn find<'a>(object: &'a Value, keys: &[&str]) -> &'a Value {
    keys.iter().fold(object, |value, key| &value[*key])
}

fn type_at(outer: &Type, keys: &[&str]) -> Type {
    keys.iter().fold(outer.clone(), |outer, key| outer.member(key))
}

impl Rule {
    /// `FIELD VALUE [if CONDITION...]`
    fn parse(line: &'static str) -> Option<Self> {
        let mut words = line.split_whitespace();
        let mut lists: Vec<_> = words.next()?.split("[].").map(keys).collect();
        let field = lists.pop()?;
        let default = DefaultValue::parse(words.next()?);
        Some(Self { lists, field, default, conditions: words.skip(1).filter_map(Condition::parse).collect() })
    }

    /// The object with the default, wherever it lacks the field in these lists.
    fn apply(&self, object: Value, object_type: &Type, lists: &[Keys]) -> Value {
        if let Some((list, inner)) = lists.split_first() {
            let item_type = type_at(object_type, list).item();
            let items = find(&object, list).items().iter();
            let items: Value = items.map(|item| self.apply(item.clone(), &item_type, inner)).collect();
            if items.has_members() { object.with(list, items) } else { object }
        } else if matches!(self.default, DefaultValue::Cleared) {
            object.without(&self.field)
        } else if self.is_unset(&object, object_type)
            && let Some(default) = self.default.value_for(&object, &self.field)
        {
            object.with(&self.field, default)
        } else {
            object
        }
    }

    fn is_unset(&self, object: &Value, object_type: &Type) -> bool {
        let current = find(object, &self.field);
        match self.default {
            DefaultValue::EntriesOf(_) => return true,
            // A `targetPort` is no pointer, although the schema cannot say so.
            DefaultValue::CopyOf(_) if current.as_i64() == Some(0) || current.as_str() == Some("") => return true,
            _ => {}
        }
        if !current.text().is_empty() || current.has_members() {
            return false;
        }
        let Some((last, above)) = self.field.split_last() else { return false };
        type_at(object_type, above).field(last).is_some_and(|field| go::is_zero(current, field))
    }
}

impl Condition {
    fn parse(word: &'static str) -> Option<Self> {
        let (field, allowed) = word.split_once('=')?;
        Some(Self { field: keys(field), allowed: allowed.split('|').collect() })
    }

    fn is_met(&self, object: &Value) -> bool {
        let actual = find(object, &self.field);
        if self.allowed == ["*"] { !actual.is_null() } else { self.allowed.contains(&actual.to_string().as_str()) }
    }
}

impl DefaultValue {
    fn parse(word: &'static str) -> Self {
        match word {
            "-" => Self::Cleared,
            "pull-policy" => Self::Computed(|container| Some(pull_policy(container["image"].text()).into())),
            "lower-kind" => Self::Computed(|names| Some(kind(names)?.to_ascii_lowercase().into())),
            "list-kind" => Self::Computed(|names| Some(format!("{}List", kind(names)?).into())),
            "no-source" => Self::Computed(|volume| has_no_source(volume).then(Value::empty_map)),
            _ if word.starts_with('+') => Self::EntriesOf(keys(&word[1..])),
            _ => word.strip_prefix('@').map_or(Self::Json(word), |other| Self::CopyOf(keys(other))),
        }
    }

    fn value_for(&self, object: &Value, field: &[&str]) -> Option<Value> {
        match self {
            Self::Json(json) => parse_json(json),
            Self::CopyOf(other) => Some(find(object, other).clone()).filter(|value| !value.is_null()),
            Self::EntriesOf(other) => {
                let all = find(object, other).entries().iter().chain(find(object, field).entries());
                Some(all.cloned().collect()).filter(Value::has_members)
            }
            Self::Cleared => None,
            Self::Computed(compute) => compute(object),
        }
    }
}

fn kind(names: &Value) -> Option<&str> {
    names["kind"].as_str().filter(|kind| !kind.is_empty())
}

fn has_no_source(volume: &Value) -> bool {
    volume.entries().iter().all(|(key, _)| &**key == "name")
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::named;

    #[test]
    fn every_default_names_a_field_that_exists() {
        let rules = parse_table();
        for name in TABLE.lines().filter(|line| line.starts_with(char::is_alphabetic)) {
            for rule in &rules[name] {
                let item = rule.lists.iter().fold(named(name).unwrap(), |outer, list| type_at(&outer, list).item());
                let holder = type_at(&item, &rule.field[..rule.field.len() - 1]);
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
