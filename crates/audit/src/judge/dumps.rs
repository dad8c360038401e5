//! Manifests that are handed in beside the checkout, rendered or from a cluster, and whose they are.

use std::{borrow::Cow, collections::BTreeMap};

use driftlens_manifest::{Node, Source, Value, read, to_yaml};
use driftlens_model::Input;

use super::manifests::{Manifests, Origin};
use crate::{
    Content, File,
    checkout::Location,
    find::{Document, Skip},
};

const TRACKING_ID: &str = "argocd.argoproj.io/tracking-id";
const INSTANCE_LABELS: [&str; 2] = ["argocd.argoproj.io/instance", "app.kubernetes.io/instance"];

/// Why files cannot stand for desired or live. Without them, a rule for what they should hold would seem dead.
#[derive(Debug, thiserror::Error)]
pub enum ManifestsError {
    /// Some part cannot be read.
    #[error("{reason}")]
    Unreadable {
        /// The path of the first such file.
        file: String,
        /// Where in it.
        line: u32,
        /// Why, as a sentence.
        reason: String,
    },
    /// No document has a `kind`. An error message is valid YAML too.
    #[error("it holds no manifest")]
    NoManifest,
}

/// Whether files can be the `desired` or `live` of an audit's options.
///
/// # Errors
///
/// If they cannot.
pub fn check_manifests(files: &[File]) -> Result<(), ManifestsError> {
    let dump = Dump::read(files);
    if let Some(Skip { location, reason, .. }) = dump.skips.into_iter().next() {
        return Err(ManifestsError::Unreadable { file: location.file.into(), line: location.line, reason });
    }
    if dump.has_manifest { Ok(()) } else { Err(ManifestsError::NoManifest) }
}

struct Dumped<'a> {
    text: Cow<'a, str>,
    origin: Origin<'a>,
}

/// The resources of some files, with their indices by each thing that can tell their Application.
#[derive(Default)]
pub(crate) struct Dump<'a> {
    resources: Vec<Dumped<'a>>,
    by_tracking: BTreeMap<String, Vec<usize>>,
    /// By the name of the file without its ending, and by that of its folder. Only those that are not tracked.
    by_file: BTreeMap<&'a str, Vec<usize>>,
    /// Only those that are not tracked.
    by_namespace: BTreeMap<String, Vec<usize>>,
    /// An empty List counts.
    has_manifest: bool,
    pub(crate) skips: Vec<Skip<'a>>,
}

impl<'a> Dump<'a> {
    pub(crate) fn read(files: &'a [File]) -> Self {
        let mut dump = Self::default();
        for file in files {
            if let Content::Unreadable(reason) = &file.content {
                dump.skips.push(Skip::new(Location { file: &file.path, line: 1, column: 1 }, reason));
            }
            for document in Document::all_in(&file.path, file.text().unwrap_or_default()) {
                dump.add_document(document);
            }
        }
        dump
    }

    fn add_document(&mut self, document: Document<'a>) {
        let stream = read(&Source::new(Input::Live, &*document.text));
        if let Some(error) = stream.errors.first() {
            self.skips.push(Skip::new(document.location(error.place().line, 1), "A document is not valid YAML."));
        }
        for node in &stream.documents {
            self.has_manifest |= !node.value()["kind"].text().is_empty();
            let items = if node.value()["kind"].text().ends_with("List") { node.get("items") } else { None };
            match items {
                None if stream.documents.len() == 1 => {
                    let origin = Origin::From(document.location(1, 1));
                    self.add(node.value(), document.file, Dumped { text: document.text.clone(), origin });
                }
                _ => {
                    for item in items.as_ref().map_or_else(|| vec![node.clone()], Node::members) {
                        let origin = Origin::MadeFrom(document.location(item.place().line, 1));
                        self.add(item.value(), document.file, Dumped { text: to_yaml(item.value()).into(), origin });
                    }
                }
            }
        }
    }

    fn add(&mut self, object: &Value, file: &'a str, dumped: Dumped<'a>) {
        let metadata = &object["metadata"];
        // What a controller makes, such as a Pod, copies its owner's labels and is in no app's diff.
        if object["kind"].text().is_empty() || metadata["ownerReferences"].has_members() {
            return;
        }
        let at = self.resources.len();
        self.resources.push(dumped);
        let by_annotation = metadata["annotations"][TRACKING_ID].text().split_once(':').map(|(instance, _)| instance);
        let by_label = INSTANCE_LABELS.iter().find_map(|label| metadata["labels"][*label].as_str());
        // An Application outside Argo CD's own namespace is `NAMESPACE_NAME` there.
        if let Some(name) = by_annotation.or(by_label).and_then(|instance| instance.rsplit('_').next()) {
            self.by_tracking.entry(name.into()).or_default().push(at);
        }
        // Helm sets that label too, to the name of a release.
        if by_annotation.is_none() {
            let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
            for name in stem.rsplit('/').take(2) {
                self.by_file.entry(name).or_default().push(at);
            }
            self.by_namespace.entry(metadata["namespace"].text().into()).or_default().push(at);
        }
    }

    /// Nothing, where none is this app's. Those that only share its namespace may not be all.
    pub(crate) fn manifests(&self, name: &str, spec: &Value, is_only_app: bool) -> Option<Manifests<'a>> {
        let mut own = Vec::from_iter(
            [self.by_tracking.get(name), self.by_file.get(name)].into_iter().flatten().flatten().copied(),
        );
        if is_only_app {
            own.extend(self.by_namespace.values().flatten());
        }
        let mut manifests = Manifests::default();
        if own.is_empty() {
            own.extend(self.by_namespace.get(spec["destination"]["namespace"].as_str()?)?);
            manifests.is_partial = true;
        }
        own.sort_unstable();
        own.dedup();
        for resource in own.into_iter().map(|at| &self.resources[at]) {
            manifests.add(&resource.text, resource.origin);
        }
        Some(manifests)
    }
}
