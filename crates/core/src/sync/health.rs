//! Which kinds have a health check. A wave waits only for those.

use crate::{
    read::settings::Installation,
    support::{glob::Glob, identity::Identity},
};

const BUNDLED: &str = include_str!("../../data/health-checks.txt");

pub(crate) struct HealthChecks {
    /// The bundled globs, and all of argocd-cm's own.
    patterns: Vec<Glob>,
}

impl HealthChecks {
    pub(crate) fn new(installation: &Installation) -> Self {
        let bundled = BUNDLED.lines().filter(|line| line.contains('*') && !line.starts_with('#'));
        Self { patterns: bundled.chain(installation.health_checks.iter().map(String::as_str)).map(Glob::new).collect() }
    }

    pub(crate) fn has(&self, resource: &Identity) -> bool {
        let key = format!("{}/{}", resource.group, resource.kind);
        BUNDLED.contains(&format!("\n{key}\n"))
            || self.patterns.iter().any(|glob| glob.matches(key.trim_start_matches('/')))
    }
}
