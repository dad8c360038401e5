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

use driftlens_model::{Place, Selector, Severity};
use rustc_hash::FxHashSet;

use super::{Context, Draft};
use crate::{
    resource::Identity,
    rules::{Entry, Rule, Site, edit},
    words::{code, count, list, nearest},
};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::SelectsNothing;

/// Kinds of the core group whose names other groups use too. A rule with no group is right for these.
const CORE_KINDS: [&str; 7] = ["Service", "Event", "Node", "Binding", "Secret", "Pod", "ServiceAccount"];

/// How many resources are looked at for the nearest miss.
const COMPARED_RESOURCES: usize = 200;

struct NearMiss {
    /// The field of the selector that is at fault.
    field: &'static str,
    problem: String,
    meant: Option<Selector>,
}

pub(super) fn check(context: &mut Context<'_>) {
    let analysis = context.analysis;
    let mut resources: Vec<_> = analysis
        .resources
        .iter()
        .map(|subject| &subject.identity)
        .filter(|identity| !identity.kind.is_empty())
        .collect();
    let mut seen = FxHashSet::default();
    resources.sort_by_cached_key(|identity| !seen.insert((&identity.group, &identity.kind)));
    resources.truncate(COMPARED_RESOURCES);
    let idle: Vec<_> =
        context.rules().filter(|rule| analysis.selected_by(rule).next().is_none() && !resources.is_empty()).collect();
    // Where some rule names the pasted resource, a rule with another name is for another one.
    let named: Vec<_> = context
        .rules()
        .filter(|rule| !rule.entry.selector.name.is_empty() && analysis.selected_by(rule).next().is_some())
        .collect();
    let mut others: Vec<&Rule> = Vec::new();
    for rules in idle.chunk_by(|left, right| Rc::ptr_eq(&left.entry, &right.entry)) {
        let entry = &rules[0].entry;
        let is_named = |resource: &Identity| named.iter().any(|rule| rule.entry.selects(resource));
        let misses =
            resources.iter().filter_map(|resource| Some((*resource, near_miss(entry, resource, is_named(resource))?)));
        let Some((resource, miss)) = misses.min_by_key(|(_, miss)| miss.meant.is_none()) else {
            others.extend(rules);
            continue;
        };
        let message = format!("This does not select {resource}, so it erases nothing from it. {}", miss.problem);
        let mut draft = Draft::new(CODE, Severity::Warning, place(entry, miss.field).or(rules[0].place()), message)
            .about(rules.iter().copied());
        if let Some(meant) = miss.meant {
            draft = draft.fix(format!("Select {}", code(&meant)), edit::select(entry, &meant));
        }
        context.findings.push(draft);
    }
    if !others.is_empty() {
        let mut seen = FxHashSet::default();
        let selectors =
            list(others.iter().map(|rule| &rule.entry.selector).filter(|selector| seen.insert(*selector)).map(code));
        let verb = if others.len() == 1 { "is" } else { "are" };
        let message =
            format!("{} {verb} for resources that were not pasted: {selectors}.", count(others.len(), "rule"));
        context.findings.push(Draft::new(CODE, Severity::Note, place(&others[0].entry, "kind"), message).about(others));
    }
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

fn kind_problem(written: &str, resource: &Identity) -> Option<String> {
    let (kind, word) = (&resource.kind, bare(written).to_ascii_lowercase());
    let lower = kind.to_ascii_lowercase();
    let is_plural =
        [format!("{lower}s"), format!("{lower}es"), format!("{}ies", lower.trim_end_matches('y'))].contains(&word);
    let has_group = word.strip_suffix(&lower).is_some_and(|start| start.ends_with(['.', '/', '-']))
        || word.starts_with(&format!("{lower}."));
    Some(match () {
        () if word == lower && bare(written) == written => format!("Kinds are case-sensitive: write {}.", code(kind)),
        () if is_plural => format!("A kind is singular: write {}.", code(kind)),
        () if has_group => format!("Group and kind are read apart, and {} is taken for the kind.", code(written)),
        () if word == lower || (lower.len() > 4 && strsim::osa_distance(&word, &lower) == 1) => format!("Its kind is {}, not {}.", code(kind), code(written)),
        () if word == "all" => "Only `all` by itself, in lower case and at the end of an argocd-cm key, means every kind. In an Application that is `'*'`.".into(),
        () => return None,
    })
}

fn group_problem(entry: &Entry, resource: &Identity) -> Option<String> {
    let (written, group) = (entry.selector.group.as_str(), resource.group.as_str());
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
    let (has_group, has_kind) = (entry.selects_group(&resource.group), entry.selects_kind(&resource.kind));
    let group = if has_group { &own.group } else { &resource.group }.clone();
    if !has_kind {
        let problem = kind_problem(&own.kind, resource)
            .filter(|_| has_group || own.group.is_empty() || group_problem(entry, resource).is_some())?;
        let means_all = own.kind.eq_ignore_ascii_case("all") && own.group.is_empty();
        let (group, kind) = if means_all { ("*".into(), "*".into()) } else { (group, resource.kind.clone()) };
        return Some(NearMiss { field: "kind", problem, meant: Some(Selector { group, kind, ..own.clone() }) });
    }
    if !has_group {
        // `kind: '*'` with another group is for that group's kinds.
        let problem = group_problem(entry, resource)
            .filter(|_| !entry.is_for_many_kinds() || own.group.is_empty() || own.group.contains('/'))?;
        return Some(NearMiss { field: "group", problem, meant: Some(Selector { group, ..own.clone() }) });
    }
    let is_name = !own.name.is_empty() && own.name != resource.name;
    let (field, written, actual) =
        if is_name { ("name", &own.name, &resource.name) } else { ("namespace", &own.namespace, &resource.namespace) };
    let with = |text: &str| {
        Some(if is_name {
            Selector { name: text.into(), ..own.clone() }
        } else {
            Selector { namespace: text.into(), ..own.clone() }
        })
    };
    let (problem, meant) = match () {
        () if written.contains(['*', '?']) => (
            format!("Group and kind are globs, but a {field} is matched exactly. For any {field}, leave it out."),
            with(if written == "*" { "" } else { actual }),
        ),
        () if actual.is_empty() => {
            (format!("The rule asks for the {field} {}, and the manifest has none.", code(written)), None)
        }
        () if nearest(bare(written), [actual.as_str()]).is_some() => {
            (format!("Its {field} is {}, not {}.", code(actual), code(written)), with(actual))
        }
        () if is_named_elsewhere => return None,
        () => (format!("Its {field} is {}, and the rule is for {}.", code(actual), code(written)), None),
    };
    Some(NearMiss { field, problem, meant })
}
