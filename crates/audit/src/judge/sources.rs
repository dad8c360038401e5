//! Finds an Application's manifests in the checkout, as Argo CD's repository server would.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use driftlens_core::repository::Glob;
use driftlens_manifest::{Value, parse_value, to_json, to_yaml};

use crate::{
    Checkout, File, RenderError, RenderRequest, Renderer, Tool,
    checkout::{KUSTOMIZATIONS, Location, is_manifest_file, join},
    manifests::{Manifests, Origin},
};

/// A kustomization with no other keys changes none of its resources.
const PLAIN_KUSTOMIZATION_KEYS: [&str; 4] = ["apiVersion", "kind", "metadata", "resources"];
/// How many kustomizations are followed for one source. They may name each other in a circle.
const MOST_KUSTOMIZATIONS: usize = 100;
/// Rendered text is kept for other apps up to this much.
const REMEMBERED_BYTES: usize = 64 << 20;

type Rendering = Arc<OnceLock<Result<String, RenderError>>>;

pub(crate) struct Sources<'a> {
    checkout: &'a Checkout,
    /// The folders that a source's path may start from.
    roots: Vec<String>,
    render: Option<Renderer<'a>>,
    /// With the size of their texts.
    renderings: Mutex<(BTreeMap<RenderRequest, Rendering>, usize)>,
}

fn sources_of(spec: &Value) -> &[Value] {
    match spec["sources"].items() {
        [] => std::slice::from_ref(&spec["source"]),
        several => several,
    }
}

impl<'a> Sources<'a> {
    /// An audited folder can be a repository of its own inside the checkout.
    pub(crate) fn new(checkout: &'a Checkout, audited: &[String], render: Option<Renderer<'a>>) -> Self {
        let folders = audited.iter().filter(|path| !path.is_empty() && !checkout.below(path).is_empty()).cloned();
        Self {
            checkout,
            roots: [String::new()].into_iter().chain(folders).collect(),
            render,
            renderings: Mutex::default(),
        }
    }

    pub(crate) fn roots(&self) -> &[String] {
        &self.roots
    }

    pub(crate) fn manifests(&self, name: &str, spec: &Value) -> Manifests<'a> {
        let mut manifests = Manifests::default();
        for source in sources_of(spec) {
            let is_only_values = source.get("ref").is_some() && source["path"].is_null() && source["chart"].is_null();
            if !is_only_values && self.add_source(name, spec, source, &mut manifests).is_none() {
                manifests.is_partial = true;
            }
        }
        manifests
    }

    fn folder(&self, source: &Value) -> Option<String> {
        let is_elsewhere = !source["chart"].text().is_empty() || !self.checkout.may_be(source["repoURL"].text());
        if is_elsewhere || source.get("plugin").is_some() {
            return None;
        }
        let path = source["path"].as_str()?;
        self.roots.iter().filter_map(|root| join(root, path)).find(|folder| !self.checkout.below(folder).is_empty())
    }

    fn kustomization(&self, folder: &str) -> Option<&'a File> {
        KUSTOMIZATIONS.iter().find_map(|name| self.checkout.file_in(folder, name))
    }

    /// Gives nothing where the source's manifests are not known.
    fn add_source(&self, name: &str, spec: &Value, source: &Value, manifests: &mut Manifests<'a>) -> Option<()> {
        let folder = self.folder(source)?;
        let is_directory = source.get("directory").is_some();
        if !is_directory && self.checkout.file_in(&folder, "Chart.yaml").is_some() {
            return self.add_rendered(self.helm_request(folder, name, spec, &source["helm"]), manifests);
        }
        if !is_directory && self.kustomization(&folder).is_some() {
            if !source["kustomize"].has_members()
                && let Some(files) = self.plain_resources(&folder)
            {
                return files.into_iter().try_for_each(|file| add_file(file, manifests));
            }
            return self.add_rendered(Some(request(Tool::Kustomize, folder, &source["kustomize"])), manifests);
        }
        if source["helm"].has_members() || source["kustomize"].has_members() {
            return None;
        }
        let length_before = manifests.text.len();
        self.add_directory(&folder, &source["directory"], manifests);
        // A folder with no manifest is more likely a namesake of one in another repository.
        (manifests.text.len() > length_before).then_some(())
    }

    fn add_directory(&self, folder: &str, directory: &Value, manifests: &mut Manifests<'a>) {
        let [include, exclude] = ["include", "exclude"]
            .map(|key| directory[key].as_str().filter(|pattern| !pattern.is_empty()).map(Glob::new));
        let recurses = directory["recurse"].as_bool() == Some(true);
        for file in self.checkout.below(folder) {
            let relative = file.path[folder.len()..].trim_start_matches('/');
            let is_wanted = (recurses || !relative.contains('/'))
                && include.as_ref().is_none_or(|glob| glob.matches(relative))
                && !exclude.as_ref().is_some_and(|glob| glob.matches(relative));
            if is_wanted && is_manifest_file(relative) {
                manifests.is_partial |= add_file(file, manifests).is_none();
            } else if is_wanted && relative.ends_with(".jsonnet") {
                manifests.is_partial = true;
            }
        }
    }

    /// The files of a kustomization that only lists local files, and other such kustomizations.
    fn plain_resources(&self, folder: &str) -> Option<Vec<&'a File>> {
        let mut files = Vec::new();
        let mut folders = vec![folder.to_owned()];
        for _ in 0..MOST_KUSTOMIZATIONS {
            let Some(folder) = folders.pop() else { return Some(files) };
            let kustomization = parse_value(self.kustomization(&folder)?.text()?).ok()?;
            if !kustomization.entries().iter().all(|(key, _)| PLAIN_KUSTOMIZATION_KEYS.contains(&&**key)) {
                return None;
            }
            for resource in kustomization["resources"].items() {
                match self.checkout.file_in(&folder, resource.text()) {
                    Some(file) => files.push(file),
                    None => folders.push(join(&folder, resource.text())?),
                }
            }
        }
        None
    }

    /// Nothing, where a value file is not in the checkout.
    fn helm_request(&self, folder: String, name: &str, spec: &Value, helm: &Value) -> Option<RenderRequest> {
        let mut value_files = Vec::new();
        for written in helm["valueFiles"].items().iter().map(Value::text) {
            let file = match written.strip_prefix('$').and_then(|rest| rest.split_once('/')) {
                Some((reference, path)) => {
                    let source = sources_of(spec).iter().find(|source| source["ref"].text() == reference)?;
                    if !self.checkout.may_be(source["repoURL"].text()) {
                        return None;
                    }
                    self.roots.iter().find_map(|root| self.checkout.file_in(root, path))
                }
                None if written.contains("://") || written.contains("{{") => return None,
                None => self.checkout.file_in(if written.starts_with('/') { "" } else { &folder }, written),
            };
            match file {
                Some(file) => value_files.push(file.path.clone()),
                None if helm["ignoreMissingValueFiles"].as_bool() == Some(true) => {}
                None => return None,
            }
        }
        let values =
            if helm["valuesObject"].is_null() { helm["values"].text().into() } else { to_yaml(&helm["valuesObject"]) };
        Some(RenderRequest {
            release: helm["releaseName"].as_str().unwrap_or(name).into(),
            namespace: spec["destination"]["namespace"].text().into(),
            value_files,
            values,
            ..request(Tool::Helm, folder, helm)
        })
    }

    fn add_rendered(&self, request: Option<RenderRequest>, manifests: &mut Manifests<'a>) -> Option<()> {
        let request = request?;
        let Some(render) = self.render else {
            manifests.needs_rendering = true;
            return None;
        };
        let lock = || self.renderings.lock().unwrap_or_else(PoisonError::into_inner);
        let rendering = Arc::clone(lock().0.entry(request.clone()).or_default());
        let result = rendering.get_or_init(|| {
            let result = render(&request);
            let (known, bytes) = &mut *lock();
            *bytes += result.as_ref().map_or(0, String::len);
            if *bytes > REMEMBERED_BYTES {
                known.clear();
                *bytes = 0;
            }
            result
        });
        match result {
            Ok(text) => {
                manifests.add(text, Origin::Rendered);
                if request.tool == Tool::Helm {
                    manifests.rendered_charts.0.insert(request.folder.clone());
                }
            }
            Err(RenderError::NoProgram) => manifests.needs_rendering = true,
            Err(RenderError::Failed(why)) => {
                manifests.render_errors.push(format!("`{}` could not be rendered: {}", request.folder, why.trim()));
            }
        }
        result.is_ok().then_some(())
    }
}

fn request(tool: Tool, folder: String, settings: &Value) -> RenderRequest {
    RenderRequest {
        tool,
        folder,
        release: String::new(),
        namespace: String::new(),
        value_files: Vec::new(),
        values: String::new(),
        settings: to_json(settings),
    }
}

/// Argo CD passes over a file that does not look like a manifest. Gives nothing for one that was not read.
fn add_file<'a>(file: &'a File, manifests: &mut Manifests<'a>) -> Option<()> {
    let text = file.text()?;
    let is_manifest = ["apiVersion", "kind", "metadata"].iter().all(|key| text.contains(key));
    if is_manifest && !text.contains("+argocd:skip-file-rendering") {
        manifests.add(text, Origin::From(Location::start_of(&file.path)));
    }
    Some(())
}
