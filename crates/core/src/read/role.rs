//! Which resources are compared at all.

use driftlens_manifest::{Value, parse_value};
use driftlens_model::ResourceRole;

use super::{
    annotations::Hook,
    pairing::Pair,
    settings::{EXCLUSIONS, INCLUSIONS, Settings},
};
use crate::{
    release::{Release, stock::NEVER_WATCHED},
    support::{glob::Glob, identity::Identity},
};

/// argocd-cm's `resource.exclusions` and `resource.inclusions`, for the destination cluster.
pub(crate) struct Exclusions {
    release: Release,
    /// Whether what was pasted leaves `resource.exclusions` open, so that it is taken to be as installed.
    is_stock: bool,
    excluded: Vec<KindFilter>,
    included: Vec<KindFilter>,
}

/// One item of those lists. An empty list in it stands for all.
struct KindFilter {
    groups: Vec<Glob>,
    kinds: Value,
}

/// Why Argo CD does not look at a kind.
#[derive(Clone, Copy)]
pub(crate) enum Exclusion {
    Always,
    Stock,
    Listed,
    NotIncluded,
}

/// Go decodes a key in any letter case.
fn field<'a>(map: &'a Value, name: &str) -> &'a Value {
    map.entries().iter().rfind(|(key, _)| key.eq_ignore_ascii_case(name)).map_or(&Value::Null, |(_, value)| value)
}

fn globs(patterns: &Value) -> Vec<Glob> {
    patterns.items().iter().map(|pattern| Glob::new(pattern.text())).collect()
}

fn any_matches(globs: &[Glob], text: &str) -> bool {
    globs.is_empty() || globs.iter().any(|glob| glob.matches(text))
}

impl KindFilter {
    fn matches(&self, resource: &Identity) -> bool {
        let kinds = self.kinds.items();
        let has_kind = kinds.is_empty() || kinds.iter().any(|kind| kind.text() == "*" || kind.text() == resource.kind);
        has_kind && any_matches(&self.groups, &resource.group)
    }
}

impl Exclusions {
    pub(crate) fn new(settings: &Settings) -> Self {
        let cluster =
            settings.application.spec()["destination"]["server"].as_str().unwrap_or("https://kubernetes.default.svc");
        let read = |key| {
            let list = settings.installation.setting(key).and_then(|text| parse_value(&text).ok()).unwrap_or_default();
            let for_cluster = list.items().iter().filter(|item| any_matches(&globs(field(item, "clusters")), cluster));
            for_cluster
                .map(|item| KindFilter { groups: globs(field(item, "apiGroups")), kinds: field(item, "kinds").clone() })
                .collect()
        };
        let installation = &settings.installation;
        let may_have_more_keys = !installation.is_config_map_whole || installation.release.brings_stock_exclusions();
        Self {
            release: installation.release,
            is_stock: may_have_more_keys && installation.setting(EXCLUSIONS).is_none(),
            excluded: read(EXCLUSIONS),
            included: read(INCLUSIONS),
        }
    }

    pub(crate) fn of(&self, resource: &Identity) -> Option<Exclusion> {
        let is_it =
            |(group, kind): &(&str, &str)| *group == resource.group && (kind.is_empty() || *kind == resource.kind);
        let matches = |filter: &KindFilter| filter.matches(resource);
        if NEVER_WATCHED.iter().any(is_it) {
            Some(Exclusion::Always)
        } else if self.is_stock && self.release.stock_exclusions().iter().any(is_it) {
            Some(Exclusion::Stock)
        } else if self.excluded.iter().any(matches) {
            Some(Exclusion::Listed)
        } else if !self.included.is_empty() && !self.included.iter().any(matches) {
            Some(Exclusion::NotIncluded)
        } else {
            None
        }
    }
}

/// `is_the_apps` says whether the live copy is tracked as this app's.
pub(super) fn role(pair: &Pair, exclusions: &Exclusions, is_the_apps: bool) -> ResourceRole {
    let [in_git, in_cluster] = [&pair.desired, &pair.live]
        .map(|manifest| manifest.as_ref().map_or(Hook::No, |manifest| Hook::of(&manifest.value["metadata"])));
    let is_excluded = match exclusions.of(&pair.identity) {
        // Something has applied Git's manifest, which speaks against an exclusion that is only assumed.
        Some(Exclusion::Stock) if !exclusions.release.brings_stock_exclusions() => {
            pair.live.is_none() || pair.desired.is_none()
        }
        other => other.is_some(),
    };
    if pair.is_repeated {
        ResourceRole::Repeated
    } else if is_excluded {
        ResourceRole::Excluded
    } else if in_git == Hook::Skip {
        ResourceRole::Skipped
    } else if matches!(in_git, Hook::Of(_)) || matches!(in_cluster, Hook::Of(_)) {
        ResourceRole::Hook
    } else if pair.live.is_none() {
        ResourceRole::Missing
    } else if pair.desired.is_some() {
        ResourceRole::Compared
    } else if is_the_apps {
        ResourceRole::Extraneous
    } else {
        ResourceRole::Untracked
    }
}
