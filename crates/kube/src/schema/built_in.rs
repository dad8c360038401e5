//! The built-in kinds, from `data/kinds.txt`. A type's lines are parsed when it is first needed.

use std::{cell::RefCell, rc::Rc, sync::LazyLock};

use driftlens_manifest::{Value, parse_json};
use rustc_hash::FxHashMap;

use super::{Field, ItemIdentity, Kind, List, Origin, Scalar, Struct, Type, Zero};

const TABLE: &str = include_str!("../../data/kinds.txt");

const EXTENSION_GROUPS: [&str; 2] = ["apiextensions.k8s.io", "apiregistration.k8s.io"];

/// The groups to which the kinds of `extensions/v1beta1` moved.
const AFTER_EXTENSIONS: [&str; 2] = ["apps", "networking.k8s.io"];

thread_local! {
    /// Each type's lines, by its name.
    static SECTIONS: FxHashMap<&'static str, &'static str> =
        TABLE.split("\ntype ").skip(1).filter_map(|section| Some((section.split([' ', '\n']).next()?, section))).collect();
    static PARSED: RefCell<FxHashMap<&'static str, Type>> = RefCell::default();
}

/// A line `kind GROUP/VERSION KIND SCOPE TYPE` of the table.
struct KindRow {
    api_version: &'static str,
    name: &'static str,
    is_namespaced: bool,
    root: &'static str,
}

impl KindRow {
    fn parse(line: &'static str) -> Option<Self> {
        let mut words = line.strip_prefix("kind ")?.split(' ');
        Some(Self {
            api_version: words.next()?,
            name: words.next()?,
            is_namespaced: words.next()? == "namespaced",
            root: words.next()?,
        })
    }

    fn group_and_version(&self) -> (&str, &str) {
        self.api_version.split_once('/').unwrap_or(("", self.api_version))
    }

    fn is_in(&self, group: &str) -> bool {
        let (own, _) = self.group_and_version();
        own == group || (group == "extensions" && AFTER_EXTENSIONS.contains(&own))
    }
}

fn kind_rows() -> impl Iterator<Item = &'static KindRow> {
    static ROWS: LazyLock<Vec<KindRow>> = LazyLock::new(|| {
        TABLE.lines().take_while(|line| !line.starts_with("type ")).filter_map(KindRow::parse).collect()
    });
    ROWS.iter()
}

/// The API version and the name of each built-in kind.
pub fn built_in_kinds() -> impl Iterator<Item = (&'static str, &'static str)> {
    kind_rows().map(|row| (row.api_version, row.name))
}

/// A version that is no longer served gets the newest one's type.
pub(super) fn kind(group: &str, version: &str, name: &str) -> Option<Kind> {
    let is_served = |row: &KindRow| row.group_and_version() == (group, version);
    let rows = kind_rows();
    let row =
        rows.filter(|row| row.name == name && row.is_in(group)).max_by_key(|row| (is_served(row), row.api_version))?;
    Some(Kind {
        root: named(row.root)?,
        origin: if EXTENSION_GROUPS.contains(&group) { Origin::Extension } else { Origin::Client },
        is_namespaced: Some(row.is_namespaced),
        keeps_status: true,
        stand_in: if is_served(row) { None } else { Some(row.api_version) },
        served_instead: if is_served(row) { None } else { Some(row.api_version.to_owned()) },
        openapi: Value::Null,
        converts_by_webhook: false,
    })
}

/// The built-in struct with a name such as `core/v1/PodSpec`.
pub fn named(name: &str) -> Option<Type> {
    let (name, section) =
        SECTIONS.with(|sections| sections.get_key_value(name).map(|(name, section)| (*name, *section)))?;
    if let Some(known) = PARSED.with_borrow(|parsed| parsed.get(name).cloned()) {
        return Some(known);
    }
    let mut lines = section.lines();
    let is_atomic = lines.next()?.ends_with(" atomic");
    let parsed = Type::Map(Rc::new(Struct {
        name,
        fields: lines.filter_map(parse_field).collect(),
        is_atomic,
        ..Struct::default()
    }));
    PARSED.with_borrow_mut(|known| known.insert(name, parsed.clone()));
    Some(parsed)
}

/// `NAME TYPE FLAG...`
fn parse_field(line: &'static str) -> Option<Field> {
    let mut words = line.split_whitespace();
    let mut field = Field::new(words.next()?, parse_type(words.next()?));
    for (flag, argument) in words.map(|word| word.split_once('=').unwrap_or((word, ""))) {
        let list = |identity| Type::List(Rc::new(List { item: field.value_type.item(), identity }));
        match flag {
            "required" => field.is_required = true,
            "always" => field.zero = Zero::Always,
            "pointer" => field.zero = Zero::Kept,
            "default" => field.default = parse_json(argument),
            "keys" => field.value_type = list(ItemIdentity::Keys(argument.split(',').map(Into::into).collect())),
            "set" => field.value_type = list(ItemIdentity::Set),
            "atomic" => {
                let map = field.value_type.resolved().as_struct().cloned().unwrap_or_default();
                field.value_type = Type::Map(Rc::new(Struct { is_atomic: true, ..map }));
            }
            "merge" => field.patch.merge_key = Some(argument.into()),
            "retain" => field.patch.retains_keys = true,
            "replace" => field.patch.replaces = true,
            _ => debug_assert!(false, "unknown flag in `{line}`"),
        }
    }
    Some(field)
}

/// `[ITEM]` is a list, `{VALUE}` a map, and any word that is not a scalar's the name of a struct.
fn parse_type(word: &'static str) -> Type {
    if let Some(item) = word.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        return Type::List(Rc::new(List { item: parse_type(item), identity: ItemIdentity::Atomic }));
    }
    if let Some(value) = word.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
        return Type::Map(Rc::new(Struct { others: Some(parse_type(value)), ..Struct::default() }));
    }
    match word {
        "string" => Type::Scalar(Scalar::String),
        "integer" => Type::Scalar(Scalar::Integer),
        "number" => Type::Scalar(Scalar::Number),
        "boolean" => Type::Scalar(Scalar::Boolean),
        "bytes" => Type::Scalar(Scalar::Bytes),
        "quantity" => Type::Scalar(Scalar::Quantity),
        "int-or-string" => Type::Scalar(Scalar::IntOrString),
        "time" => Type::Scalar(Scalar::Time),
        "any" => Type::Any,
        _ => Type::reference(word),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_type_parses_and_every_name_resolves() {
        fn check(value_type: &Type) {
            match value_type {
                Type::Named(reference) => assert!(named(reference.name).is_some(), "{reference:?}"),
                Type::List(list) => check(&list.item),
                Type::Map(map) => map.others.iter().for_each(check),
                Type::Any | Type::Scalar(_) => {}
            }
        }
        for name in TABLE.lines().filter_map(|line| line.strip_prefix("type ")?.split(' ').next()) {
            let fields = named(name).unwrap().as_struct().unwrap().fields.clone();
            assert!(fields.is_sorted_by_key(|field| &field.name), "{name}");
            fields.iter().for_each(|field| check(&field.value_type));
        }
    }

    #[test]
    fn a_version_that_is_no_longer_served_uses_the_current_one() {
        assert_eq!(kind("extensions", "v1beta1", "Deployment").unwrap().stand_in, Some("apps/v1"));
        assert_eq!(kind("autoscaling", "v2beta2", "HorizontalPodAutoscaler").unwrap().stand_in, Some("autoscaling/v2"));
        assert_eq!(kind("autoscaling", "v1", "HorizontalPodAutoscaler").unwrap().stand_in, None);
    }
}
