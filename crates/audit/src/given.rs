//! Manifests that are handed in beside the checkout, rendered or from a cluster, and whose they are.

use std::collections::BTreeMap;

use driftlens_manifest::{Node, Source, Value, read, to_yaml};
use driftlens_model::Input;

use crate::{
    Content, File,
    checkout::Location,
    document::Document,
    manifests::{Manifests, Origin},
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

/// One resource of a file.
struct Resource {
    text: String,
    /// An index in the files.
    file: usize,
    line: u32,
    /// Whether the file has the text as it is. An item of a List is written anew.
    is_verbatim: bool,
}

/// The resources of some files, which stand for desired or live. They are parsed once, however many audits use them.
#[derive(Default)]
pub struct GivenManifests {
    files: Vec<File>,
    resources: Vec<Resource>,
    /// The indices of the resources, by each thing that can tell their Application.
    by_tracking: BTreeMap<String, Vec<usize>>,
    /// By the name of the file without its ending, and by that of its folder. Only those that are not tracked.
    by_file: BTreeMap<String, Vec<usize>>,
    /// Only those that are not tracked.
    by_namespace: BTreeMap<String, Vec<usize>>,
}

impl GivenManifests {
    /// Adds a file, or the files of a folder.
    ///
    /// # Errors
    ///
    /// If one cannot be read, or none has a manifest. An empty List counts as one.
    pub fn add(&mut self, files: Vec<File>) -> Result<(), ManifestsError> {
        let mut has_manifest = false;
        for file in files {
            let added = self.add_file(&file);
            self.files.push(file);
            has_manifest |= added?;
        }
        if has_manifest { Ok(()) } else { Err(ManifestsError::NoManifest) }
    }

    pub(crate) fn files(&self) -> &[File] {
        &self.files
    }

    /// Gives whether it has a manifest.
    fn add_file(&mut self, file: &File) -> Result<bool, ManifestsError> {
        let unreadable =
            |line, reason: &str| ManifestsError::Unreadable { file: file.path.clone(), line, reason: reason.into() };
        if let Content::Unreadable(reason) = &file.content {
            return Err(unreadable(1, reason));
        }
        let mut has_manifest = false;
        for document in Document::all_in(&file.path, file.text().unwrap_or_default()) {
            let stream = read(&Source::new(Input::Live, &*document.text));
            if let Some(error) = stream.errors.first() {
                return Err(unreadable(document.location(error.place().line, 1).line, "A document is not valid YAML."));
            }
            has_manifest |= stream.documents.iter().any(|node| !node.value()["kind"].text().is_empty());
            self.add_document(&document, &stream.documents);
        }
        Ok(has_manifest)
    }

    /// JSON can have several objects with no line between them.
    fn add_document(&mut self, document: &Document<'_>, objects: &[Node]) {
        let file = self.files.len();
        let items = |node: &Node| node.get("items").filter(|_| node.value()["kind"].text().ends_with("List"));
        if let [only] = objects
            && items(only).is_none()
        {
            let resource =
                Resource { text: document.text.to_string(), file, line: document.first_line, is_verbatim: true };
            return self.add_resource(only.value(), document.file, resource);
        }
        for item in
            objects.iter().flat_map(|node| items(node).map_or_else(|| vec![node.clone()], |list| list.members()))
        {
            let line = document.location(item.place().line, 1).line;
            let resource = Resource { text: to_yaml(item.value()), file, line, is_verbatim: false };
            self.add_resource(item.value(), document.file, resource);
        }
    }

    fn add_resource(&mut self, object: &Value, file: &str, resource: Resource) {
        let metadata = &object["metadata"];
        // What a controller makes, such as a Pod, copies its owner's labels and is in no app's diff.
        if object["kind"].text().is_empty() || metadata["ownerReferences"].has_members() {
            return;
        }
        let at = self.resources.len();
        self.resources.push(resource);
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
                self.by_file.entry(name.into()).or_default().push(at);
            }
            self.by_namespace.entry(metadata["namespace"].text().into()).or_default().push(at);
        }
    }

    /// Nothing, where none is this app's. Those that only share its namespace may not be all.
    pub(crate) fn manifests(&self, name: &str, spec: &Value, is_only_app: bool) -> Option<Manifests<'_>> {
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
            let start = Location { file: &self.files[resource.file].path, line: resource.line, column: 1 };
            manifests
                .add(&resource.text, if resource.is_verbatim { Origin::From(start) } else { Origin::MadeFrom(start) });
        }
        Some(manifests)
    }
}
