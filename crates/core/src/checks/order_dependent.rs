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
use driftlens_model::{Purpose, RuleSource, RuleType, Severity};

use super::{Context, Draft};
use crate::{erase::erase, rules::Rule, subject::Copy, words::code};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::OrderDependent;

const MOST_KEYS: usize = 8;

/// Whether what `first` removes could change what `second` finds. It spares running most pairs in both orders.
fn may_influence(copy: &Copy, first: &[&Rule], second: &[&Rule]) -> bool {
    let removed = first
        .iter()
        .filter_map(|rule| copy.effects.get(&rule.id))
        .flat_map(|effect| effect.alone.removed.iter().chain(&effect.erases));
    removed.filter_map(|path| path.last()).any(|last| match last {
        Step::Index(_) => true,
        Step::Key(key) => second.iter().any(|rule| {
            rule.rule_type == RuleType::JqPathExpression && (rule.text.contains(&**key) || rule.text.contains("length"))
        }),
    })
}

pub(super) fn check(context: &mut Context<'_>) {
    let mut reported = Vec::new();
    for (subject, copy) in context.analysis.searched() {
        let rules = context.analysis.settings.rules_for(Purpose::IgnoreDifferences, &subject.identity);
        let (own, global): (Vec<_>, Vec<_>) = rules.partition(|rule| rule.entry.source == RuleSource::Application);
        let keys: Vec<_> = global.chunk_by(|left, right| left.entry.key == right.entry.key).take(MOST_KEYS).collect();
        for (first, second) in
            (0..keys.len()).flat_map(|first| (first + 1..keys.len()).map(move |second| (first, second)))
        {
            let pair = (keys[first][0].id, keys[second][0].id);
            if reported.contains(&pair)
                || !(may_influence(copy, keys[first], keys[second]) || may_influence(copy, keys[second], keys[first]))
            {
                continue;
            }
            let mut run = |order: [usize; 2]| {
                erase(
                    &copy.manifest.value,
                    own.iter().chain(order.iter().flat_map(|key| keys[*key])).copied(),
                    context.runner,
                )
            };
            let (sorted, swapped) = (run([first, second]), run([second, first]));
            let only_in = |one: &[Path], other: &[Path]| one.iter().find(|path| !path.is_within(other)).cloned();
            let Some(example) =
                only_in(&sorted.removed, &swapped.removed).or_else(|| only_in(&swapped.removed, &sorted.removed))
            else {
                continue;
            };
            let name = |key: usize| code(keys[key][0].entry.key.replace("*/*", "all").replace('/', "_"));
            let message = format!(
                "Argo CD runs the keys {} and {} in random order, and in {} the order decides whether {} is erased. Select list items by name, or put the rules under one key.",
                name(first),
                name(second),
                subject.identity,
                code(example)
            );
            let involved = keys[second].iter().chain(keys[first]).filter(|rule| !rule.is_built_in()).copied();
            context.findings.push(
                Draft::new(CODE, Severity::Warning, involved.clone().find_map(Rule::place), message).about(involved),
            );
            reported.push(pair);
        }
    }
}
