//! How a selector misses a resource that it was probably meant for.

use driftlens_model::Selector;

use crate::{
    read::settings::{Entry, Site},
    support::{
        identity::Identity,
        words::{code, nearest},
    },
};

/// Kinds of the core group whose names other groups use too. A rule with no group is right for these.
const CORE_KINDS: [&str; 7] = ["Service", "Event", "Node", "Binding", "Secret", "Pod", "ServiceAccount"];

pub(super) struct NearMiss {
    /// The field of the selector that is at fault.
    pub(super) field: &'static str,
    pub(super) problem: String,
    pub(super) meant: Option<Selector>,
    /// Whether the selector is miswritten, as opposed to being for some other resource.
    pub(super) can_never_work: bool,
}

/// A word without the quotes and spaces that are no part of a name.
fn bare(word: &str) -> &str {
    word.trim_matches(|character: char| !character.is_ascii_graphic() || matches!(character, '"' | '\''))
}

pub(super) fn is_version(word: &str) -> bool {
    word.strip_prefix('v').is_some_and(|number| number.starts_with(|c: char| c.is_ascii_digit())) && !word.contains('.')
}

pub(super) fn kind_problem(written: &str, kind: &str) -> Option<String> {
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

pub(super) fn group_problem(entry: &Entry, resource: &Identity) -> Option<String> {
    let written = entry.selector.group.as_str();
    let group = resource.group.as_str();
    let actual = match (group, &entry.site) {
        ("", Site::Fields(_)) => "It is in the core group, which is written `''` or left out".into(),
        ("", _) => "It is in the core group, so the key ends in its kind alone".into(),
        (_, Site::SplitKey(_)) => format!("The key must end in {}", code(format!("{group}_{}", resource.kind))),
        _ => format!("Its group is {}", code(group)),
    };
    Some(match bare(written) {
        "" if CORE_KINDS.contains(&resource.kind.as_str()) && written.is_empty() => return None,
        "" => format!("With no group, a rule is for the core group only. {actual}."),
        word if word.rsplit('/').next().is_some_and(is_version) => format!("A group has no version in it. {actual}."),
        word if !word.contains('.')
            || nearest(word, [group]).is_some()
            || word
                .strip_prefix(group)
                .is_some_and(|rest| rest == ".k8s.io" || is_version(rest.trim_start_matches('.'))) =>
        {
            format!("{actual}, not {}.", code(written))
        }
        _ => return None,
    })
}

pub(super) fn near_miss(entry: &Entry, resource: &Identity, is_named_elsewhere: bool) -> Option<NearMiss> {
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
