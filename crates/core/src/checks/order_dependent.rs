//! Two keys of argocd-cm erase different things, depending on which runs first.
//!
//! Argo CD runs them in random order, anew for each comparison, so the app can flip between Synced and OutOfSync.
//! Driftlens shows the result for the keys in sorted order. Rules under one key always run in the order written.
//!
//! ```yaml
//! rules: |
//!   resource.customizations.ignoreDifferences.all: |
//!     jsonPointers: [/spec/template/spec/containers/0]
//!   resource.customizations.ignoreDifferences.apps_Deployment: |
//!     jsonPointers: [/spec/template/spec/containers/1]
//! ```

use driftlens_manifest::{Path, Step};
use driftlens_model::{Purpose, RuleSource, RuleType};
use rustc_hash::FxHashSet;

use super::{Context, Scope};
use crate::{
    erase::{ActiveRule, ErasedSide, Runner, erase},
    finding::{FindingBuilder, Findings, warning},
    read::settings::Rule,
    support::{identity::Identity, words::code},
};

pub(super) const SCOPE: Scope = Scope::Erasing;

/// Each pair of keys that may meet is run in both orders, for up to so many keys that change one resource.
const MOST_KEYS: usize = 64;

/// Whether what `first` removes could change what `second` finds. It spares running most pairs.
fn may_influence(side: ErasedSide<'_>, first: &[&Rule], second: &[&Rule]) -> bool {
    let effects = first.iter().filter_map(|rule| side.erasure.effects.get(&rule.id));
    let removed = effects.flat_map(|effect| effect.alone.removed.iter().chain(&effect.erases));
    let expressions = Vec::from_iter(second.iter().filter(|rule| rule.rule_type == RuleType::JqPathExpression));
    removed.filter_map(|path| path.last()).any(|last| match last {
        Step::Index(_) => true,
        Step::Key(key) => expressions.iter().any(|rule| rule.text.contains(&**key) || rule.text.contains("length")),
    })
}

/// A node that is erased in one order of two keys and not in the other. The Application's `own` rules run before both.
fn example(side: ErasedSide<'_>, own: &[&Rule], first: &[&Rule], second: &[&Rule], runner: &Runner) -> Option<Path> {
    if !may_influence(side, first, second) && !may_influence(side, second, first) {
        return None;
    }
    let [sorted, swapped] = [[own, first, second], [own, second, first]].map(|order| {
        let rules = Vec::from_iter(order.concat().into_iter().map(ActiveRule::new));
        erase(&side.manifest.value, &rules, runner).removed
    });
    let only_in = |one: &[Path], other: &[Path]| one.iter().find(|path| !path.is_within(other)).cloned();
    only_in(&sorted, &swapped).or_else(|| only_in(&swapped, &sorted))
}

fn describe(resource: &Identity, first: &[&Rule], second: &[&Rule], example: &Path) -> FindingBuilder {
    let name = |key: &[&Rule]| code(key[0].entry.key.replace("*/*", "all").replace('/', "_"));
    let message = format!(
        "Argo CD runs the keys {} and {} in random order, and in {resource} the order decides whether {} is erased. Select list items by name, or put the rules under one key.",
        name(first),
        name(second),
        code(example)
    );
    let involved = || second.iter().chain(first).filter(|rule| !rule.is_built_in());
    warning(involved().find_map(|rule| rule.place), message).about(involved().map(|rule| rule.id))
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let mut reported = FxHashSet::default();
    for side in context.erased.searched() {
        let resource = &side.resource.identity;
        let rules = context.app.settings.rules_for(Purpose::IgnoreDifferences, resource);
        let (own, global): (Vec<_>, Vec<_>) = rules.partition(|rule| rule.entry.source == RuleSource::Application);
        let keys = Vec::from_iter(global.chunk_by(|left, right| left.entry.key == right.entry.key));
        if keys.len() > MOST_KEYS {
            let message = format!(
                "More than {MOST_KEYS} keys of argocd-cm select {resource}, which is too many to try in each order."
            );
            findings.push(warning(side.resource.place(), message).failing_check());
            continue;
        }
        for (at, first) in keys.iter().enumerate() {
            for second in &keys[at + 1..] {
                let pair = (first[0].id, second[0].id);
                if !reported.contains(&pair)
                    && let Some(example) = example(side, &own, first, second, context.runner)
                {
                    findings.push(describe(resource, first, second, &example));
                    reported.insert(pair);
                }
            }
        }
    }
}
