//! Applies rules to a document, one after the other as Argo CD does, and keeps track of the original nodes.
//!
//! A rule costs as much as the nodes that it visits, plus a copy of the collections above what it removes.

pub(crate) mod pointer;
mod replacement;
mod runner;

use std::rc::Rc;

use driftlens_manifest::{Path, Step, Value};
use driftlens_model::RuleId;
use rustc_hash::FxHashMap;

pub(crate) use self::runner::{Run, Runner, Spending};
use crate::rules::Rule;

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
    pub(crate) run: Rc<Run>,
    /// What it removed, as paths into the original.
    pub(crate) removed: Vec<Path>,
    /// What it changed without removing it, as paths into the original.
    pub(crate) rewritten: Vec<Path>,
}

/// For each list of the original that has lost items, their original indices in order.
#[derive(Default)]
struct Gaps(FxHashMap<Path, Vec<usize>>);

/// How many gaps lie before the item that is now at `index`. Gap number `n` has `gaps[n] - n` items before it.
fn gaps_before(index: usize, gaps: &[usize]) -> usize {
    let (mut low, mut high) = (0, gaps.len());
    while low < high {
        let middle = low.midpoint(high);
        if gaps[middle] <= index + middle { low = middle + 1 } else { high = middle }
    }
    low
}

impl Gaps {
    /// Each removal shifts the indices for the next rule: `/0`, then `/1`, erases items 0 and 2.
    fn original(&self, path: &Path) -> Path {
        if self.0.is_empty() {
            return path.clone();
        }
        let mut original = Path::default();
        for step in path.iter() {
            let step = match (step, self.0.get(&original)) {
                (Step::Index(index), Some(gaps)) => Step::Index(index + gaps_before(*index, gaps)),
                _ => step.clone(),
            };
            original.0.push(step);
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

/// Runs the rules in the order given. A rule that fails leaves the document as it found it.
pub(crate) fn erase<'a>(document: &Value, rules: impl IntoIterator<Item = &'a Rule>, runner: &mut Runner) -> Erasure {
    let (mut erasure, mut gaps) = (Erasure { value: document.clone(), ..Erasure::default() }, Gaps::default());
    for rule in rules {
        let run = runner.run(rule.rule_type, &rule.text, &erasure.value);
        let [removed, rewritten] =
            [&run.removed, &run.rewritten].map(|paths| Vec::from_iter(paths.iter().map(|path| gaps.original(path))));
        removed.iter().for_each(|path| gaps.add(path));
        erasure.value = run.output().clone();
        erasure.turns.push(Turn { rule: rule.id, run, removed, rewritten });
    }
    erasure.removed = Path::outermost(erasure.turns.iter().flat_map(|turn| turn.removed.iter().cloned()).collect());
    erasure
}
