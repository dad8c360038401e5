//! A rule's group, kind, name or namespace matches no pasted resource, or can match none at all.
//!
//! An absent group means the core group, so a rule for a Deployment needs `group: apps`. `core`, `v1` and `apps/v1` are
//! not groups. Kinds are singular and case-sensitive. Group and kind are globs; name and namespace are not. Near misses
//! are warnings, and so, with no manifest, is a group that cannot have the kind. Rules that are plainly for other
//! resources share one note.
//!
//! ```yaml
//! rules: |
//!   ignoreDifferences:
//!   - kind: Deployment
//!     jsonPointers:
//!     - /spec/replicas
//! ```

use std::rc::Rc;

use driftlens_model::Place;
use rustc_hash::FxHashSet;

use super::{
    Context, Scope, impossible_selector,
    near_miss::{NearMiss, near_miss},
};
use crate::{
    finding::{FindingBuilder, Findings, Fix, note, warning},
    read::{
        App,
        settings::{Entry, Rule, Site, edit},
    },
    support::{
        identity::Identity,
        words::{code, count, list},
    },
};

pub(super) const SCOPE: Scope = Scope::Erasing;

/// Beyond one of each kind, how many resources are looked at for the nearest miss.
const COMPARED_RESOURCES: usize = 200;

/// One resource of each kind, then some of the others.
fn sample(app: &App) -> Vec<&Identity> {
    let mut kinds = FxHashSet::default();
    let all = app.resources.iter().map(|resource| &resource.identity).filter(|identity| !identity.kind.is_empty());
    let (mut sample, others): (Vec<_>, Vec<_>) =
        all.partition(|identity| kinds.insert((&identity.group, &identity.kind)));
    sample.extend(others.into_iter().take(COMPARED_RESOURCES));
    sample
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let resources = sample(context.app);
    let (selecting, idle): (Vec<_>, Vec<_>) = context.rules().partition(|rule| context.erased.selects_something(rule));
    // Where some rule names the pasted resource, a rule with another name is for another one.
    let is_named = |resource: &Identity| {
        selecting.iter().any(|rule| !rule.entry.selector.name.is_empty() && rule.entry.selects(resource))
    };
    let resources =
        Vec::from_iter(resources.into_iter().map(|resource| (resource, !idle.is_empty() && is_named(resource))));
    let mut for_others: Vec<&Rule> = Vec::new();
    for rules in idle.chunk_by(|left, right| Rc::ptr_eq(&left.entry, &right.entry)) {
        let entry = &rules[0].entry;
        let misses = resources
            .iter()
            .filter_map(|(resource, is_named)| Some((resource, near_miss(entry, resource, *is_named)?)));
        let nearest = misses.min_by_key(|(_, miss)| miss.meant.is_none()).map(|(resource, miss)| NearMiss {
            problem: format!("This does not select {resource}, so it erases nothing from it. {}", miss.problem),
            ..miss
        });
        let Some(miss) = nearest.or_else(|| impossible_selector::diagnose(entry, &context.typical().kinds)) else {
            for_others.extend(rules);
            continue;
        };
        let fix =
            miss.meant.and_then(|meant| Fix::new(format!("Select {}", code(&meant)), edit::select(entry, &meant)));
        let found =
            warning(place(entry, miss.field).or(rules[0].place), miss.problem).about(rules.iter().map(|rule| rule.id));
        findings.push(found.failing_check_if(miss.can_never_work).with_fix(fix));
    }
    if !resources.is_empty() {
        findings.extend(summary(&for_others));
    }
}

fn summary(rules: &[&Rule]) -> Option<FindingBuilder> {
    let place = place(&rules.first()?.entry, "kind");
    let mut seen = FxHashSet::default();
    let selectors =
        list(rules.iter().map(|rule| &rule.entry.selector).filter(|selector| seen.insert(*selector)).map(code));
    let verb = if rules.len() == 1 { "is" } else { "are" };
    let message = format!("{} {verb} for resources that were not pasted: {selectors}.", count(rules.len(), "rule"));
    Some(note(place, message).about(rules.iter().map(|rule| rule.id)))
}

fn place(entry: &Entry, field: &str) -> Option<Place> {
    match &entry.site {
        Site::Fields(map) => {
            Some(map.get(field).or(map.get("kind")).map_or_else(|| map.key_place(), |field| field.place()))
        }
        Site::SplitKey(key) | Site::OldKey(key) => Some(key.key_place()),
        Site::Nowhere => None,
    }
}
