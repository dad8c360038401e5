//! Changed copies of a value. Each shares all that did not change, and is the value itself if nothing did.
//!
//! One change copies every collection on the way to it. For many changes, [`Value::with_all`] and
//! [`Value::without_paths`] copy each of those once.

use super::{Map, Path, Step, Text, Value};

/// Gets a member's position, its key, which is empty in a list, and the member. Gives what takes its place, if anything.
type MemberChange<'a> = dyn FnMut(usize, &str, &Value) -> Option<Value> + 'a;

impl Value {
    /// This collection with each member changed or removed. Anything else stays as it is.
    #[must_use]
    pub fn map_members(&self, change: &mut MemberChange<'_>) -> Self {
        let changed = match self {
            Self::Map(map) => changed_entries(&map.0, change).map(|entries| Map::from_sorted(entries).into()),
            Self::List(items) => changed_items(items, change).map(Self::from),
            _ => None,
        };
        changed.unwrap_or_else(|| self.clone())
    }

    /// This value with `value` set below the keys. What is not a map on the way becomes one.
    #[must_use]
    pub fn with(&self, keys: &[&str], value: impl Into<Self>) -> Self {
        let value: Self = value.into();
        let Some((key, deeper)) = keys.split_first() else { return value };
        let old = self.get(key);
        let new = old.unwrap_or(&Self::Null).with(deeper, value);
        if old.is_some_and(|old| old.is(&new)) {
            return self.clone();
        }
        let mut map = self.to_map();
        map.insert(key, new);
        map.into()
    }

    /// This map with all these entries set. What is not a map becomes one, unless there are no entries.
    #[must_use]
    pub fn with_entries(&self, entries: Vec<(Text, Self)>) -> Self {
        if entries.is_empty() {
            return self.clone();
        }
        self.entries().iter().cloned().chain(entries).collect()
    }

    /// This value without what stands below the keys.
    #[must_use]
    pub fn without(&self, keys: &[&str]) -> Self {
        let Some((key, deeper)) = keys.split_first() else { return self.clone() };
        let Some(member) = self.get(key) else { return self.clone() };
        if !deeper.is_empty() {
            return self.with(&[key], member.without(deeper));
        }
        let mut map = self.to_map();
        map.remove(key);
        map.into()
    }

    /// This value with another at the end of the steps. A missing key is added; a missing list item is not.
    #[must_use]
    pub fn with_at(&self, steps: &[Step], value: Self) -> Self {
        match steps {
            [] => value,
            [Step::Key(key), deeper @ ..] => self.with(&[key], self[&**key].with_at(deeper, value)),
            [Step::Index(index), deeper @ ..] => {
                let mut items = self.items().to_vec();
                let Some(item) = items.get_mut(*index) else { return self.clone() };
                *item = item.with_at(deeper, value);
                items.into()
            }
        }
    }

    /// [`Value::with_at`] for each of the changes, in the order of their paths. Of two for one path, the later wins.
    #[must_use]
    pub fn with_all(&self, mut changes: Vec<(Path, Self)>) -> Self {
        changes.sort_by(|left, right| left.0.cmp(&right.0));
        self.set_below(&changes, 0)
    }

    /// The paths are sorted, and their first `depth` steps lead to this value.
    fn set_below(&self, changes: &[(Path, Self)], depth: usize) -> Self {
        let (here, deeper) = changes.split_at(changes.partition_point(|(path, _)| path.len() == depth));
        let base = here.last().map_or(self, |(_, value)| value);
        let mut new_entries = Vec::new();
        let mut items = base.items().to_vec();
        for group in deeper.chunk_by(|left, right| left.0[depth] == right.0[depth]) {
            match &group[0].0[depth] {
                Step::Key(key) => new_entries.push((key.clone(), base[&**key].set_below(group, depth + 1))),
                Step::Index(index) => {
                    if let Some(item) = items.get_mut(*index) {
                        *item = item.set_below(group, depth + 1);
                    }
                }
            }
        }
        let has_new_items = !deeper.is_empty() && !items.is_empty() && new_entries.is_empty();
        if has_new_items { items.into() } else { base.with_entries(new_entries) }
    }

    /// This value without the nodes at `outermost`, all removed at once. Without its root, a value is `null`.
    #[must_use]
    pub fn without_paths(&self, outermost: &[Path]) -> Self {
        self.remove_below(outermost, 0).unwrap_or_default()
    }

    /// The paths are sorted, and their first `depth` steps lead to this value.
    fn remove_below(&self, paths: &[Path], depth: usize) -> Option<Self> {
        let Some(first) = paths.first() else { return Some(self.clone()) };
        if first.len() == depth {
            return None;
        }
        let mut groups = paths
            .chunk_by(|left, right| left[depth] == right[depth])
            .filter_map(|group| Some((self.position_of(&group[0][depth])?, group)))
            .peekable();
        Some(self.map_members(&mut |at, _, member| match groups.next_if(|(position, _)| *position == at) {
            Some((_, group)) => member.remove_below(group, depth + 1),
            None => Some(member.clone()),
        }))
    }

    fn position_of(&self, step: &Step) -> Option<usize> {
        match step {
            Step::Key(key) => self.as_map()?.position(key),
            Step::Index(index) => (*index < self.items().len()).then_some(*index),
        }
    }
}

/// Nothing is copied until the first entry changes.
fn changed_entries(entries: &[(Text, Value)], change: &mut MemberChange<'_>) -> Option<Vec<(Text, Value)>> {
    let mut copy = None;
    for (at, (key, old)) in entries.iter().enumerate() {
        let new = change(at, key, old);
        if copy.is_none() && new.as_ref().is_some_and(|new| new.is(old)) {
            continue;
        }
        let copy = copy.get_or_insert_with(|| start_copy(entries, at));
        if let Some(new) = new {
            copy.push((key.clone(), new));
        }
    }
    copy
}

/// Nothing is copied until the first item changes.
fn changed_items(items: &[Value], change: &mut MemberChange<'_>) -> Option<Vec<Value>> {
    let mut copy = None;
    for (at, old) in items.iter().enumerate() {
        let new = change(at, "", old);
        if copy.is_none() && new.as_ref().is_some_and(|new| new.is(old)) {
            continue;
        }
        let copy = copy.get_or_insert_with(|| start_copy(items, at));
        if let Some(new) = new {
            copy.push(new);
        }
    }
    copy
}

/// The first members, with room for the others.
fn start_copy<T: Clone>(members: &[T], count: usize) -> Vec<T> {
    let mut copy = Vec::with_capacity(members.len());
    copy.extend_from_slice(&members[..count]);
    copy
}
