//! Which kinds have a health check. A wave waits only for those.

use std::sync::LazyLock;

use driftlens_model::{ArgocdVersion, RequestedVersion};

use crate::{
    read::settings::Installation,
    release::Release,
    support::{glob::Glob, identity::Identity},
};

const BUNDLED: &str = include_str!("../../data/health-checks.txt");

/// Each kind or glob, with the first release that checks it, unless all do.
static BUNDLED_CHECKS: LazyLock<Vec<(Glob, Option<ArgocdVersion>)>> =
    LazyLock::new(|| BUNDLED.lines().filter(|line| !line.starts_with('#')).map(read_line).collect());

fn read_line(line: &str) -> (Glob, Option<ArgocdVersion>) {
    let (kind, since) = line.split_once(' ').unwrap_or((line, ""));
    (Glob::new(kind.trim_start_matches('/')), since.parse::<RequestedVersion>().ok().map(|since| since.version))
}

pub(crate) struct HealthChecks {
    release: Release,
    /// Those of argocd-cm.
    configured: Vec<Glob>,
}

impl HealthChecks {
    pub(crate) fn new(installation: &Installation) -> Self {
        let configured = installation.health_checks.iter().map(|pattern| Glob::new(pattern)).collect();
        Self { release: installation.release, configured }
    }

    pub(crate) fn has(&self, resource: &Identity) -> bool {
        let key = format!("{}/{}", resource.group, resource.kind);
        let bundled = BUNDLED_CHECKS.iter().filter(|(_, since)| since.is_none_or(|since| self.release.includes(since)));
        bundled.map(|(glob, _)| glob).chain(&self.configured).any(|glob| glob.matches(key.trim_start_matches('/')))
    }
}
