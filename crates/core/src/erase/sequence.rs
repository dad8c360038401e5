//! Applies rules to a document, one after the other as Argo CD does, and keeps track of the original nodes.
//!
//! A rule costs as much as the nodes that it visits. Rules that name one node each are resolved first and removed
//! together, so that a thousand of them on one map copy it once.

use std::rc::Rc;

use driftlens_jq::{Effect, path_expression};
use driftlens_manifest::{Path, Step, Text, Value};
use driftlens_model::{Purpose, RuleId, RuleType};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Run, Runner, pointer};
use crate::read::settings::Rule;

/// A rule without its place and its selector: all that a resource's result depends on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ActiveRule {
    pub(crate) id: RuleId,
    pub(crate) rule_type: RuleType,
    pub(crate) text: Text,
    pub(crate) purpose: Purpose,
    pub(crate) is_built_in: bool,
}

impl ActiveRule {
    pub(crate) fn new(rule: &Rule) -> Self {
        Self {
            id: rule.id,
            rule_type: rule.rule_type,
            text: rule.text.clone(),
            purpose: rule.entry.purpose,
            is_built_in: rule.is_built_in(),
        }
    }

    pub(crate) fn is_manager(&self) -> bool {
        self.rule_type == RuleType::ManagedFieldsManager
    }
}

/// What a sequence of rules did to a document.
#[derive(Debug, Default)]
pub(crate) struct Erasure {
    /// What is left.
    pub(crate) value: Value,
    /// Each rule's turn, in order.
    pub(crate) turns: Vec<Turn>,
    /// The outermost removed nodes of the original.
    pub(crate) removed: Vec<Path>,
}

/// What one rule did to what the rules before it had left.
#[derive(Debug)]
pub(crate) struct Turn {
    pub(crate) rule: RuleId,
    /// Its paths lead into the original.
    pub(crate) run: Rc<Run>,
}

/// For each list of a document that has lost items, their original indices in order.
#[derive(Default)]
struct Gaps(FxHashMap<Path, Vec<usize>>);

/// Each removal shifts the indices for the next rule: `/0`, then `/1`, erases items 0 and 2.
fn original_index(index: usize, gaps: &[usize]) -> usize {
    // Gap number `n` has `gaps[n] - n` items before it. This counts the gaps that have at most `index`.
    let mut low = 0;
    let mut high = gaps.len();
    while low < high {
        let middle = low.midpoint(high);
        if gaps[middle] <= index + middle { low = middle + 1 } else { high = middle }
    }
    index + low
}

impl Gaps {
    fn of(&self, list: &Path) -> &[usize] {
        self.0.get(list).map_or(&[], Vec::as_slice)
    }

    fn original(&self, path: &Path) -> Path {
        let mut original = Path::default();
        for step in path.iter() {
            original.0.push(match step {
                Step::Index(index) => Step::Index(original_index(*index, self.of(&original))),
                key => key.clone(),
            });
        }
        original
    }

    fn add(&mut self, removed: &Path) {
        if let Some((Step::Index(index), list)) = removed.split_last() {
            let gaps = self.0.entry(list.into()).or_default();
            gaps.insert(gaps.partition_point(|gap| gap < index), *index);
        }
    }
}

/// A document, and nodes that count as removed from it although it still has them.
struct Remainder {
    value: Value,
    /// What `value` has lost since the original.
    earlier_gaps: Gaps,
    pending: FxHashSet<Path>,
    pending_gaps: Gaps,
}

impl Remainder {
    /// The node of `value` that a pointer would remove if the pending ones were gone.
    fn resolve(&self, text: &str) -> Option<Path> {
        let mut path = Path::default();
        let mut value = &self.value;
        for segment in pointer::segments(text) {
            let step = match value.as_list() {
                Some(items) => {
                    let gaps = self.pending_gaps.of(&path);
                    Step::Index(original_index(pointer::index(&segment, items.len() - gaps.len())?, gaps))
                }
                None => Step::from(segment.as_str()),
            };
            value = value.step(&step)?;
            path.0.push(step);
            if self.pending.contains(&path) {
                return None;
            }
        }
        Some(path).filter(|path| !path.is_empty())
    }

    /// The pointer that does the same as a jq expression, if that only names keys, as `.spec.replicas` does.
    fn as_pointer(&self, expression: &str, runner: &Runner) -> Option<String> {
        if expression.contains(['|', '(', ',', '?'])
            || expression.contains("[]")
            || self.pending.contains(&Path::default())
        {
            return None;
        }
        let Effect::Remove(removed) = runner.compile(expression).ok()?.shortcut(&self.value)? else { return None };
        let [path] = &removed[..] else { return None };
        let is_keys = !path.is_empty() && path.iter().all(|step| step.key().is_some());
        (is_keys && path_expression(path) == expression).then(|| path.to_string())
    }

    fn run(&mut self, rule: &ActiveRule, runner: &Runner) -> Run {
        if rule.rule_type == RuleType::JsonPointer {
            return self.run_pointer(&rule.text);
        }
        if let Some(pointer) = self.as_pointer(&rule.text, runner) {
            return self.run_pointer(&pointer);
        }
        self.remove_pending();
        let run = runner.run(rule.rule_type, &rule.text, &self.value);
        let [removed, rewritten] = [&run.removed, &run.rewritten]
            .map(|paths| Vec::from_iter(paths.iter().map(|path| self.earlier_gaps.original(path))));
        removed.iter().for_each(|path| self.earlier_gaps.add(path));
        self.value = run.output(&self.value);
        Run { removed, rewritten, replacement: None, failure: run.failure.clone() }
    }

    fn run_pointer(&mut self, text: &str) -> Run {
        let Some(path) = self.resolve(text) else { return Run::default() };
        let original = self.earlier_gaps.original(&path);
        self.pending_gaps.add(&path);
        self.pending.insert(path);
        Run::removing(vec![original])
    }

    fn remove_pending(&mut self) {
        let removed = Path::outermost(self.pending.drain().collect());
        let originals = Vec::from_iter(removed.iter().map(|path| self.earlier_gaps.original(path)));
        originals.iter().for_each(|path| self.earlier_gaps.add(path));
        self.pending_gaps = Gaps::default();
        self.value = self.value.without_paths(&removed);
    }
}

/// Runs the pointers and expressions among the rules, in the order given. One that fails changes nothing.
pub(crate) fn erase<'a>(document: &Value, rules: impl IntoIterator<Item = &'a ActiveRule>, runner: &Runner) -> Erasure {
    let mut remainder = Remainder {
        value: document.clone(),
        earlier_gaps: Gaps::default(),
        pending: FxHashSet::default(),
        pending_gaps: Gaps::default(),
    };
    let mut turns = Vec::new();
    for rule in rules.into_iter().filter(|rule| !rule.is_manager()) {
        turns.push(Turn { rule: rule.id, run: Rc::new(remainder.run(rule, runner)) });
    }
    remainder.remove_pending();
    let removed = Path::outermost(turns.iter().flat_map(|turn| turn.run.removed.iter().cloned()).collect());
    Erasure { value: remainder.value, turns, removed }
}

#[cfg(test)]
mod tests {
    use driftlens_manifest::parse_value;
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[rustfmt::skip]
    const RULES: [&str; 14] = [
        "/a/0", "/a/1", "/a/-1", "/a/1/k", "/a/0/l/0", "/a/2/l/-1", "/m", "/m/x", "/a", ".m.y", ".m", ".a[1]", ".a[]?.l[0]?", ".a[] | select(.k == 2)",
    ];

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn removing_together_equals_removing_one_by_one(texts in prop::collection::vec(prop::sample::select(&RULES[..]), 0..8)) {
            let document = parse_value("{a: [{k: 1, l: [a, b]}, {k: 2, l: [c, d]}, {k: 3, l: [e, f]}, {k: 4}], m: {x: 1, y: 2}}").unwrap();
            let rule = |text: &&str| {
                let rule_type = if text.starts_with('/') { RuleType::JsonPointer } else { RuleType::JqPathExpression };
                ActiveRule { id: RuleId(1), rule_type, text: (*text).into(), purpose: Purpose::IgnoreDifferences, is_built_in: false }
            };
            let rules = Vec::from_iter(texts.iter().map(rule));
            let runner = Runner::default();
            let one_by_one = rules.iter().fold(document.clone(), |left, rule| runner.run(rule.rule_type, &rule.text, &left).output(&left));
            let together = erase(&document, &rules, &runner);
            prop_assert_eq!(&together.value, &one_by_one);
            prop_assert_eq!(document.without_paths(&together.removed), one_by_one);
        }
    }
}
