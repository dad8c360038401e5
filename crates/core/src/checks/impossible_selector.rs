//! Selectors that no resource of any cluster can match, told without a manifest.
//!
//! Kubernetes' own groups have a fixed set of kinds, and every other group has a dot in its name. Of a custom kind in
//! a custom group nothing is assumed.

use driftlens_model::Selector;

use super::near_miss::{NearMiss, group_problem, is_version, kind_problem};
use crate::{
    erase::typical::KnownKind,
    read::settings::{Entry, Site},
    support::words::code,
};

/// Kinds of the core group that have no schema here, since nobody keeps them in Git.
const OTHER_CORE_KINDS: [&str; 2] = ["Binding", "ComponentStatus"];

pub(super) fn diagnose(entry: &Entry, kinds: &[KnownKind]) -> Option<NearMiss> {
    if matches!(entry.site, Site::Nowhere) || entry.selector.kind.is_empty() {
        return None;
    }
    let is_selected =
        |known: &KnownKind| entry.selects_kind(&known.identity.kind) && entry.selects_group(&known.identity.group);
    if kinds.iter().any(is_selected) {
        return glob_in_name(&entry.selector);
    }
    wrong_group(entry, kinds)
        .or_else(|| wrong_kind(entry, kinds))
        .or_else(|| no_such_group(entry, kinds))
        .or_else(|| glob_in_name(&entry.selector))
}

fn miss(field: &'static str, problem: String, meant: Option<Selector>) -> NearMiss {
    NearMiss { field, problem, meant, can_never_work: true }
}

fn is_glob(word: &str) -> bool {
    word.contains(['*', '?', '[', '{'])
}

/// Whether no CustomResourceDefinition can be in this group.
fn has_no_custom_kinds(group: &str, kinds: &[KnownKind]) -> bool {
    let is_built_in = || kinds.iter().any(|known| known.is_built_in && known.identity.group == group);
    !is_glob(group) && (!group.contains('.') || group.contains('/') || is_built_in())
}

/// `apps/v1` without its version, `v1` as the core group, and any other as it is.
fn without_version(group: &str) -> &str {
    match group.rsplit_once('/') {
        Some((start, version)) if is_version(version) || version == "*" => start,
        _ if is_version(group) => "",
        _ => group,
    }
}

/// A known kind, under a group that cannot have it.
fn wrong_group(entry: &Entry, kinds: &[KnownKind]) -> Option<NearMiss> {
    let own = &entry.selector;
    let written = without_version(&own.group);
    let is_meant = |known: &&KnownKind| {
        let group = &known.identity.group;
        let is_misspelt =
            strsim::osa_distance(&written.to_ascii_lowercase(), group) <= 1 || written == format!("{group}.k8s.io");
        known.identity.kind == own.kind && (is_misspelt || has_no_custom_kinds(written, kinds))
    };
    let known = &kinds.iter().find(is_meant)?.identity;
    let problem = group_problem(entry, known)
        .unwrap_or_else(|| format!("Its group is {}, not {}.", code(&known.group), code(&own.group)));
    let problem = format!("This selects no {}. {problem}", known.kind);
    Some(miss("group", problem, Some(Selector { group: known.group.clone(), ..own.clone() })))
}

/// A misspelling of a known kind.
fn wrong_kind(entry: &Entry, kinds: &[KnownKind]) -> Option<NearMiss> {
    let own = &entry.selector;
    if entry.is_for_many_kinds() {
        return None;
    }
    let is_closed = has_no_custom_kinds(without_version(&own.group), kinds);
    let in_group = kinds.iter().filter(|known| entry.selects_group(&known.identity.group));
    let elsewhere = kinds.iter().filter(|known| is_closed && known.is_built_in);
    let (known, problem) = in_group.chain(elsewhere).find_map(|known| {
        let kind = &known.identity.kind;
        // Another group, or another definition in this one, can have a kind that is one letter off.
        let is_surely_meant =
            is_closed || own.kind.to_ascii_lowercase().trim_end_matches('s') == kind.to_ascii_lowercase();
        if is_surely_meant { Some((&known.identity, kind_problem(&own.kind, kind)?)) } else { None }
    })?;
    let meant = if own.kind.eq_ignore_ascii_case("all") {
        Selector {
            group: if own.group.is_empty() { "*".into() } else { own.group.clone() },
            kind: "*".into(),
            ..own.clone()
        }
    } else {
        let group = if entry.selects_group(&known.group) { &own.group } else { &known.group };
        Selector { group: group.clone(), kind: known.kind.clone(), ..own.clone() }
    };
    Some(miss("kind", format!("This selects nothing. {problem}"), Some(meant)))
}

/// A group in which an unknown kind cannot be.
fn no_such_group(entry: &Entry, kinds: &[KnownKind]) -> Option<NearMiss> {
    let own = &entry.selector;
    let group = without_version(&own.group);
    let is_known = kinds.iter().any(|known| known.identity.group == group);
    if group != own.group && (!group.is_empty() || entry.is_for_many_kinds()) {
        let problem = format!("This selects nothing. A group has no version in it: write {}.", code(group));
        return Some(miss("group", problem, Some(Selector { group: group.into(), ..own.clone() })));
    }
    let problem = if group.is_empty() && !entry.is_for_many_kinds() && !OTHER_CORE_KINDS.contains(&own.kind.as_str()) {
        format!(
            "With no group, a rule is for the core group only, and that has no {}. Add the group, which stands before the `/` in the resource's `apiVersion`.",
            code(&own.kind)
        )
    } else if !is_known && has_no_custom_kinds(group, kinds) {
        format!("Kubernetes has no group {}, and a custom group has a dot in its name and no slash.", code(group))
    } else {
        return None;
    };
    Some(miss("group", format!("This selects nothing. {problem}"), None))
}

fn glob_in_name(own: &Selector) -> Option<NearMiss> {
    let has_wildcard = |word: &str| word.contains(['*', '?']) && !word.contains("{{");
    let (field, written, meant) = if has_wildcard(&own.name) {
        ("name", &own.name, Selector { name: String::new(), ..own.clone() })
    } else if has_wildcard(&own.namespace) {
        ("namespace", &own.namespace, Selector { namespace: String::new(), ..own.clone() })
    } else {
        return None;
    };
    let problem = format!(
        "This selects nothing. Group and kind are globs, but a {field} is matched exactly. For any {field}, leave it out."
    );
    Some(miss(field, problem, (written == "*").then_some(meant)))
}
