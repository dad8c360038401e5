//! Who owns which field, as `metadata.managedFields` records it, and server-side apply's merge on top of that.

mod set;
mod typed;

use driftlens_manifest::{Path, Step, Value};

pub use self::{
    set::{FieldSet, PathElement},
    typed::{Changes, TypedValue},
};
use crate::{FieldError, LAST_APPLIED, schema::Type};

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

/// One entry of `managedFields`.
#[derive(Clone, Debug)]
pub struct ManagedFieldsEntry {
    /// The entry as it was read, for its manager, operation, subresource and time.
    entry: Value,
    /// What it owns.
    pub fields: FieldSet,
}

impl ManagedFieldsEntry {
    /// The field manager's name.
    pub fn manager(&self) -> &str {
        self.entry["manager"].text()
    }

    fn is(&self, manager: &str, operation: &str) -> bool {
        self.manager() == manager
            && self.entry["operation"].text() == operation
            && self.entry["subresource"].text().is_empty()
    }
}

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
        let record =
            |entry: &Value| ManagedFieldsEntry { entry: entry.clone(), fields: FieldSet::read(&entry["fieldsV1"]) };
        Self { records: object["metadata"]["managedFields"].items().iter().map(record).collect() }
    }

    /// The object with these records as its `managedFields`.
    pub fn write(&self, object: &Value) -> Value {
        let entries = self
            .records
            .iter()
            .filter(|record| !record.fields.is_empty())
            .map(|record| record.entry.with(&["fieldsV1"], record.fields.write()));
        object.with(&["metadata", "managedFields"], entries.collect::<Value>())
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
        names(&self.records)
    }

    /// The managers that own a node of the object, or something in it.
    pub fn owners<'a>(object: &'a Value, path: &[Step]) -> Vec<&'a str> {
        let mut names = Vec::new();
        for entry in object["metadata"]["managedFields"].items() {
            let (name, fields) = (entry["manager"].text(), &entry["fieldsV1"]);
            let has_fields = fields.entries().iter().any(|(key, _)| &**key != ".");
            if !names.contains(&name) && has_fields && set::covers(fields, object, path) {
                names.push(name);
            }
        }
        names
    }

    fn record(&mut self, manager: &str, operation: &str, object: &Value) -> &mut FieldSet {
        let position =
            self.records.iter().position(|record| record.is(manager, operation)).unwrap_or(self.records.len());
        if position == self.records.len() {
            let entry = [
                ("manager", manager.into()),
                ("operation", operation.into()),
                ("apiVersion", object["apiVersion"].clone()),
                ("fieldsType", "FieldsV1".into()),
            ];
            self.records.push(ManagedFieldsEntry { entry: entry.into_iter().collect(), fields: FieldSet::default() });
        }
        &mut self.records[position].fields
    }

    /// Whoever changes a field takes it from the others, and a field that is gone has no owner.
    fn release(&mut self, changes: &Changes) {
        for record in &mut self.records {
            for set in [&changes.modified, &changes.added, &changes.removed] {
                record.fields.subtract(set);
            }
        }
    }

    /// Records a write that is not an apply: the manager gets what it changed.
    pub fn update(&mut self, live: &Value, new: &Value, root: &Type, manager: &str) {
        let changes = TypedValue::new(live, root).changes_to(new);
        self.release(&changes);
        let own = self.record(manager, "Update", new);
        own.add(&changes.modified);
        own.add(&changes.added);
        UNOWNED.iter().for_each(|keys| own.forget(keys));
    }

    /// The managers that wrote the last-applied annotation, and so applied the object client-side.
    pub fn client_side_appliers(&self) -> Vec<String> {
        let path = ["metadata", "annotations", LAST_APPLIED].map(|key| PathElement::Field(key.into()));
        let holds = |record: &&ManagedFieldsEntry| {
            record.is(record.manager(), "Update") && path.iter().try_fold(&record.fields, FieldSet::child).is_some()
        };
        names(self.records.iter().filter(holds)).into_iter().map(str::to_owned).collect()
    }

    /// Counts all that one manager wrote by updates as applied by another. Says whether there was anything.
    pub fn migrate(&mut self, from: &str, to: &str, object: &Value) -> bool {
        let migrated: Vec<_> = self.records.extract_if(.., |record| record.is(from, "Update")).collect();
        self.record(to, "Apply", object).add(&union(&migrated));
        !migrated.is_empty()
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
        let (live, config) = (TypedValue::new(live, root), TypedValue::new(config, root));
        config.check()?;
        let before = std::mem::replace(self.record(manager, "Apply", config.value), config.fields());
        let merged = TypedValue::new(&live.merged(config.value), root).pruned(&before, &self.union());
        let changes = live.changes_to(&merged);
        let taken = self.records.iter().filter(|record| record.manager() != manager).flat_map(|record| {
            let paths = live.paths(&record.fields.intersection(&changes.modified));
            paths.into_iter().map(|path| Conflict { manager: record.manager().into(), path })
        });
        let taken = taken.collect();
        self.release(&changes);
        let own = self.record(manager, "Apply", config.value);
        *own = config.fields();
        UNOWNED.iter().for_each(|keys| own.forget(keys));
        Ok((merged, taken))
    }
}

fn union<'a>(records: impl IntoIterator<Item = &'a ManagedFieldsEntry>) -> FieldSet {
    let mut union = FieldSet::default();
    records.into_iter().for_each(|record| union.add(&record.fields));
    union
}

fn names<'a>(records: impl IntoIterator<Item = &'a ManagedFieldsEntry>) -> Vec<&'a str> {
    let mut names = Vec::new();
    for name in records.into_iter().map(ManagedFieldsEntry::manager) {
        names.extend((!names.contains(&name)).then_some(name));
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_of_the_root_alone_owns_no_field() {
        let records = "[{manager: a, fieldsV1: {.: {}}}, {manager: b, fieldsV1: {f:spec: {}}}]";
        let text = format!("metadata: {{managedFields: {records}}}\nspec: {{replicas: 1}}");
        let object = driftlens_manifest::parse_value(&text).unwrap();
        assert_eq!(Ownership::owners(&object, &["spec".into(), "replicas".into()]), ["b"]);
    }
}
