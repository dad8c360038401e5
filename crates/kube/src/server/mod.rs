//! The ways to write an object, each from the request to what the API server then stores.

mod storage;
mod validation;

use std::cell::RefCell;

use driftlens_manifest::{Value, parse_json, to_json};

pub use self::{
    storage::fold_string_data,
    validation::{ANNOTATION_LIMIT, annotation_bytes},
};
use crate::{
    FieldError, LAST_APPLIED,
    go::UnknownFields,
    ownership::{Conflict, Ownership},
    patch::{self, Sides},
    schema::Kind,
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
}

/// Why the API server refuses a well-formed object.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// A field that it needs is not there.
    #[error("{0}")]
    Missing(FieldError),
    /// A field would change that cannot.
    #[error("{0}")]
    Immutable(FieldError),
    /// The annotations are larger than [`ANNOTATION_LIMIT`].
    #[error("`metadata.annotations: Too long: may not be more than {ANNOTATION_LIMIT} bytes`")]
    AnnotationsTooLong,
}

/// What client-side apply applied last, if the object says.
pub fn last_applied(live: &Value) -> Option<Value> {
    thread_local! {
        /// The comparisons and the sync of one resource come one after the other, and each asks for its copy.
        static LAST: RefCell<(Value, Option<Value>)> = RefCell::default();
    }
    let text = &live["metadata"]["annotations"][LAST_APPLIED];
    LAST.with_borrow_mut(|last| {
        if !last.0.is(text) {
            *last = (text.clone(), parse_json(text.text()).filter(|applied| applied.as_map().is_some()));
        }
        last.1.clone()
    })
}

/// The object with a copy of itself in the last-applied annotation, as kubectl writes it.
pub fn with_last_applied(object: &Value) -> Value {
    let annotations = object["metadata"]["annotations"].without(&[LAST_APPLIED]).to_map();
    let copy = object.with(&["metadata", "annotations"], annotations);
    copy.with(&["metadata", "annotations", LAST_APPLIED], to_json(&copy) + "\n")
}

impl Request<'_> {
    /// The live object with the defaults that it gains whenever it is read, which a trimmed paste may lack.
    pub fn live_as_read(self) -> Value {
        let read = (!self.live.is_null())
            .then(|| storage::stored_form(self.live, Self { unknown: UnknownFields::Drop, ..self }).ok());
        read.flatten().unwrap_or_else(|| self.live.clone())
    }

    /// A field that is sent and that the kind lacks, if the live object has such a field too. Then the cluster knows
    /// more of the kind than its schema here says, and what it makes of the request cannot be told.
    pub fn beyond_schema(self) -> Option<FieldError> {
        let fault = |object: &Value, unknown| storage::stored_form(object, Self { unknown, ..self }).err();
        let unknown_in = |object: &Value| {
            fault(object, UnknownFields::Refuse).filter(|_| fault(object, UnknownFields::Drop).is_none())
        };
        unknown_in(self.object)
            .filter(|_| !self.live.is_null() && unknown_in(&self.live.without(&["status"])).is_some())
    }

    /// `kubectl apply`.
    pub fn client_side_apply(self) -> Result<Stored, FieldError> {
        let (applied, wanted) = (last_applied(self.live).unwrap_or_default(), with_last_applied(self.object));
        let sides = Sides { applied: &applied, wanted: &wanted, live: self.live };
        self.update(&match self.kind.is_built_in() {
            _ if self.live.is_null() => wanted.clone(),
            true => patch::strategic_merge(sides, &self.kind.root)?,
            false => patch::json_merge(sides, self.live),
        })
    }

    /// `kubectl replace`, or `kubectl create` where there is nothing to replace.
    pub fn replace(self) -> Result<Stored, FieldError> {
        self.update(self.object)
    }

    /// `kubectl apply --server-side --force-conflicts`, with these records in place of live's own.
    pub fn server_side_apply(self, mut ownership: Ownership) -> Result<Stored, FieldError> {
        let (merged, taken) = ownership.apply(self.live, self.object, &self.kind.root, self.manager)?;
        let object = storage::stored_form(&merged, self)?;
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
        Ok(self.finish(storage::stored_form(new, self)?, Vec::new()))
    }

    fn finish(self, object: Value, taken: Vec<Conflict>) -> Stored {
        Stored { refusal: validation::refusal(&object, self), object, taken }
    }
}
