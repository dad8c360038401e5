//! One entry of `managedFields`.

use driftlens_manifest::Value;

use crate::field_set::FieldSet;

/// How a manager wrote its fields.
#[derive(Clone, Copy)]
pub(super) enum Operation {
    /// By server-side apply.
    Apply,
    /// By any other write, client-side apply included.
    Update,
}

impl Operation {
    fn name(self) -> &'static str {
        match self {
            Self::Apply => "Apply",
            Self::Update => "Update",
        }
    }
}

/// What one manager owns by one operation.
#[derive(Clone, Debug)]
pub struct ManagedFieldsEntry {
    /// The entry as it was read, for its manager, operation, subresource and time.
    written: Value,
    /// What it owns.
    pub fields: FieldSet,
}

impl ManagedFieldsEntry {
    /// An entry that owns nothing yet.
    pub(super) fn new(manager: &str, operation: Operation, object: &Value) -> Self {
        let written = Value::from_iter([
            ("manager", manager.into()),
            ("operation", operation.name().into()),
            ("apiVersion", object["apiVersion"].clone()),
            ("fieldsType", "FieldsV1".into()),
        ]);
        Self { written, fields: FieldSet::default() }
    }

    pub(super) fn read(written: &Value) -> Self {
        Self { written: written.clone(), fields: FieldSet::read(&written["fieldsV1"]) }
    }

    pub(super) fn write(&self) -> Value {
        self.written.with(&["fieldsV1"], self.fields.write())
    }

    /// The field manager's name.
    pub fn manager(&self) -> &str {
        self.written["manager"].text()
    }

    /// Whether it comes from this operation on the object itself, not on a subresource such as `status`.
    pub(super) fn is_from(&self, operation: Operation) -> bool {
        self.written["operation"].text() == operation.name() && self.written["subresource"].text().is_empty()
    }
}
