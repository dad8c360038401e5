//! The defaults that a custom kind may have, where its definition was not pasted.
//!
//! A write replaces a list whole, and the API server then fills in each item's defaults again. So a field of a live
//! item that Git lacks either goes, or is a default and comes back.

use driftlens_kube::{
    ownership::Owners,
    schema::{Kind, Origin},
    server::last_applied,
};
use driftlens_manifest::{Path, Step, Value};

use super::strategy::MANAGER;

/// An object, with every field put back that may be a default.
pub(crate) struct WithDefaults {
    pub(crate) object: Value,
    /// Whether they surely are: Git's lists are as they were last applied, and nobody else has written to them.
    pub(crate) is_certain: bool,
}

/// `after` is what a write makes of `before`, and `live` is that as it was pasted. Nothing, if no field is in doubt.
pub(crate) fn restore(before: &Value, after: &Value, live: &Value, kind: &Kind) -> Option<WithDefaults> {
    if kind.origin != Origin::Inferred || before == after {
        return None;
    }
    let applied = last_applied(live).unwrap_or_default();
    let mut lists = Vec::new();
    Copies { before, after, applied: &applied }.find_lists(&Path::default(), &mut lists);
    if lists.is_empty() {
        return None;
    }
    let owners = Owners::new(live);
    let is_certain = lists.iter().all(|(path, _)| applied.at(path) == after.at(path) && owners.of(path) == [MANAGER]);
    Some(WithDefaults { object: after.with_all(lists), is_certain })
}

/// The same part of three objects. What one lacks is null.
#[derive(Clone, Copy)]
struct Copies<'a> {
    before: &'a Value,
    after: &'a Value,
    applied: &'a Value,
}

impl Copies<'_> {
    fn member(self, key: &str) -> Self {
        Self { before: &self.before[key], after: &self.after[key], applied: &self.applied[key] }
    }

    /// The outermost lists that gain a field, each as it then is.
    fn find_lists(self, path: &Path, found: &mut Vec<(Path, Value)>) {
        if self.before == self.after {
            return;
        }
        if self.after.as_list().is_some() {
            let restored = self.restored();
            if restored != *self.after {
                found.push((path.clone(), restored));
            }
        }
        for (key, _) in self.after.entries().iter().filter(|(key, _)| !matches!(&**key, "metadata" | "status")) {
            self.member(key).find_lists(&path.join(Step::Key(key.clone())), found);
        }
    }

    /// Items are matched by position, since a default is the same in each.
    fn restored(self) -> Value {
        let item = |list: &'_ Value, index: usize| list.items().get(index).cloned().unwrap_or_default();
        let inner = self.after.map_members(&mut |index, key, after| {
            Some(if self.after.as_list().is_some() {
                Copies { before: &item(self.before, index), after, applied: &item(self.applied, index) }.restored()
            } else {
                self.member(key).restored()
            })
        });
        if inner.as_map().is_none() {
            return inner;
        }
        let never_sent = |key: &str| self.after.get(key).is_none() && self.applied.get(key).is_none();
        inner.with_entries(self.before.entries().iter().filter(|(key, _)| never_sent(key)).cloned().collect())
    }
}
