//! What tells one item of a list from the others, wherever it stands.

use driftlens_manifest::{Path, Value};

use crate::{jq::syntax::path_expression, words::code};

/// Fields that identify an item, the most telling first. Values that drift, such as a weight, are not among them.
const KEY_FIELDS: [&[&str]; 26] = [
    &["name"],
    &["metadata", "name"],
    &["containerPort"],
    &["port"],
    &["mountPath"],
    &["devicePath"],
    &["key"],
    &["host"],
    &["path"],
    &["id"],
    &["ip"],
    &["uid"],
    &["manager"],
    &["topologyKey"],
    &["secretName"],
    &["repoURL"],
    &["destination", "subset"],
    &["destination", "host"],
    &["resource", "name"],
    &["configMapRef", "name"],
    &["secretRef", "name"],
    &["type"],
    &["kind"],
    &["namespace"],
    &["protocol"],
    &["effect"],
];

/// The fields that one item has and no other, with their values. The empty path is a scalar item itself.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ItemKey(pub(super) Vec<(Path, Value)>);

/// What jq's lookup gives, or nothing where it would fail.
fn field<'a>(item: &'a Value, keys: &[&str]) -> Option<&'a Value> {
    keys.iter().try_fold(item, |value, key| matches!(value, Value::Map(_) | Value::Null).then(|| &value[*key]))
}

impl ItemKey {
    /// One field if one is enough, else two.
    pub(crate) fn of(items: &[Value], index: usize) -> Option<Self> {
        let item = items.get(index)?;
        let has = |keys: &&[&str]| {
            field(item, keys).is_some_and(|value| value.is_scalar() && !value.is_null())
                && items.iter().all(|other| field(other, keys).is_some())
        };
        let fields: Vec<&[&str]> =
            if item.is_scalar() { vec![&[]] } else { KEY_FIELDS.into_iter().filter(has).collect() };
        let pairs = fields
            .iter()
            .enumerate()
            .flat_map(|(at, first)| fields[at + 1..].iter().map(move |second| vec![*first, *second]));
        let is_unique = |key: &Vec<&[&str]>| {
            items.iter().filter(|other| key.iter().all(|keys| field(other, keys) == field(item, keys))).count() == 1
        };
        let key = fields.iter().map(|only| vec![*only]).chain(pairs).find(is_unique)?;
        key.into_iter().map(|keys| Some((Path::of(keys), field(item, keys)?.clone()))).collect::<Option<_>>().map(Self)
    }

    /// Such as `.name == "sidecar"`.
    pub(crate) fn condition(&self) -> String {
        let tests: Vec<_> =
            self.0.iter().map(|(path, value)| format!("{} == {value}", path_expression(path))).collect();
        tests.join(" and ")
    }

    /// Whether it is a scalar item's own value, which is a key only for as long as that does not change.
    pub(crate) fn is_own_value(&self) -> bool {
        self.0.iter().any(|(path, _)| path.is_empty())
    }

    /// Whether an item has this key.
    pub(crate) fn picks(&self, item: &Value) -> bool {
        self.0.iter().all(|(path, wanted)| item.at(path) == Some(wanted))
    }

    pub(crate) fn label(&self) -> String {
        let values: Vec<_> =
            self.0.iter().map(|(_, value)| value.as_str().map_or_else(|| value.to_string(), str::to_owned)).collect();
        values.join("/")
    }
}

/// An item as a message names it: by its key, or else by its position.
pub(crate) fn item_name(items: &[Value], index: usize) -> String {
    ItemKey::of(items, index).map_or_else(|| format!("item {index}"), |key| code(key.label()))
}
