//! Which resources are compared at all.

use driftlens_manifest::{Value, parse_value};
use driftlens_model::Standing;

use super::Tracking;
use crate::{
    options::Hook,
    resource::{Identity, Pair},
    rules::{Settings, glob::Glob},
};

/// What Argo CD never looks at, whatever argocd-cm says. An empty kind is any.
const NEVER_WATCHED: [(&str, &str); 4] =
    [("events.k8s.io", ""), ("metrics.k8s.io", ""), ("", "Event"), ("coordination.k8s.io", "Lease")];

/// argocd-cm's `resource.exclusions` and `resource.inclusions`, for the destination cluster.
pub(crate) struct Filter {
    exclusions: Vec<Value>,
    inclusions: Vec<Value>,
}

fn any_glob(patterns: &Value, text: &str) -> bool {
    patterns.items().is_empty() || patterns.items().iter().any(|pattern| Glob::new(pattern.text()).matches(text))
}

impl Filter {
    pub(crate) fn new(settings: &Settings) -> Self {
        let cluster =
            settings.application.spec()["destination"]["server"].as_str().unwrap_or("https://kubernetes.default.svc");
        let read = |key| {
            let list = settings.setting(key).and_then(|text| parse_value(&text).ok()).unwrap_or_default();
            list.items().iter().filter(|item| any_glob(&item["clusters"], cluster)).cloned().collect()
        };
        Self { exclusions: read("resource.exclusions"), inclusions: read("resource.inclusions") }
    }

    fn excludes(&self, resource: &Identity) -> bool {
        let matches = |item: &Value| {
            let kinds = item["kinds"].items();
            (kinds.is_empty() || kinds.iter().any(|kind| kind.text() == "*" || kind.text() == resource.kind))
                && any_glob(&item["apiGroups"], &resource.group)
        };
        NEVER_WATCHED
            .iter()
            .any(|(group, kind)| *group == resource.group && (kind.is_empty() || *kind == resource.kind))
            || self.exclusions.iter().any(matches)
            || (!self.inclusions.is_empty() && !self.inclusions.iter().any(matches))
    }
}

pub(crate) fn standing(pair: &Pair, filter: &Filter, tracking: &Tracking<'_>) -> Standing {
    let [live, desired] = [&pair.live, &pair.desired].map(|manifest| manifest.as_ref().map(|manifest| &manifest.value));
    let hooks = [desired, live].map(|object| object.map_or(Hook::No, |object| Hook::of(&object["metadata"])));
    match (live, desired, hooks) {
        _ if pair.is_repeated => Standing::Repeated,
        _ if filter.excludes(&pair.identity) => Standing::Excluded,
        (.., [Hook::Skip, _]) => Standing::Skipped,
        (.., [Hook::Of(_), _] | [_, Hook::Of(_)]) => Standing::Hook,
        (Some(_), Some(_), _) => Standing::Compared,
        (Some(live), None, _) if tracking.owns(live, &pair.identity) => Standing::Extraneous,
        (Some(_), None, _) => Standing::Untracked,
        (None, ..) => Standing::Missing,
    }
}

/// What a standing means, as a sentence.
pub(crate) fn explain(standing: Standing) -> Option<&'static str> {
    Some(match standing {
        Standing::Compared => return None,
        Standing::Missing => "Git has it, and it is not among the live resources. A sync creates it.",
        Standing::Extraneous => "It is tracked as the app's, and Git no longer has it. A sync with pruning deletes it.",
        Standing::Hook => "A hook has no sync status.",
        Standing::Skipped => "Its hook annotation says `Skip`, so Argo CD neither compares nor applies it.",
        Standing::Excluded => {
            "Argo CD does not look at this kind: it is excluded by `resource.exclusions`, `resource.inclusions` or Argo CD itself."
        }
        Standing::Untracked => {
            "Git does not have it, and it is not tracked as this app's or has an owner, so it does not count."
        }
        Standing::Repeated => "Git has this resource again further down, and only the last one counts.",
    })
}
