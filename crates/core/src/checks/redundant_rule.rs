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

use driftlens_manifest::Path;
use driftlens_model::{RuleSource, RuleType, Severity};
use rustc_hash::FxHashMap;

use super::{Context, Draft, fixes::MOST_TRIES};
use crate::{
    analysis::Analysis,
    rules::{Rule, edit},
    words::code,
};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::RedundantRule;

/// How many of a jq rule's paths, and how many rules for one path, are tried as covering another rule.
const MOST_CANDIDATES: usize = 64;

/// Pointers at which a rule erases: its own text, or the first paths that it found.
fn pointers(analysis: &Analysis, rule: &Rule) -> Vec<String> {
    match rule.rule_type {
        RuleType::JsonPointer => vec![rule.text.to_string()],
        _ => analysis
            .effects(rule)
            .flat_map(|(_, effect)| &effect.alone.removed)
            .take(MOST_CANDIDATES)
            .map(Path::to_string)
            .collect(),
    }
}

/// Of two rules that erase the same, the one to keep.
fn precedence(rule: &Rule) -> impl Ord {
    (std::cmp::Reverse(rule.entry.source), rule.id)
}

fn covers(analysis: &Analysis, wide: &Rule, narrow: &Rule) -> bool {
    let is_everywhere = wide.entry.covers(&narrow.entry)
        && (wide.entry.source != RuleSource::Application || narrow.entry.source == RuleSource::Application);
    if wide.id == narrow.id || !is_everywhere {
        return false;
    }
    let mut is_wider =
        wide.text != narrow.text && wide.rule_type == narrow.rule_type && narrow.text.starts_with(&*wide.text);
    for (copy, effect) in analysis.effects(narrow) {
        let Some(other) = copy.effects.get(&wide.id) else { return false };
        // An index can mean another item once an earlier rule has removed one.
        if !effect.erases.iter().chain(&effect.alone.removed).all(|path| path.is_within(&other.alone.removed))
            || other.erases != other.alone.removed
        {
            return false;
        }
        is_wider |= other.alone.removed != effect.alone.removed;
    }
    is_wider || !narrow.entry.covers(&wide.entry) || precedence(wide) < precedence(narrow)
}

pub(super) fn check(context: &mut Context<'_>) {
    let analysis = context.analysis;
    let active =
        || analysis.settings.rules.iter().filter(|rule| rule.is_for_diff() && analysis.effects(rule).next().is_some());
    let mut by_pointer = FxHashMap::<_, Vec<_>>::default();
    for rule in active() {
        pointers(analysis, rule).into_iter().for_each(|pointer| by_pointer.entry(pointer).or_default().push(rule));
    }
    // Writing a removal walks the whole list, so none is written that would never be tried.
    let mut removals = 0..MOST_TRIES;
    for rule in active().filter(|rule| !rule.is_built_in()) {
        let Some(own) = pointers(analysis, rule).into_iter().next().filter(|own| own.starts_with('/')) else {
            continue;
        };
        let above = own.match_indices('/').skip(1).map(|(at, _)| &own[..at]).chain([own.as_str()]);
        let mut candidates = above.filter_map(|pointer| by_pointer.get(pointer)).flatten().take(MOST_CANDIDATES);
        let Some(wide) = candidates.find(|wide| covers(analysis, wide, rule)) else { continue };
        let is_narrowing = wide.entry.source == RuleSource::ArgocdCm
            && rule.entry.source == RuleSource::Application
            && wide.text != rule.text;
        let draft = if is_narrowing {
            let message = format!(
                "Rule {} in argocd-cm, {}, already erases this. An Application's rules add to the global ones and cannot narrow them.",
                wide.id,
                code(&wide.text)
            );
            Draft::at_rule(CODE, Severity::Warning, rule, message)
        } else {
            let other =
                if wide.is_built_in() { "Argo CD's built-in rule".into() } else { format!("Rule {},", wide.id) };
            let message = format!(
                "{other} {}{} already erases this, so it adds nothing for {}.",
                code(&wide.text),
                if wide.is_built_in() { "" } else { "," },
                code(&rule.entry.selector.kind)
            );
            // Two expressions that agree on these resources may differ on others.
            let is_certain = wide.rule_type == RuleType::JsonPointer && rule.rule_type == RuleType::JsonPointer
                || wide.text == rule.text;
            let is_same = wide.is_built_in() || wide.text == rule.text;
            Draft::at_rule(CODE, Severity::Note, rule, message).fix(
                "Remove the rule",
                (is_certain && is_same && removals.next().is_some())
                    .then(|| edit::remove(rule, &analysis.settings))
                    .flatten(),
            )
        };
        context.findings.push(draft.about([*wide]));
    }
}
