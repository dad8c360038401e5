//! The documents that Applications come from, and the Applications that can be chosen by name.

use std::rc::Rc;

use driftlens_manifest::{Node, Value};
use rustc_hash::FxHashSet;

use super::Application;
use crate::read::appset::{ApplicationSet, Generated};

/// A document that is an Application, part of one, or an ApplicationSet.
pub(super) struct ApplicationSource {
    /// For a set, its template, which stands in if the set makes nothing.
    pub(super) written: Rc<Application>,
    pub(super) set: Option<Rc<ApplicationSet>>,
    /// The index of its reading.
    pub(super) reading: usize,
}

impl ApplicationSource {
    /// For a set, the one with this name, or else the first.
    pub(super) fn application(&self, name: Option<&str>) -> Rc<Application> {
        let made = self.set.as_ref().and_then(|set| {
            let index = set.applications.iter().position(|application| Some(application.name()) == name);
            Application::made_by(set, index.unwrap_or(0))
        });
        made.map_or_else(|| self.written.clone(), Rc::new)
    }

    pub(super) fn named(&self, document: usize) -> Vec<NamedApplication<'_>> {
        let installs_argocd = self.written.installs_argocd;
        let named = |metadata, spec| NamedApplication::new(metadata, spec, document, installs_argocd);
        match &self.set {
            Some(set) if !set.applications.is_empty() => {
                set.applications.iter().filter_map(|made| named(&made.value["metadata"], &made.value["spec"])).collect()
            }
            _ => Vec::from_iter(named(self.written.metadata(), self.written.spec())),
        }
    }
}

/// Takes out the documents that are a generated Application as the cluster has it.
pub(super) fn part_live_copies(sources: Vec<ApplicationSource>) -> (Vec<ApplicationSource>, Vec<Node>) {
    let sets = Vec::from_iter(sources.iter().filter_map(|source| source.set.clone()));
    let generated: FxHashSet<_> = sets.iter().flat_map(|set| &set.applications).map(Generated::name).collect();
    let (copies, others): (Vec<_>, Vec<_>) = sources.into_iter().partition(|source| {
        let metadata = source.written.metadata();
        let is_from_cluster = metadata.get("uid").is_some() || metadata.get("ownerReferences").is_some();
        source.set.is_none() && is_from_cluster && generated.contains(metadata["name"].text())
    });
    (others, copies.iter().filter_map(|copy| copy.written.document.clone()).collect())
}

/// An Application that can be chosen, written or generated.
pub(crate) struct NamedApplication<'a> {
    pub(crate) name: &'a str,
    pub(crate) metadata: &'a Value,
    pub(crate) spec: &'a Value,
    /// The same for those that one ApplicationSet makes.
    pub(crate) document: usize,
    pub(crate) installs_argocd: bool,
}

impl<'a> NamedApplication<'a> {
    fn new(metadata: &'a Value, spec: &'a Value, document: usize, installs_argocd: bool) -> Option<Self> {
        let name = metadata["name"].as_str().filter(|name| !name.is_empty() && !name.contains("{{"))?;
        Some(Self { name, metadata, spec, document, installs_argocd })
    }
}
