//! The truth table: which rule erases which string.

mod propose;
mod search;

use std::{collections::BTreeMap, ops::Range, rc::Rc};

use driftlens_jq::Failure;
use driftlens_manifest::{NodeId, Path};
use driftlens_model::{Cell, Column, Count, Row, RuleId, Scenario, Table};

use self::search::Hit;
pub(crate) use self::search::SearchCache;
use super::{Effect, ErasedApp, ErasedSide, Run};
use crate::read::{Inputs, Manifest};

/// How many places of a string a report lists.
const LISTED_PLACES: usize = 200;

/// How many strings a table can have. More fail the check.
pub(crate) const MAX_COLUMNS: usize = 2_000;

/// A row while its counts are added up over the resources.
#[derive(Clone)]
struct Tally {
    counts: Vec<Count>,
    /// For each column, whether a place that is not counted as erased may be erased all the same.
    in_doubt: Vec<bool>,
    because: Option<String>,
}

/// One resource, with the hits of each column in it.
struct Searched<'a> {
    manifest: &'a Manifest,
    hits: Vec<Rc<[Hit]>>,
}

impl Searched<'_> {
    /// For each column, how many of its hits lie at or below these nodes.
    fn count_within(&self, paths: &[Path]) -> impl Iterator<Item = usize> {
        let subtrees =
            Vec::from_iter(paths.iter().flat_map(|path| self.manifest.nodes_at(path)).map(|node| node.subtree()));
        self.hits.iter().map(move |hits| {
            let before = |id: NodeId| hits.partition_point(|hit| hit.node < id);
            subtrees.iter().map(|subtree: &Range<NodeId>| before(subtree.end) - before(subtree.start)).sum()
        })
    }
}

impl Tally {
    /// `doubt` says why more than `removed` may be erased, anywhere.
    fn add(&mut self, searched: &Searched<'_>, removed: &[Path], doubt: Option<String>) {
        for (column, erased) in searched.count_within(removed).enumerate() {
            self.counts[column].erased += erased as u32;
            if erased < searched.hits[column].len()
                && let Some(doubt) = &doubt
            {
                self.doubt(column, doubt);
            }
        }
    }

    /// Doubts the columns that are found at or below those of `paths` that are not `removed`.
    fn doubt_within(&mut self, searched: &Searched<'_>, paths: &[Path], removed: &[Path], why: &str) {
        let left = Vec::from_iter(paths.iter().filter(|path| !path.is_within(removed)).cloned());
        for (column, _) in searched.count_within(&left).enumerate().filter(|(_, count)| *count > 0) {
            self.doubt(column, why);
        }
    }

    fn doubt(&mut self, column: usize, why: &str) {
        self.in_doubt[column] = true;
        self.because.get_or_insert_with(|| why.into());
    }

    /// `missing` says why places may be missing from the counts.
    fn finish(mut self, totals: &[u32], missing: Option<&str>) -> (Vec<Cell>, Vec<Count>, Option<String>) {
        for (count, total) in self.counts.iter_mut().zip(totals) {
            count.total = *total;
        }
        let cell = |(count, in_doubt): (&Count, &bool)| match (count.erased, count.total) {
            (_, 0) if missing.is_none() => Cell::Absent,
            (_, 0) => Cell::Unknown,
            (erased, total) if erased == total => Cell::Erased,
            _ if *in_doubt => Cell::Unknown,
            (0, _) => Cell::Kept,
            _ => Cell::Partly,
        };
        let cells = Vec::from_iter(self.counts.iter().zip(&self.in_doubt).map(cell));
        let because = if cells.contains(&Cell::Unknown) { self.because.or(missing.map(str::to_owned)) } else { None };
        (cells, self.counts, because)
    }
}

/// Why it is not known what a rule erases.
fn doubt(rule: RuleId, effect: &Effect, run: &Run) -> Option<String> {
    if effect.needs_both_sides {
        return Some(format!(
            "Rule {rule} names a field manager, which needs desired, and live with its managedFields."
        ));
    }
    match run.failure.as_ref()? {
        Failure::Invalid(_) => Some(format!("Rule {rule} does not compile.")),
        Failure::Error(_) => None,
        stop => Some(format!("Rule {rule} was stopped: {stop}.")),
    }
}

/// The columns that a scenario asks for: one for each line of each of its strings.
pub(crate) fn given_columns(scenario: &Scenario) -> impl Iterator<Item = Column> {
    scenario.strings.iter().enumerate().flat_map(|(at, probe)| {
        let lines = probe.text.lines().map(str::trim).filter(|line| !line.is_empty());
        lines.map(move |line| Column { text: line.into(), probe: Some(at), expect: probe.expect, places: Vec::new() })
    })
}

fn columns(erased: &ErasedApp) -> Vec<Column> {
    let scenario = &erased.app.inputs.scenario;
    if scenario.strings.is_empty() {
        let column = |text| Column { text, probe: None, expect: None, places: Vec::new() };
        return propose::strings(erased).into_iter().map(column).collect();
    }
    given_columns(scenario).take(MAX_COLUMNS).collect()
}

fn add_side(
    erased: &ErasedApp,
    side: ErasedSide<'_>,
    searched: &Searched<'_>,
    rows: &mut BTreeMap<RuleId, Tally>,
    combined: &mut Tally,
) {
    const REWRITTEN: &str = "A rule rewrites the value that has the string.";
    let erasure = side.erasure;
    let conflict = erased.app.settings.installation.conflict_for(&side.resource.identity);
    let mut overall_doubt = erased.failure.as_ref().or(conflict.as_ref()).map(ToString::to_string);
    for (id, effect) in &erasure.effects {
        let Some(row) = rows.get_mut(id) else { continue };
        row.add(searched, &effect.alone.removed, doubt(*id, effect, &effect.alone));
        row.doubt_within(searched, &effect.alone.rewritten, &[], REWRITTEN);
        overall_doubt = overall_doubt.or_else(|| doubt(*id, effect, &effect.in_turn));
    }
    combined.add(searched, &erasure.diff.removed, overall_doubt);
    for turn in &erasure.diff.turns {
        combined.doubt_within(searched, &turn.run.rewritten, &erasure.diff.removed, REWRITTEN);
    }
    for (id, paths) in &erasure.if_selected {
        let why = format!(
            "Rule {id} asks for a namespace, and neither the manifest nor the Application's destination has one."
        );
        combined.doubt_within(searched, paths, &erasure.diff.removed, &why);
        rows.entry(*id).and_modify(|row| row.doubt_within(searched, paths, &[], &why));
    }
}

/// Live is called the manifest while there is no other.
fn unreadable_input(inputs: &Inputs) -> &'static str {
    if !inputs.has_desired() {
        "Some of the manifest cannot be read."
    } else if inputs.has_live() {
        "Some of live cannot be read."
    } else {
        "Some of desired cannot be read."
    }
}

pub(crate) fn build(erased: &ErasedApp, search: &SearchCache) -> Table {
    let settings = &erased.app.settings;
    let mut columns = columns(erased);
    let mut totals = vec![0; columns.len()];
    let mut combined =
        Tally { counts: vec![Count::default(); columns.len()], in_doubt: vec![false; columns.len()], because: None };
    let mut rows = BTreeMap::from_iter(
        settings.rules.iter().filter(|rule| rule.is_for_diff()).map(|rule| (rule.id, combined.clone())),
    );
    for side in erased.searched() {
        let haystack = search.haystack(side.manifest);
        let hits = Vec::from_iter(columns.iter().map(|column| haystack.find(&column.text)));
        for ((column, total), hits) in columns.iter_mut().zip(&mut totals).zip(&hits) {
            *total += hits.len() as u32;
            let room = LISTED_PLACES - column.places.len();
            column.places.extend(hits.iter().take(room).map(|hit| haystack.place(hit)));
        }
        add_side(erased, side, &Searched { manifest: side.manifest, hits }, &mut rows, &mut combined);
    }
    let input = erased.searched_input();
    let missing = if input.is_incomplete() {
        Some(unreadable_input(&erased.app.inputs))
    } else {
        input.manifests.is_empty().then_some("There is no manifest to search.")
    };
    let row = |(rule, tally): (RuleId, Tally)| {
        let (cells, counts, unknown_because) = tally.finish(&totals, missing);
        Row { rule, path: settings.rule(rule).text.to_string(), cells, counts, unknown_because }
    };
    let rows = rows.into_iter().map(row).collect();
    let (combined, combined_counts, unknown_because) = combined.finish(&totals, missing);
    Table { columns, rows, combined, combined_counts, unknown_because }
}
