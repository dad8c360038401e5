//! A rule's group, kind, name or namespace matches no pasted resource.
//!
//! An absent group means the core group, so a rule for a Deployment needs `group: apps`. `core`, `v1` and `apps/v1` are
//! not groups. Kinds are singular and case-sensitive. Group and kind are globs; name and namespace are not. Near misses
//! are warnings. Rules that are plainly for other resources share one note.
//!
//! ```yaml
//! rules: |
//!   ignoreDifferences:
//!   - kind: Deployment
//!     jsonPointers:
//!     - /spec/replicas
//! ```

use std::rc::Rc;

use driftlens_model::{Place, Selector};
use rustc_hash::FxHashSet;

use super::{Context, Scope};
use crate::{
    finding::{FindingBuilder, Findings, Fix, note, warning},
    read::{
        App,
        settings::{Entry, Rule, Site, edit},
    },
    support::{
        identity::Identity,
        words::{code, count, list, nearest},
    },
};

pub(super) const SCOPE: Scope = Scope::Erasing;

/// Kinds of the core group whose names other groups use too. A rule with no group is right for these.
const CORE_KINDS: [&str; 7] = ["Service", "Event", "Node", "Binding", "Secret", "Pod", "ServiceAccount"];

/// Beyond one of each kind, how many resources are looked at for the nearest miss.
const COMPARED_RESOURCES: usize = 200;

struct NearMiss {
    /// The field of the selector that is at fault.
    field: &'static str,
    problem: String,
    meant: Option<Selector>,
    /// Whether the selector is miswritten, as opposed to being for some other resource.
    can_never_work: bool,
}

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
    if resources.is_empty() {
        return;
    }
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
        let Some((resource, miss)) = misses.min_by_key(|(_, miss)| miss.meant.is_none()) else {
            for_others.extend(rules);
            continue;
        };
        let message = format!("This does not select {resource}, so it erases nothing from it. {}", miss.problem);
        let fix =
            miss.meant.and_then(|meant| Fix::new(format!("Select {}", code(&meant)), edit::select(entry, &meant)));
        let found =
            warning(place(entry, miss.field).or(rules[0].place), message).about(rules.iter().map(|rule| rule.id));
        findings.push(found.failing_check_if(miss.can_never_work).with_fix(fix));
    }
    findings.extend(summary(&for_others));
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

/// A word without the quotes and spaces that are no part of a name.
fn bare(word: &str) -> &str {
    word.trim_matches(|character: char| !character.is_ascii_graphic() || matches!(character, '"' | '\''))
}

fn kind_problem(written: &str, kind: &str) -> Option<String> {
    let word = bare(written).to_ascii_lowercase();
    let lower = kind.to_ascii_lowercase();
    let is_plural =
        [format!("{lower}s"), format!("{lower}es"), format!("{}ies", lower.trim_end_matches('y'))].contains(&word);
    let has_group = word.strip_suffix(&lower).is_some_and(|start| start.ends_with(['.', '/', '-']))
        || word.starts_with(&format!("{lower}."));
    if word == lower && bare(written) == written {
        Some(format!("Kinds are case-sensitive: write {}.", code(kind)))
    } else if is_plural {
        Some(format!("A kind is singular: write {}.", code(kind)))
    } else if has_group {
        Some(format!("Group and kind are read apart, and {} is taken for the kind.", code(written)))
    } else if word == lower || (lower.len() > 4 && strsim::osa_distance(&word, &lower) == 1) {
        Some(format!("Its kind is {}, not {}.", code(kind), code(written)))
    } else if word == "all" {
        Some("Only `all` by itself, in lower case and at the end of an argocd-cm key, means every kind. In an Application that is `'*'`.".into())
    } else {
        None
    }
}

fn group_problem(entry: &Entry, resource: &Identity) -> Option<String> {
    let written = entry.selector.group.as_str();
    let group = resource.group.as_str();
    let actual = match (group, &entry.site) {
        ("", Site::Fields(_)) => "It is in the core group, which is written `''` or left out".into(),
        ("", _) => "It is in the core group, so the key ends in its kind alone".into(),
        (_, Site::SplitKey(_)) => format!("The key must end in {}", code(format!("{group}_{}", resource.kind))),
        _ => format!("Its group is {}", code(group)),
    };
    let is_version =
        |word: &str| word.strip_prefix('v').is_some_and(|number| number.starts_with(|c: char| c.is_ascii_digit()));
    Some(match bare(written) {
        "" if CORE_KINDS.contains(&resource.kind.as_str()) && written.is_empty() => return None,
        "" => format!("With no group, a rule is for the core group only. {actual}."),
        word if word.rsplit('/').next().is_some_and(is_version) => format!("A group has no version in it. {actual}."),
        word if !word.contains('.')
            || nearest(word, [group]).is_some()
            || (!group.is_empty() && word.starts_with(group)) =>
        {
            format!("{actual}, not {}.", code(written))
        }
        _ => return None,
    })
}

fn near_miss(entry: &Entry, resource: &Identity, is_named_elsewhere: bool) -> Option<NearMiss> {
    let own = &entry.selector;
    let has_group = entry.selects_group(&resource.group);
    let group = if has_group { &own.group } else { &resource.group }.clone();
    if !entry.selects_kind(&resource.kind) {
        let problem = kind_problem(&own.kind, &resource.kind)?;
        if !has_group && !own.group.is_empty() && group_problem(entry, resource).is_none() {
            return None;
        }
        let means_all = own.kind.eq_ignore_ascii_case("all") && own.group.is_empty();
        let (group, kind) = if means_all { ("*".into(), "*".into()) } else { (group, resource.kind.clone()) };
        return Some(NearMiss {
            field: "kind",
            problem,
            meant: Some(Selector { group, kind, ..own.clone() }),
            can_never_work: true,
        });
    }
    if has_group {
        return name_miss(own, resource, is_named_elsewhere);
    }
    // `kind: '*'` with another group is for that group's kinds.
    if entry.is_for_many_kinds() && !own.group.is_empty() && !own.group.contains('/') {
        return None;
    }
    let can_never_work = !entry.is_for_many_kinds() || own.group.contains('/');
    Some(NearMiss {
        field: "group",
        problem: group_problem(entry, resource)?,
        meant: Some(Selector { group, ..own.clone() }),
        can_never_work,
    })
}

/// For a selector whose name or namespace is all that does not fit.
fn name_miss(own: &Selector, resource: &Identity, is_named_elsewhere: bool) -> Option<NearMiss> {
    let is_name = !own.name.is_empty() && own.name != resource.name;
    let (field, written, actual) =
        if is_name { ("name", &own.name, &resource.name) } else { ("namespace", &own.namespace, &resource.namespace) };
    let with = |text: &str| {
        if is_name {
            Selector { name: text.into(), ..own.clone() }
        } else {
            Selector { namespace: text.into(), ..own.clone() }
        }
    };
    let is_glob = written.contains(['*', '?']);
    let (problem, meant) = if is_glob {
        let problem =
            format!("Group and kind are globs, but a {field} is matched exactly. For any {field}, leave it out.");
        (problem, Some(with(if written == "*" { "" } else { actual })))
    } else if actual.is_empty() {
        (format!("The rule asks for the {field} {}, and the manifest has none.", code(written)), None)
    } else if nearest(bare(written), [actual.as_str()]).is_some() {
        (format!("Its {field} is {}, not {}.", code(actual), code(written)), Some(with(actual)))
    } else if is_named_elsewhere {
        return None;
    } else {
        (format!("Its {field} is {}, and the rule is for {}.", code(actual), code(written)), None)
    };
    Some(NearMiss { field, problem, meant, can_never_work: is_glob })
}
