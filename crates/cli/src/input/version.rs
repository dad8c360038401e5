//! The option that says which release of Argo CD to answer for.

use driftlens_model::{RequestedVersion, Scenario};

/// The engine itself warns of a version that it does not know.
#[derive(Clone, Copy, clap::Args)]
pub struct VersionOption {
    /// The release of Argo CD to answer for, such as 2.14 or v3.1.9 [default: the input's own, or the newest]
    #[arg(long, value_name = "VERSION")]
    argocd_version: Option<RequestedVersion>,
}

impl VersionOption {
    /// The version, if the option is given.
    pub fn requested(self) -> Option<RequestedVersion> {
        self.argocd_version
    }

    /// Replaces the scenario's own version, if the option is given.
    pub fn apply_to(self, scenario: &mut Scenario) {
        if let Some(version) = self.argocd_version {
            scenario.argocd_version = version.to_string();
        }
    }
}
