//! The truth table in columns of text.

use std::collections::BTreeSet;

use driftlens_model::{Cell, Count, Report, RuleSource};

use super::layout;

/// The most characters of a rule or a string that head a row or a column. Dots stand for the rest.
const MAX_HEADING_CHARACTERS: usize = 72;

/// The table and the reasons for its unknown cells. Nothing, where it has no column.
pub fn truth_table(report: &Report) -> Option<String> {
    let table = &report.table;
    if table.columns.is_empty() {
        return None;
    }
    let built_in: BTreeSet<_> =
        report.rules.iter().filter(|rule| rule.source == RuleSource::BuiltIn).map(|rule| rule.id).collect();
    let mut rows = vec![row("#", "Rule", table.columns.iter().map(|column| heading(&column.text)))];
    for rule in &table.rows {
        let suffix = if built_in.contains(&rule.rule) { " (built in)" } else { "" };
        rows.push(row(&rule.rule.to_string(), &(heading(&rule.path) + suffix), labels(&rule.cells, &rule.counts)));
    }
    rows.push(row("", "All rules together", labels(&table.combined, &table.combined_counts)));

    let mut reasons: BTreeSet<_> = table.rows.iter().filter_map(|rule| rule.unknown_because.as_ref()).collect();
    reasons.extend(&table.unknown_because);
    let mut text = layout::columns(&rows);
    for reason in reasons {
        text += &layout::indented(0, &format!("unknown: {reason}"));
    }
    Some(text)
}

fn row(number: &str, name: &str, cells: impl Iterator<Item = String>) -> Vec<String> {
    [number.to_owned(), name.to_owned()].into_iter().chain(cells).collect()
}

fn labels(cells: &[Cell], counts: &[Count]) -> impl Iterator<Item = String> {
    cells.iter().zip(counts).map(|(cell, count)| cell.label(*count))
}

fn heading(text: &str) -> String {
    let text = layout::one_line(text);
    if text.chars().count() <= MAX_HEADING_CHARACTERS {
        return text;
    }
    text.chars().take(MAX_HEADING_CHARACTERS - 1).chain(['…']).collect()
}
