//! What the caller can choose, and lend.

use driftlens_core::release::Release;
use driftlens_manifest::Value;
use driftlens_model::RequestedVersion;

use crate::{Configuration, GivenManifests};

/// Renders a source as Argo CD would, and gives the manifests. It is called from any of the threads, once for each
/// distinct request.
pub type Renderer<'a> = &'a (dyn Fn(&RenderRequest) -> Result<String, RenderError> + Sync);

/// Told how many documents have been judged, and how many there are. It is called from any of the threads.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// How to audit. The default is one thread, every file, and no rendering.
#[derive(Default)]
pub struct Options<'a> {
    /// The folders or files of the checkout to report on. With none, all of it. The rest still gives manifests and settings.
    pub paths: Vec<String>,
    /// What `driftlens.toml` says.
    pub configuration: Configuration,
    /// The release of Argo CD. It takes the place of the configuration's. With neither, it is the newest.
    pub argocd_version: Option<RequestedVersion>,
    /// Rendered manifests, which take the place of an app's own.
    pub desired: Option<&'a GivenManifests>,
    /// Manifests from the cluster.
    pub live: Option<&'a GivenManifests>,
    /// With this, Helm charts and kustomizations in the checkout give manifests.
    pub render: Option<Renderer<'a>>,
    /// With more than one, threads are started.
    pub threads: usize,
    /// For a progress bar.
    pub progress: Option<Progress<'a>>,
}

impl Options<'_> {
    pub(crate) fn requested_version(&self) -> Option<RequestedVersion> {
        self.argocd_version.or(self.configuration.argocd_version())
    }

    pub(crate) fn release(&self) -> Release {
        self.requested_version().map(|requested| Release::new(requested.nearest())).unwrap_or_default()
    }
}

/// The program that renders a source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tool {
    /// `helm template`.
    Helm,
    /// `kustomize build`.
    Kustomize,
}

/// One source to render. All its text comes from the audited files, and may start with a dash.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RenderRequest {
    /// The program.
    pub tool: Tool,
    /// A folder of the checkout. Empty for its root.
    pub folder: String,
    /// Helm's release name: `helm.releaseName`, or else the Application's name.
    pub release: String,
    /// For Helm, the destination's namespace. It may be empty.
    pub namespace: String,
    /// Helm's value files in their order, as files of the checkout that exist.
    pub value_files: Vec<String>,
    /// YAML for one more value file after those, from `helm.valuesObject` or `helm.values`. It may be empty.
    pub values: String,
    /// The source's `helm` or `kustomize` as JSON, for `parameters`, `skipCrds`, `namePrefix`, `images` and the like.
    /// It is `null` where the source has none.
    pub settings: String,
}

impl RenderRequest {
    /// [`RenderRequest::settings`], parsed.
    pub fn settings(&self) -> Value {
        driftlens_manifest::parse_json(&self.settings).unwrap_or_default()
    }
}

/// Why a source was not rendered.
#[derive(Clone, Debug, thiserror::Error)]
pub enum RenderError {
    /// The program is not there. The app counts as needing rendering, and gets no finding.
    #[error("the program is not installed")]
    NoProgram,
    /// It failed, with this message. That is the finding `render-failed`.
    #[error("{0}")]
    Failed(String),
}
