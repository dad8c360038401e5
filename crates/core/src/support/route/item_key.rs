//! What tells one item of a list from the others, wherever it stands.

use std::{
    cell::RefCell,
    collections::{BTreeMap, VecDeque},
    rc::Rc,
};

use driftlens_jq::path_expression;
use driftlens_manifest::{Path, Value};

use crate::support::words::code;

/// Fields that identify an item, the most telling first. Values that drift, such as a weight, are not among them.
#[rustfmt::skip]
const KEY_FIELDS: [KeyField; 26] = [
    &["name"], &["metadata", "name"], &["containerPort"], &["port"], &["mountPath"], &["devicePath"], &["key"],
    &["host"], &["path"], &["id"], &["ip"], &["uid"], &["manager"], &["topologyKey"], &["secretName"], &["repoURL"],
    &["destination", "subset"], &["destination", "host"], &["resource", "name"], &["configMapRef", "name"],
    &["secretRef", "name"], &["type"], &["kind"], &["namespace"], &["protocol"], &["effect"],
];

/// The keys that lead from an item to a field.
type KeyField = &'static [&'static str];

/// For each item of a list, its key if it has one.
type ListKeys = Rc<[Option<ItemKey>]>;

/// Finding one key takes a pass over the list, so all are found at once, and kept for the last few long lists.
const REMEMBERED_LISTS: usize = 8;
const SHORTEST_REMEMBERED: usize = 8;

thread_local! {
    static RECENT: RefCell<VecDeque<(Value, ListKeys)>> = RefCell::default();
}

/// The fields that one item has and no other, with their values. The empty path is a scalar item itself.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ItemKey(pub(super) Vec<(Path, Value)>);

/// What jq's lookup gives, or nothing where it would fail.
fn look_up(item: &Value, field: KeyField) -> Option<&Value> {
    field.iter().try_fold(item, |value, key| matches!(value, Value::Map(_) | Value::Null).then(|| &value[*key]))
}

/// One field if one is enough, else two.
fn find_keys(items: &[Value]) -> ListKeys {
    let mut usable = Vec::from(KEY_FIELDS);
    usable.retain(|field| items.iter().all(|item| look_up(item, field).is_some()));
    let mut counts = BTreeMap::new();
    let mut is_unique = |item: &Value, fields: &Vec<KeyField>| {
        let values = |item| Vec::from_iter(fields.iter().map(|field| look_up(item, field).cloned()));
        let count_all = || {
            let mut count = BTreeMap::<_, usize>::new();
            for other in items {
                *count.entry(values(other)).or_default() += 1;
            }
            count
        };
        counts.entry(fields.clone()).or_insert_with(count_all).get(&values(item)) == Some(&1)
    };
    let key_of = |item: &Value| {
        let is_set = |field: &KeyField| look_up(item, field).is_some_and(|value| value.is_scalar() && !value.is_null());
        let own: Vec<KeyField> =
            if item.is_scalar() { vec![&[]] } else { usable.iter().copied().filter(is_set).collect() };
        let singles = own.iter().map(|only| vec![*only]);
        let pairs =
            own.iter().enumerate().flat_map(|(at, first)| own[at + 1..].iter().map(|second| vec![*first, *second]));
        let fields = singles.chain(pairs).find(|fields| is_unique(item, fields))?;
        let with_value = |field: KeyField| Some((Path::of(field), look_up(item, field)?.clone()));
        fields.into_iter().map(with_value).collect::<Option<_>>().map(ItemKey)
    };
    items.iter().map(key_of).collect()
}

impl ItemKey {
    pub(crate) fn all(list: &Value) -> ListKeys {
        if list.items().len() < SHORTEST_REMEMBERED {
            return find_keys(list.items());
        }
        RECENT.with_borrow_mut(|recent| {
            if let Some((_, keys)) = recent.iter().find(|(known, _)| known.is(list)) {
                return keys.clone();
            }
            let keys = find_keys(list.items());
            recent.truncate(REMEMBERED_LISTS - 1);
            recent.push_front((list.clone(), keys.clone()));
            keys
        })
    }

    pub(crate) fn of(list: &Value, index: usize) -> Option<Self> {
        Self::all(list).get(index)?.clone()
    }

    /// Such as `.name == "sidecar"`.
    pub(crate) fn condition(&self) -> String {
        let tests = self.0.iter().map(|(path, value)| format!("{} == {value}", path_expression(path)));
        Vec::from_iter(tests).join(" and ")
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
        Vec::from_iter(self.0.iter().map(|(_, value)| crate::support::words::unquoted(value))).join("/")
    }
}

/// An item as a message names it: by its key, or else by its position.
pub(crate) fn item_name(list: &Value, index: usize) -> String {
    ItemKey::of(list, index).map_or_else(|| format!("item {index}"), |key| code(key.label()))
}
