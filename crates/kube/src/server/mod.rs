//! The ways to write an object, each from the request to what the API server then stores.

mod annotation;
mod gates;
mod kinds;
mod storage;
mod wording;

use driftlens_manifest::Value;

pub(crate) use self::kinds::{CPU_TARGET, DEFAULT_CPU_TARGET};
use self::storage::Nulls;
pub use self::{
    annotation::{check_last_applied, last_applied, with_last_applied},
    kinds::{fold_string_data, is_external_name},
    wording::{as_go_error, as_typed_error},
};
use crate::{
    error::FieldError,
    go::UnknownFields,
    ownership::{Conflict, Ownership},
    patch::{self, Sides},
    schema::Kind,
    validation::{self, Refusal, Unchecked, Validation},
};

/// One object on its way to the cluster.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// What is sent.
    pub object: &'a Value,
    /// What the cluster has. Null, if it has nothing.
    pub live: &'a Value,
    /// The object's kind.
    pub kind: &'a Kind,
    /// The field manager that writes.
    pub manager: &'a str,
    /// What becomes of fields that the kind does not have.
    pub unknown: UnknownFields,
}

/// What a write leaves behind.
#[derive(Clone, Debug)]
pub struct Stored {
    /// The object as it would be stored. Only a server-side apply brings its managedFields up to date.
    pub object: Value,
    /// The fields that were taken from other managers.
    pub taken: Vec<Conflict>,
    /// Why the API server refuses to store it, if it does.
    pub refusal: Option<Refusal>,
    /// The rules of its definition that could not be run.
    pub unchecked: Vec<Unchecked>,
}

impl Request<'_> {
    /// The live object with the defaults that it gains whenever it is read, which a trimmed paste may lack.
    pub fn live_as_read(self) -> Value {
        if self.live.is_null() {
            return Value::Null;
        }
        self.stored_form(self.live, UnknownFields::Drop).unwrap_or_else(|_| self.live.clone())
    }

    /// A field that is sent and that the kind lacks, if the live object has such a field too. Then the cluster knows
    /// more of the kind than its schema here says, and what it makes of the request cannot be told.
    pub fn beyond_schema(self) -> Option<FieldError> {
        if self.live.is_null() {
            return None;
        }
        let sent = self.unknown_field(self.object)?;
        self.unknown_field(&self.live.without(&["status"])).and(Some(sent))
    }

    /// The first field that is sent and that the kind lacks. A client-side apply or a replace drops it.
    pub fn dropped_field(self) -> Option<FieldError> {
        if self.kind.stand_in.is_some() { None } else { self.unknown_field(&self.object.without(&["status"])) }
    }

    /// The first field that the kind lacks, in an object that fits it otherwise.
    fn unknown_field(self, object: &Value) -> Option<FieldError> {
        let error = self.stored_form(object, UnknownFields::Refuse).err()?;
        self.stored_form(object, UnknownFields::Drop).is_ok().then_some(error)
    }

    fn stored_form(self, object: &Value, unknown: UnknownFields) -> Result<Value, FieldError> {
        storage::stored_form(object, Self { unknown, ..self }, Nulls::Dropped)
    }

    /// `kubectl apply`.
    pub fn client_side_apply(self) -> Result<Stored, FieldError> {
        let wanted = with_last_applied(self.object);
        if self.live.is_null() {
            return self.update(&wanted);
        }
        check_last_applied(self.live)?;
        let applied = last_applied(self.live).unwrap_or_default();
        let sides = Sides { applied: &applied, wanted: &wanted, live: self.live };
        let merged = if self.kind.is_built_in() {
            patch::strategic_merge(sides, &self.kind.root)?
        } else {
            patch::json_merge(sides, self.live)
        };
        self.update(&merged)
    }

    /// `kubectl replace`, or `kubectl create` where there is nothing to replace.
    pub fn replace(self) -> Result<Stored, FieldError> {
        self.update(self.object)
    }

    /// `kubectl apply --server-side --force-conflicts`, with these records in place of live's own.
    pub fn server_side_apply(self, mut ownership: Ownership) -> Result<Stored, FieldError> {
        let (merged, taken) = ownership.apply(self.live, self.object, &self.kind.root, self.manager)?;
        let object = storage::stored_form(&merged, self, Nulls::Kept)?;
        Ok(self.finish(ownership.write(&object), taken))
    }

    /// The result of a client-side apply or a replace, with its managedFields brought up to date. That costs as much
    /// as the write itself, and few answers need it.
    pub fn with_ownership(self, stored: &Value) -> Value {
        let mut ownership = Ownership::read(self.live);
        ownership.update(self.live, stored, &self.kind.root, self.manager);
        ownership.write(stored)
    }

    fn update(self, new: &Value) -> Result<Stored, FieldError> {
        Ok(self.finish(storage::stored_form(new, self, Nulls::Dropped)?, Vec::new()))
    }

    fn finish(self, object: Value, taken: Vec<Conflict>) -> Stored {
        let object = if self.kind.is_built_in() { kinds::as_answered(object) } else { object };
        // What the cluster holds already has been accepted.
        let is_as_it_was =
            object.without(&["metadata", "managedFields"]) == self.live.without(&["metadata", "managedFields"]);
        let Validation { refusal, unchecked } = if is_as_it_was && !validation::sends_empty_parameters(self.object) {
            Validation::default()
        } else {
            validation::validate(&object, self.object, &self.live_as_read(), self.live, self.kind)
        };
        Stored { object, taken, refusal, unchecked }
    }
}
