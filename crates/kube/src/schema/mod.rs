//! The types of Kubernetes objects: built in, from a CustomResourceDefinition, or inferred.

mod built_in;
mod catalog;
mod custom;
mod inferred;
mod types;

use driftlens_manifest::Value;

pub use self::{
    built_in::{built_in_kinds, named},
    catalog::{Catalog, defined_kind},
    types::{Field, ItemIdentity, List, PatchStrategy, Reference, Scalar, Struct, Type, Zero},
};

/// Where a kind's type comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// It is built in, and Kubernetes' Go client knows it.
    Client,
    /// It is built in, but not in the Go client: CustomResourceDefinition and APIService.
    Extension,
    /// A pasted CustomResourceDefinition gives it.
    Definition,
    /// Nothing gives it. Its lists' keys are those that the object's own managedFields show.
    Inferred,
}

/// What is known about a kind.
#[derive(Clone, Debug)]
pub struct Kind {
    /// The type of its objects.
    pub root: Type,
    /// Where that comes from.
    pub origin: Origin,
    /// Whether its objects have a namespace, where that is known.
    pub is_namespaced: Option<bool>,
    /// Whether a write to the object leaves its status as it is.
    pub keeps_status: bool,
    /// The version whose type stands in, where the object's own is no longer served.
    pub stand_in: Option<&'static str>,
    /// The API version that the cluster serves, where it does not serve the object's own.
    pub served_instead: Option<String>,
    /// A custom kind's `openAPIV3Schema`. Null for any other.
    pub openapi: Value,
    /// Whether a webhook converts its objects between versions.
    pub converts_by_webhook: bool,
}

impl Kind {
    /// Whether Go structs define it.
    pub fn is_built_in(&self) -> bool {
        matches!(self.origin, Origin::Client | Origin::Extension)
    }
}
