//! The truth table: which rule erases which string.

mod propose;
mod search;

use std::{ops::Range, rc::Rc};

use driftlens_manifest::{NodeId, Path};
use driftlens_model::{Cell, Column, Count, Row, RuleId, Table};
use litemap::LiteMap;

pub(crate) use self::search::Haystack;
use self::search::Hit;
use crate::{
    analysis::Analysis,
    erase::Run,
    jq::Failure,
    rules::Rule,
    subject::{Copy, Effect},
};

/// How many places of a string a report lists.
const LISTED_PLACES: usize = 200;

/// How many strings a table can have.
pub(crate) const MAX_COLUMNS: usize = 500;

/// A row while its counts are added up over the resources.
#[derive(Clone)]
struct Tally {
    counts: Vec<Count>,
    /// For each column, whether a place that is not counted as erased may be erased all the same.
    in_doubt: Vec<bool>,
    because: Option<String>,
}

impl Tally {
    /// Adds one resource, given the hits of each column in it.
    fn add(&mut self, copy: &Copy, hits: &[Rc<[Hit]>], removed: &[Path], rewritten: &[Path], doubt: Option<String>) {
        let subtrees = |paths: &[Path]| -> Vec<Range<NodeId>> {
            paths.iter().flat_map(|path| copy.manifest.nodes_at(path)).map(|node| node.subtree()).collect()
        };
        let inside = |hits: &[Hit], subtrees: &[Range<NodeId>]| -> usize {
            let before = |id: NodeId| hits.partition_point(|hit| hit.node < id);
            subtrees.iter().map(|subtree| before(subtree.end) - before(subtree.start)).sum()
        };
        let (removed, rewritten) = (subtrees(removed), subtrees(rewritten));
        for (column, hits) in hits.iter().enumerate().filter(|(_, hits)| !hits.is_empty()) {
            let erased = inside(hits, &removed);
            self.counts[column].erased += erased as u32;
            let is_rewritten = inside(hits, &rewritten) > 0;
            if erased < hits.len() && (doubt.is_some() || is_rewritten) {
                self.in_doubt[column] = true;
                self.because.get_or_insert_with(|| {
                    doubt.clone().unwrap_or_else(|| "A rule rewrites the value that has the string.".into())
                });
            }
        }
    }

    /// `missing` says why places may be missing from the counts.
    fn cells(self, missing: Option<&str>) -> (Vec<Cell>, Vec<Count>, Option<String>) {
        let cell = |(count, in_doubt): (&Count, &bool)| match (count.erased, count.total) {
            (_, 0) if missing.is_none() => Cell::Absent,
            (_, 0) => Cell::Unknown,
            _ if *in_doubt => Cell::Unknown,
            (0, _) => Cell::Kept,
            (erased, total) if erased == total => Cell::Erased,
            _ => Cell::Partly,
        };
        let cells: Vec<_> = self.counts.iter().zip(&self.in_doubt).map(cell).collect();
        let because = self.because.or(missing.map(str::to_owned)).filter(|_| cells.contains(&Cell::Unknown));
        (cells, self.counts, because)
    }
}

/// Why it is not known what a rule erases.
fn doubt(rule: &Rule, effect: &Effect, run: &Run) -> Option<String> {
    match &run.failure {
        _ if effect.needs_both_sides => Some(format!(
            "Rule {} names a field manager, which needs desired, and live with its managedFields.",
            rule.id
        )),
        Some(Failure::Invalid(_)) => Some(format!("Rule {} does not compile.", rule.id)),
        Some(Failure::Limit(why) | Failure::Unsupported(why)) => Some(format!("Rule {} was stopped: {why}.", rule.id)),
        Some(Failure::Error(_)) | None => None,
    }
}

fn columns(analysis: &Analysis) -> Vec<Column> {
    let column = |text: &str, probe, expect| Column { text: text.into(), probe, expect, places: Vec::new() };
    let given = analysis.scenario.strings.iter().enumerate().flat_map(|(at, probe)| {
        let lines = probe.text.lines().map(str::trim).filter(|line| !line.is_empty());
        lines.map(move |line| column(line, Some(at), probe.expect))
    });
    match Vec::from_iter(given.take(MAX_COLUMNS)) {
        _ if analysis.scenario.strings.is_empty() => {
            propose::strings(analysis).iter().map(|text| column(text, None, None)).collect()
        }
        given => given,
    }
}

pub(crate) fn build(analysis: &Analysis) -> Table {
    let (mut columns, settings) = (columns(analysis), &analysis.settings);
    let mut combined =
        Tally { counts: vec![Count::default(); columns.len()], in_doubt: vec![false; columns.len()], because: None };
    let mut rows = LiteMap::new_vec();
    for rule in settings.rules.iter().filter(|rule| rule.is_for_diff()) {
        rows.insert(rule.id, combined.clone());
    }
    for (_, copy) in analysis.searched() {
        let root = &copy.manifest.node;
        let hits: Vec<_> = columns.iter().map(|column| copy.manifest.haystack().find(&column.text)).collect();
        for ((column, count), hits) in columns.iter_mut().zip(&mut combined.counts).zip(&hits) {
            count.total += hits.len() as u32;
            let place = |hit: &Hit| {
                hit.span.clone().map_or_else(|| root.relative(hit.node).place(), |span| root.source().place(span))
            };
            column.places.extend(hits.iter().take(LISTED_PLACES - column.places.len()).map(place));
        }
        for (id, effect) in &copy.effects {
            if let Some(row) = rows.get_mut(id) {
                row.add(
                    copy,
                    &hits,
                    &effect.alone.removed,
                    &effect.alone.rewritten,
                    doubt(settings.rule(*id), effect, &effect.alone),
                );
            }
        }
        let turns = &copy.diff.turns;
        let in_turn = |(id, effect): (&RuleId, &Effect)| {
            doubt(settings.rule(*id), effect, &effect.in_turn).filter(|_| rows.contains_key(id))
        };
        let doubt = analysis.failure.clone().or_else(|| copy.effects.iter().find_map(in_turn));
        let rewritten: Vec<_> = turns.iter().flat_map(|turn| turn.rewritten.iter().cloned()).collect();
        combined.add(copy, &hits, &copy.diff.removed, &rewritten, doubt);
    }
    let manifests = analysis.input(analysis.searched_input()).manifests();
    let missing = match (manifests.is_incomplete, manifests.items.is_empty()) {
        (true, _) => Some("Some of the manifest cannot be read."),
        (false, true) => Some("There is no manifest to search."),
        (false, false) => None,
    };
    let row = |(rule, mut tally): (RuleId, Tally)| {
        tally.counts.iter_mut().zip(&combined.counts).for_each(|(own, all)| own.total = all.total);
        let (cells, counts, unknown_because) = tally.cells(missing);
        Row { rule, path: settings.rule(rule).text.to_string(), cells, counts, unknown_because }
    };
    let rows = rows.into_iter().map(row).collect();
    let (combined, combined_counts, unknown_because) = combined.cells(missing);
    Table { columns, rows, combined, combined_counts, unknown_because }
}
