//! What a cluster has of one app at one moment.

use std::rc::Rc;

use driftlens_manifest::Value;

use super::Written;
use crate::read::{App, DefinitionCache, Kinds};

#[derive(Clone)]
pub(crate) struct ClusterState {
    /// For each of the app's resources.
    objects: Vec<ClusterObject>,
    /// A definition that is applied changes the kind for the tasks after it.
    pub(super) kinds: Kinds,
}

#[derive(Clone)]
enum ClusterObject {
    /// Null, where the cluster does not have it.
    Pasted(Value),
    /// Its managedFields cost as much as the write, so they are worked out only when it is asked for.
    Written(Rc<Written>),
    Deleted,
}

impl ClusterState {
    /// The state that was pasted as live.
    pub(crate) fn of(app: &App) -> Self {
        let objects =
            app.resources.iter().map(|resource| ClusterObject::Pasted(resource.live_object().clone())).collect();
        Self { objects, kinds: app.kinds.clone() }
    }

    /// A resource's object, ready to be compared as live. Null, where there is none.
    pub(crate) fn object(&self, index: usize) -> Value {
        match &self.objects[index] {
            ClusterObject::Pasted(object) => object.clone(),
            ClusterObject::Written(written) => written.stored(),
            ClusterObject::Deleted => Value::Null,
        }
    }

    pub(super) fn was_deleted(&self, index: usize) -> bool {
        matches!(self.objects[index], ClusterObject::Deleted)
    }

    pub(super) fn store(&mut self, index: usize, written: &Rc<Written>, definitions: &DefinitionCache) {
        if written.failure.is_none() {
            self.kinds.define(&written.object, definitions);
            self.objects[index] = ClusterObject::Written(written.clone());
        }
    }

    pub(super) fn delete(&mut self, index: usize) {
        self.objects[index] = ClusterObject::Deleted;
    }
}
