//! Which kinds have a health check. A wave waits only for those.

use std::sync::LazyLock;

use crate::{
    read::settings::Installation,
    support::{glob::Glob, identity::Identity},
};

const BUNDLED: &str = include_str!("../../data/health-checks.txt");

static BUNDLED_GLOBS: LazyLock<Vec<Glob>> = LazyLock::new(|| {
    BUNDLED.lines().filter(|line| line.contains('*') && !line.starts_with('#')).map(Glob::new).collect()
});

pub(crate) struct HealthChecks {
    /// Those of argocd-cm.
    configured: Vec<Glob>,
}

impl HealthChecks {
    pub(crate) fn new(installation: &Installation) -> Self {
        Self { configured: installation.health_checks.iter().map(|pattern| Glob::new(pattern)).collect() }
    }

    pub(crate) fn has(&self, resource: &Identity) -> bool {
        let key = format!("{}/{}", resource.group, resource.kind);
        BUNDLED.contains(&format!("\n{key}\n"))
            || BUNDLED_GLOBS.iter().chain(&self.configured).any(|glob| glob.matches(key.trim_start_matches('/')))
    }
}
