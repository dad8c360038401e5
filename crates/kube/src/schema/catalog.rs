//! Finds an object's kind.

use std::cell::RefCell;

use driftlens_manifest::Value;
use rustc_hash::FxHashMap;

use super::{Kind, built_in, custom, inferred};

/// The built-in kinds, and those of some definitions.
#[derive(Default)]
pub struct Catalog {
    /// By group and kind.
    definitions: FxHashMap<(String, String), Value>,
    /// What was looked up so far, by API version and kind.
    kinds: RefCell<FxHashMap<(String, String), Option<Kind>>>,
}

impl Catalog {
    /// Adds a CustomResourceDefinition, unless its kind is known already. Anything else is ignored.
    pub fn add(&mut self, definition: &Value) {
        if let Some((group, kind)) = defined_kind(definition) {
            self.definitions.entry((group.into(), kind.into())).or_insert_with(|| definition.clone());
            self.kinds.get_mut().clear();
        }
    }

    /// An object's kind, unless nothing defines it.
    pub fn find(&self, object: &Value) -> Option<Kind> {
        let api_version = object["apiVersion"].text();
        let kind = object["kind"].text();
        let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
        let look_up = || match self.definitions.get(&(group.into(), kind.into())) {
            Some(definition) => Some(custom::kind(definition, version)),
            None => built_in::kind(group, version, kind),
        };
        self.kinds.borrow_mut().entry((api_version.into(), kind.into())).or_insert_with(look_up).clone()
    }

    /// An object's kind. Where nothing defines it, what `live` shows of it.
    pub fn kind(&self, object: &Value, live: &Value) -> Kind {
        self.find(object).unwrap_or_else(|| inferred::kind(live))
    }
}

/// The group and kind that an object defines, if it is a CustomResourceDefinition.
pub fn defined_kind(object: &Value) -> Option<(&str, &str)> {
    let is_definition = object["kind"].text() == "CustomResourceDefinition"
        && object["apiVersion"].text().starts_with("apiextensions.k8s.io/");
    if !is_definition {
        return None;
    }
    object["spec"]["group"].as_str().zip(object["spec"]["names"]["kind"].as_str())
}
