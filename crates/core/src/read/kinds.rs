//! The kinds that a cluster knows: the built-in ones, and those of some CustomResourceDefinitions.

use std::rc::Rc;

use driftlens_kube::schema::{Catalog, Kind, defined_kind};
use driftlens_manifest::Value;
use rustc_hash::FxHashMap;

use crate::support::cache::Cache;

/// From a CustomResourceDefinition to a catalog of it alone, in which its schema is worked out once.
pub(crate) type DefinitionCache = Cache<Value, Rc<Catalog>>;

#[derive(Clone, Default)]
pub(crate) struct Kinds {
    built_in: Rc<Catalog>,
    /// By group and kind.
    defined: FxHashMap<(String, String), Rc<Catalog>>,
}

/// What is known about one resource's kind.
#[derive(Clone)]
pub(crate) struct ResourceKind {
    pub(crate) schema: Kind,
    definition: Option<Rc<Catalog>>,
}

/// The schema follows from the resource's own objects and the definition, so among a result's inputs that is enough.
impl PartialEq for ResourceKind {
    fn eq(&self, other: &Self) -> bool {
        self.definition.as_ref().map(Rc::as_ptr) == other.definition.as_ref().map(Rc::as_ptr)
    }
}

impl Kinds {
    /// Takes in a CustomResourceDefinition, in place of any other for its kind. Any other object is ignored.
    pub(crate) fn define(&mut self, object: &Value, cache: &DefinitionCache) {
        let Some((group, kind)) = defined_kind(object) else { return };
        let catalog = cache.get_or(object.clone(), |definition| {
            let mut catalog = Catalog::default();
            catalog.add(definition);
            Rc::new(catalog)
        });
        self.defined.insert((group.into(), kind.into()), catalog);
    }

    fn definition(&self, object: &Value) -> Option<&Rc<Catalog>> {
        let group = object["apiVersion"].text().split_once('/').map_or("", |(group, _)| group);
        self.defined.get(&(group.into(), object["kind"].text().into()))
    }

    /// An object's kind. Where nothing defines it, what `live` shows of it.
    pub(crate) fn of(&self, object: &Value, live: &Value) -> ResourceKind {
        let definition = self.definition(object);
        ResourceKind {
            schema: definition.unwrap_or(&self.built_in).kind(object, live),
            definition: definition.cloned(),
        }
    }

    pub(super) fn is_cluster_scoped(&self, object: &Value) -> bool {
        let kind = self.definition(object).unwrap_or(&self.built_in).find(object);
        kind.is_some_and(|kind| kind.is_namespaced == Some(false))
    }
}
