//! Who owns which field, as `metadata.managedFields` records it, and server-side apply's merge on top of that.

mod check;
mod compare;
mod entry;
mod merge;
mod owners;
mod select;
mod typed;

use std::collections::BTreeSet;

use driftlens_manifest::{Path, Step, Value};

use self::entry::Operation;
pub use self::{compare::Changes, entry::ManagedFieldsEntry, owners::Owners, typed::TypedValue};
pub use crate::field_set::{FieldSet, PathElement};
use crate::{LAST_APPLIED, error::FieldError, field_set::managed_fields, schema::Type};

/// What the API server records for nobody.
const UNOWNED: [&[&str]; 9] = [
    &["apiVersion"],
    &["kind"],
    &["metadata", "name"],
    &["metadata", "namespace"],
    &["metadata", "creationTimestamp"],
    &["metadata", "generation"],
    &["metadata", "managedFields"],
    &["metadata", "resourceVersion"],
    &["metadata", "uid"],
];

/// All records of an object.
#[derive(Clone, Debug, Default)]
pub struct Ownership {
    /// In the order in which the object lists them.
    pub records: Vec<ManagedFieldsEntry>,
}

/// A field that an apply took from another manager.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// Who had it.
    pub manager: String,
    /// Where it is in the live object.
    pub path: Path,
}

impl Ownership {
    /// Reads an object's `managedFields`. Without them there are no records.
    pub fn read(object: &Value) -> Self {
        Self { records: managed_fields(object).iter().map(ManagedFieldsEntry::read).collect() }
    }

    /// The object with these records as its `managedFields`.
    pub fn write(&self, object: &Value) -> Value {
        let owning = self.records.iter().filter(|record| !record.fields.is_empty());
        object.with(&["metadata", "managedFields"], owning.map(ManagedFieldsEntry::write).collect::<Value>())
    }

    /// What anybody owns.
    pub fn union(&self) -> FieldSet {
        union(&self.records)
    }

    /// What one manager owns, by whatever operation.
    pub fn of(&self, manager: &str) -> FieldSet {
        union(self.records.iter().filter(|record| record.manager() == manager))
    }

    /// The managers' names, each once.
    pub fn managers(&self) -> Vec<&str> {
        unique(self.records.iter().map(ManagedFieldsEntry::manager))
    }

    /// The managers that own a node of the object, or something in it. This looks at every entry, so for many nodes
    /// of one object, use [`Owners`].
    pub fn owners<'a>(object: &'a Value, path: &[Step]) -> Vec<&'a str> {
        owners::search(object, path)
    }

    /// The managers that wrote the last-applied annotation, and so applied the object client-side.
    pub fn client_side_appliers(&self) -> Vec<String> {
        let path = ["metadata", "annotations", LAST_APPLIED].map(|key| PathElement::Field(key.into()));
        let owns_annotation = |fields: &FieldSet| path.iter().try_fold(fields, FieldSet::child).is_some();
        let appliers =
            self.records.iter().filter(|record| record.is_from(Operation::Update) && owns_annotation(&record.fields));
        unique(appliers.map(ManagedFieldsEntry::manager)).into_iter().map(str::to_owned).collect()
    }

    /// Counts all that these managers wrote by updates as applied by another. Gives those that had anything, each once.
    pub fn migrate_all(&mut self, from: &[&str], to: &str, object: &Value) -> Vec<String> {
        let asked: BTreeSet<_> = from.iter().copied().collect();
        let is_migrated =
            |record: &mut ManagedFieldsEntry| asked.contains(record.manager()) && record.is_from(Operation::Update);
        let migrated: Vec<_> = self.records.extract_if(.., is_migrated).collect();
        self.fields_of(to, Operation::Apply, object).add(&union(&migrated));
        let mut found: BTreeSet<_> = migrated.iter().map(ManagedFieldsEntry::manager).collect();
        from.iter().filter(|name| found.remove(**name)).map(|name| (*name).to_owned()).collect()
    }

    /// Records a write that is not an apply: the manager gets what it changed.
    pub fn update(&mut self, live: &Value, new: &Value, root: &Type, manager: &str) {
        let changes = TypedValue::new(live, root).changes_to(new);
        self.release(&changes);
        let own = self.fields_of(manager, Operation::Update, new);
        own.add(&changes.modified);
        own.add(&changes.added);
        forget_unowned(own);
    }

    /// Server-side apply with conflicts forced: the merged object, and the fields taken from other managers.
    ///
    /// What the manager applied before and leaves out now is removed, unless someone else owns it too.
    pub fn apply(
        &mut self,
        live: &Value,
        config: &Value,
        root: &Type,
        manager: &str,
    ) -> Result<(Value, Vec<Conflict>), FieldError> {
        let typed_config = TypedValue::new(config, root);
        typed_config.check()?;
        let mut claimed = typed_config.fields();
        let claimed_before = std::mem::replace(self.fields_of(manager, Operation::Apply, config), claimed.clone());

        let live = TypedValue::new(live, root);
        let merged = TypedValue::new(&live.merged(config), root).pruned(&claimed_before, &self.union());
        let changes = live.changes_to(&merged);
        let conflicts = self.conflicts(&live, &changes.modified, manager);

        self.release(&changes);
        forget_unowned(&mut claimed);
        *self.fields_of(manager, Operation::Apply, config) = claimed;
        Ok((merged, conflicts))
    }

    /// The modified fields that others than this manager own.
    fn conflicts(&self, live: &TypedValue<'_>, modified: &FieldSet, manager: &str) -> Vec<Conflict> {
        let others: Vec<_> = self.records.iter().filter(|record| record.manager() != manager).collect();
        let contested: Vec<_> = others.iter().map(|record| record.fields.intersection(modified)).collect();
        let mut conflicts = Vec::new();
        for (record, paths) in others.into_iter().zip(live.paths_of_each(&contested)) {
            conflicts.extend(paths.into_iter().map(|path| Conflict { manager: record.manager().into(), path }));
        }
        conflicts
    }

    /// The fields of a manager's record, which is added if there is none.
    fn fields_of(&mut self, manager: &str, operation: Operation, object: &Value) -> &mut FieldSet {
        let known = self.records.iter().position(|record| record.manager() == manager && record.is_from(operation));
        let position = known.unwrap_or_else(|| {
            self.records.push(ManagedFieldsEntry::new(manager, operation, object));
            self.records.len() - 1
        });
        &mut self.records[position].fields
    }

    /// Whoever changes a field takes it from the others, and a field that is gone has no owner.
    fn release(&mut self, changes: &Changes) {
        for record in &mut self.records {
            record.fields.subtract(&changes.modified);
            record.fields.subtract(&changes.added);
            record.fields.subtract(&changes.removed);
        }
    }
}

fn forget_unowned(fields: &mut FieldSet) {
    for keys in UNOWNED {
        fields.forget(keys);
    }
}

fn union<'a>(records: impl IntoIterator<Item = &'a ManagedFieldsEntry>) -> FieldSet {
    let mut union = FieldSet::default();
    for record in records {
        union.add(&record.fields);
    }
    union
}

/// Each name once, in the order in which they first come.
fn unique<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = BTreeSet::new();
    names.filter(|name| seen.insert(*name)).collect()
}
