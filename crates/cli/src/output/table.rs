//! The truth table in columns of text.

use std::collections::BTreeSet;

use driftlens_model::{Cell, Count, Report, RuleSource};

use super::terminal;

/// The most characters of a rule or a string that head a row or a column.
const MAX_HEADING: usize = 72;

/// The table and the reasons for its unknown cells. Nothing, where it has no column.
pub fn truth_table(Report { table, rules, .. }: &Report) -> Option<String> {
    if table.columns.is_empty() {
        return None;
    }
    let mut rows = vec![row("#", "Rule", table.columns.iter().map(|column| heading(&column.text)))];
    for alone in &table.rows {
        let built_in = rules.iter().any(|rule| rule.id == alone.rule && rule.source == RuleSource::BuiltIn);
        let name = heading(&alone.path) + if built_in { " (built in)" } else { "" };
        rows.push(row(&alone.rule.to_string(), &name, labels(&alone.cells, &alone.counts)));
    }
    rows.push(row("", "All rules together", labels(&table.combined, &table.combined_counts)));

    let reasons = table.rows.iter().map(|alone| &alone.unknown_because).chain([&table.unknown_because]);
    let mut text = terminal::columns(&rows);
    text.extend(
        reasons.flatten().collect::<BTreeSet<_>>().iter().map(|why| format!("unknown: {}\n", terminal::line(why))),
    );
    Some(text)
}

fn row(number: &str, name: &str, cells: impl Iterator<Item = String>) -> Vec<String> {
    [number.to_owned(), name.to_owned()].into_iter().chain(cells).collect()
}

fn labels(cells: &[Cell], counts: &[Count]) -> impl Iterator<Item = String> {
    cells.iter().zip(counts).map(|(cell, count)| cell.label(*count))
}

fn heading(text: &str) -> String {
    let text = terminal::line(text);
    if text.chars().count() <= MAX_HEADING { text } else { text.chars().take(MAX_HEADING - 1).chain(['…']).collect() }
}
