//! Another rule already erases all that this one does.
//!
//! Rules only add up. An Application's rule cannot narrow a global one, and where it seems to try, this is a warning.
//! Argo CD ignores `/status` of every resource by itself, unless `resource.compareoptions` says otherwise.
//!
//! ```yaml
//! rules: |
//!   jsonPointers:
//!   - /status
//! ```

use std::cell::OnceCell;

use driftlens_manifest::Path;
use driftlens_model::{Purpose, RuleSource, RuleType};
use rustc_hash::FxHashMap;

use super::{Context, MOST_OF_A_CODE, Scope};
use crate::{
    erase::{ErasedApp, rule_path::Part},
    finding::{FindingBuilder, Findings, note, warning},
    read::settings::{Rule, edit},
    support::words::code,
};

pub(super) const SCOPE: Scope = Scope::Erasing;

/// How many of a jq rule's paths, and how many rules for one path, are tried as covering another rule.
const MOST_CANDIDATES: usize = 64;

/// Pointers at which a rule erases: its own text, or the first paths that it found.
fn pointers(erased: &ErasedApp, rule: &Rule) -> Vec<String> {
    if rule.rule_type == RuleType::JsonPointer {
        return vec![rule.text.to_string()];
    }
    erased
        .effects(rule)
        .flat_map(|(_, effect)| &effect.alone.removed)
        .take(MOST_CANDIDATES)
        .map(Path::to_string)
        .collect()
}

/// Of two rules that erase the same, the one to keep.
fn precedence(rule: &Rule) -> impl Ord {
    (std::cmp::Reverse(rule.entry.source), rule.id)
}

/// Whether another rule runs on every resource that `narrow` runs on.
fn runs_wherever(wide: &Rule, narrow: &Rule) -> bool {
    wide.id != narrow.id
        && wide.entry.covers(&narrow.entry)
        && (wide.entry.source != RuleSource::Application || narrow.entry.source == RuleSource::Application)
}

type RulesByPointer<'a> = FxHashMap<String, Vec<&'a Rule>>;

fn at_or_above<'a>(pointer: &str, rules: &RulesByPointer<'a>) -> impl Iterator<Item = &'a Rule> {
    let above = pointer.match_indices('/').skip(1).map(|(at, _)| &pointer[..at]).chain([pointer]);
    above.filter_map(|pointer| rules.get(pointer)).flatten().copied().take(MOST_CANDIDATES)
}

/// The keys of a rule's first path as a pointer, or a manager's name.
fn keys(context: &Context<'_>, rule: &Rule) -> String {
    match context.paths(rule).branches.first() {
        Some(parts) => parts.iter().filter_map(Part::key).map(|key| format!("/{key}")).collect(),
        None => rule.text.to_string(),
    }
}

fn index_by_keys<'a>(context: &Context<'a>) -> RulesByPointer<'a> {
    let mut rules = RulesByPointer::default();
    for rule in context.app.settings.in_order(Purpose::IgnoreDifferences) {
        rules.entry(keys(context, rule)).or_default().push(rule);
    }
    rules
}

/// For a rule that no manifest shows at work. Removing a position twice removes two items, so that is no repeat.
fn covers_as_written(context: &Context<'_>, wide: &Rule, narrow: &Rule) -> bool {
    let includes = |wide: &Rule, narrow: &Rule| {
        let paths = context.paths(wide);
        let ends_at_position = paths.branches.iter().any(|parts| matches!(parts.last(), Some(Part::Index(_))));
        let is_same = wide.rule_type == narrow.rule_type && wide.text == narrow.text && !ends_at_position;
        // A bare `[]` fails where its list is missing, and then erases nothing.
        let may_fail = wide.text.replace("[]?", "").matches("[]").count() > 1;
        is_same || (!may_fail && paths.covers(context.paths(narrow)))
    };
    let is_mutual = || includes(narrow, wide) && narrow.entry.covers(&wide.entry);
    runs_wherever(wide, narrow)
        && context.pointer_mistake(wide).is_none()
        && includes(wide, narrow)
        && (!is_mutual() || precedence(wide) < precedence(narrow))
}

fn covers(erased: &ErasedApp, wide: &Rule, narrow: &Rule) -> bool {
    if !runs_wherever(wide, narrow) {
        return false;
    }
    let mut is_wider =
        wide.text != narrow.text && wide.rule_type == narrow.rule_type && narrow.text.starts_with(&*wide.text);
    for (side, effect) in erased.effects(narrow) {
        let Some(other) = side.erasure.effects.get(&wide.id) else { return false };
        let is_inside =
            effect.erases.iter().chain(&effect.alone.removed).all(|path| path.is_within(&other.alone.removed));
        // An index can mean another item once an earlier rule has removed one.
        if !is_inside || other.erases != other.alone.removed {
            return false;
        }
        is_wider |= other.alone.removed != effect.alone.removed;
    }
    is_wider || !narrow.entry.covers(&wide.entry) || precedence(wide) < precedence(narrow)
}

fn describe(wide: &Rule, narrow: &Rule) -> FindingBuilder {
    let text = code(&wide.text);
    let seems_to_narrow = wide.entry.source == RuleSource::ArgocdCm
        && narrow.entry.source == RuleSource::Application
        && wide.text != narrow.text;
    if seems_to_narrow {
        let message = format!(
            "Rule {} in argocd-cm, {text}, already erases this. An Application's rules add to the global ones and cannot narrow them.",
            wide.id
        );
        return warning(narrow.place, message);
    }
    let other = if wide.is_built_in() {
        format!("Argo CD's built-in rule {text}")
    } else {
        format!("Rule {}, {text},", wide.id)
    };
    note(
        narrow.place,
        format!("{other} already erases this, so it adds nothing for {}.", code(&narrow.entry.selector.kind)),
    )
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let erased = context.erased;
    let settings = &context.app.settings;
    let active = || settings.rules.iter().filter(|rule| rule.is_for_diff() && erased.effects(rule).next().is_some());
    let mut by_pointer = RulesByPointer::default();
    for rule in active() {
        for pointer in pointers(erased, rule) {
            by_pointer.entry(pointer).or_default().push(rule);
        }
    }
    let in_manifests = |rule: &Rule| {
        let own = pointers(erased, rule).into_iter().next().filter(|own| own.starts_with('/'))?;
        at_or_above(&own, &by_pointer).find(|wide| covers(erased, wide, rule))
    };
    let by_keys = OnceCell::new();
    let as_written = |rule: &Rule| {
        let by_keys = by_keys.get_or_init(|| index_by_keys(context));
        at_or_above(&keys(context, rule), by_keys).find(|wide| covers_as_written(context, wide, rule))
    };
    for rule in context.rules().filter(|rule| rule.is_for_diff()) {
        let is_seen = erased.selects_something(rule) && !pointers(erased, rule).is_empty();
        let Some(wide) = (if is_seen { in_manifests(rule) } else { as_written(rule) }) else { continue };
        // Two expressions that agree on these resources may differ on others.
        let is_surely_idle = wide.text == rule.text || (wide.is_built_in() && rule.rule_type == RuleType::JsonPointer);
        let removal =
            if is_surely_idle && findings.len() < MOST_OF_A_CODE { edit::remove(rule, settings) } else { None };
        findings.push(describe(wide, rule).about([rule.id, wide.id]).fix("Remove the rule", removal));
    }
}
