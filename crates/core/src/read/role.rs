//! Which resources are compared at all.

use driftlens_manifest::{Value, parse_value};
use driftlens_model::ResourceRole;

use super::{annotations::Hook, pairing::Pair, settings::Settings};
use crate::{
    release::Release,
    support::{glob::Glob, identity::Identity},
};

/// argocd-cm's `resource.exclusions` and `resource.inclusions`, for the destination cluster.
pub(super) struct Exclusions {
    release: &'static Release,
    excluded: Vec<KindFilter>,
    included: Vec<KindFilter>,
}

/// One item of those lists. An empty list in it stands for all.
struct KindFilter {
    groups: Vec<Glob>,
    kinds: Value,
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
    pub(super) fn new(settings: &Settings) -> Self {
        let cluster =
            settings.application.spec()["destination"]["server"].as_str().unwrap_or("https://kubernetes.default.svc");
        let read = |key| {
            let list = settings.installation.setting(key).and_then(|text| parse_value(&text).ok()).unwrap_or_default();
            let for_cluster = list.items().iter().filter(|item| any_matches(&globs(&item["clusters"]), cluster));
            for_cluster
                .map(|item| KindFilter { groups: globs(&item["apiGroups"]), kinds: item["kinds"].clone() })
                .collect()
        };
        Self {
            release: settings.installation.release,
            excluded: read("resource.exclusions"),
            included: read("resource.inclusions"),
        }
    }

    fn excludes(&self, resource: &Identity) -> bool {
        let is_it =
            |(group, kind): &(&str, &str)| *group == resource.group && (kind.is_empty() || *kind == resource.kind);
        let matches = |filter: &KindFilter| filter.matches(resource);
        self.release.never_watched.iter().any(is_it)
            || self.excluded.iter().any(matches)
            || (!self.included.is_empty() && !self.included.iter().any(matches))
    }
}

/// `is_the_apps` says whether the live copy is tracked as this app's.
pub(super) fn role(pair: &Pair, exclusions: &Exclusions, is_the_apps: bool) -> ResourceRole {
    let [in_git, in_cluster] = [&pair.desired, &pair.live]
        .map(|manifest| manifest.as_ref().map_or(Hook::No, |manifest| Hook::of(&manifest.value["metadata"])));
    if pair.is_repeated {
        ResourceRole::Repeated
    } else if exclusions.excludes(&pair.identity) {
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
