//! The documents that Applications come from, and the Applications that can be chosen by name.

use std::rc::Rc;

use driftlens_manifest::Value;

use super::Application;
use crate::read::appset::ApplicationSet;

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
