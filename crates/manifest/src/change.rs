//! Changed copies of a value. Each shares all that did not change, and is the value itself if nothing did.

use crate::{Map, Path, Step, Value};

/// Gets a member's position, its key, which is empty in a list, and the member. Gives what takes its place, if anything.
pub type Change<'a> = dyn FnMut(usize, &str, &Value) -> Option<Value> + 'a;

impl Value {
    /// This collection with each member changed or removed. Anything else stays as it is.
    #[must_use]
    pub fn map_members(&self, change: &mut Change<'_>) -> Self {
        let (entries, mut kept) = (self.entries(), None);
        for (at, (key, member)) in entries.iter().enumerate() {
            let new = change(at, key, member);
            if kept.is_none() && !new.as_ref().is_some_and(|new| new.is(member)) {
                kept.insert(Vec::with_capacity(entries.len())).extend_from_slice(&entries[..at]);
            }
            if let (Some(kept), Some(new)) = (&mut kept, new) {
                kept.push((key.clone(), new));
            }
        }
        if let Some(kept) = kept {
            return Map(kept).into();
        }
        let (items, mut kept) = (self.items(), None);
        for (at, item) in items.iter().enumerate() {
            let new = change(at, "", item);
            if kept.is_none() && !new.as_ref().is_some_and(|new| new.is(item)) {
                kept = Some(items[..at].to_vec());
            }
            if let (Some(kept), Some(new)) = (&mut kept, new) {
                kept.push(new);
            }
        }
        kept.map_or_else(|| self.clone(), Self::from)
    }

    /// This value with `value` set below the keys. What is not a map on the way becomes one.
    #[must_use]
    pub fn with(&self, keys: &[&str], value: impl Into<Self>) -> Self {
        self.with_value(keys, value.into())
    }

    fn with_value(&self, keys: &[&str], value: Self) -> Self {
        let Some((key, deeper)) = keys.split_first() else { return value };
        let old = self.get(key);
        let new = old.unwrap_or(&Self::Null).with_value(deeper, value);
        if old.is_some_and(|old| old.is(&new)) {
            return self.clone();
        }
        let mut map = self.to_map();
        map.insert(key, new);
        map.into()
    }

    /// This value without what stands below the keys.
    #[must_use]
    pub fn without(&self, keys: &[&str]) -> Self {
        match (keys, keys.first().and_then(|key| self.get(key))) {
            ([key], Some(_)) => {
                let mut map = self.to_map();
                map.remove(key);
                map.into()
            }
            ([key, deeper @ ..], Some(member)) => self.with_value(&[key], member.without(deeper)),
            _ => self.clone(),
        }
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

    /// This value without the nodes at `outermost`, all removed at once. Without its root, a value is `null`.
    #[must_use]
    pub fn without_paths(&self, outermost: &[Path]) -> Self {
        self.remove_below(outermost, 0).unwrap_or_default()
    }

    fn remove_below(&self, mut paths: &[Path], depth: usize) -> Option<Self> {
        match paths.first() {
            None => return Some(self.clone()),
            Some(path) if path.len() == depth => return None,
            Some(_) => {}
        }
        let (mut entries, mut items, mut gone) = (self.entries().to_vec(), self.items().to_vec(), Vec::new());
        while let Some(step) = paths.first().map(|path| &path[depth]) {
            let own;
            (own, paths) = paths.split_at(paths.iter().take_while(|path| path[depth] == *step).count());
            let found = match step {
                Step::Key(key) => self.as_map().and_then(|map| map.position(key)).map(|at| (at, &mut entries[at].1)),
                Step::Index(at) => items.get_mut(*at).map(|item| (*at, item)),
            };
            if let Some((at, member)) = found {
                match member.remove_below(own, depth + 1) {
                    Some(rest) => *member = rest,
                    None => gone.push(at),
                }
            }
        }
        let (mut gone, mut positions) = (gone.into_iter().peekable(), 0..);
        let mut stays = || gone.next_if_eq(&positions.next().unwrap_or_default()).is_none();
        entries.retain(|_| stays());
        items.retain(|_| stays());
        Some(match self {
            Self::List(_) => items.into(),
            Self::Map(_) => Map(entries).into(),
            scalar => scalar.clone(),
        })
    }
}
