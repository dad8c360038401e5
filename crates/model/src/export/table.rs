//! The truth table as Markdown and as CSV. Whatever the user wrote stays text in both.

use super::markdown::code_cell;
use crate::{Cell, Count, Report};

/// The truth table as a GitHub Flavored Markdown table.
pub fn table_as_markdown(report: &Report) -> String {
    let mut lines: Vec<String> =
        grid(report, code_cell).iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
    lines.insert(1, format!("|{}\n", " --- |".repeat(report.table.columns.len() + LEADING.len())));
    lines.concat()
}

/// The truth table as RFC 4180 CSV in which no field is a spreadsheet formula.
pub fn table_as_csv(report: &Report) -> String {
    grid(report, csv_field).iter().map(|row| row.join(",") + "\r\n").collect()
}

const LEADING: [&str; 3] = ["Rule", "Path", "For"];

/// The table's fields, header first. The user's own text goes through `quote`.
fn grid(report: &Report, quote: fn(&str) -> String) -> Vec<Vec<String>> {
    let table = &report.table;
    let line = |leading: [String; 3], rest: Vec<String>| leading.into_iter().chain(rest).collect();
    let summary = |name: &str| [name.to_owned(), String::new(), String::new()];

    let mut grid = vec![line(LEADING.map(String::from), table.columns.iter().map(|c| quote(&c.text)).collect())];
    for row in &table.rows {
        let rule = report.rules.iter().find(|rule| rule.id == row.rule);
        let selector = rule.map(|rule| quote(&rule.selector.to_string())).unwrap_or_default();
        grid.push(line([row.rule.to_string(), quote(&row.path), selector], labels(&row.cells, &row.counts)));
    }
    grid.push(line(summary("All rules"), labels(&table.combined, &table.combined_counts)));
    if table.columns.iter().any(|column| column.expect.is_some()) {
        let verdicts = table.columns.iter().zip(&table.combined).map(|(column, actual)| match column.expect {
            Some(expected) => format!("{} ({})", expected.word(), if expected == *actual { "pass" } else { "fail" }),
            None => String::new(),
        });
        grid.push(line(summary("Expected"), verdicts.collect()));
    }
    grid
}

fn labels(cells: &[Cell], counts: &[Count]) -> Vec<String> {
    cells.iter().zip(counts).map(|(cell, count)| cell.label(*count)).collect()
}

pub(crate) fn csv_field(text: &str) -> String {
    // Spreadsheets run a field that starts like a formula, quoted or not. An apostrophe makes it text.
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("\"{}{}\"", if is_formula { "'" } else { "" }, text.replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Column, Row, RuleId, Table};

    fn report() -> Report {
        let cells = vec![Cell::Partly];
        let counts = vec![Count { erased: 1, total: 2 }];
        let path = ".a[] | .b".to_owned();
        let table = Table {
            columns: vec![Column { text: "=1+1".into(), probe: Some(0), expect: Some(Cell::Kept), places: vec![] }],
            rows: vec![Row {
                rule: RuleId(1),
                path,
                cells: cells.clone(),
                counts: counts.clone(),
                unknown_because: None,
            }],
            combined: cells,
            combined_counts: counts,
            unknown_because: None,
        };
        Report { table, ..Report::default() }
    }

    #[test]
    fn markdown_has_every_row_and_escapes_pipes() {
        let expected = "| Rule | Path | For | `=1+1` |\n| --- | --- | --- | --- |\n\
            | 1 | `.a[] \\| .b` |  | partly (1 of 2) |\n| All rules |  |  | partly (1 of 2) |\n\
            | Expected |  |  | kept (fail) |\n";
        assert_eq!(table_as_markdown(&report()), expected);
    }

    #[test]
    fn csv_has_every_row() {
        let expected = "Rule,Path,For,\"'=1+1\"\r\n1,\".a[] | .b\",,partly (1 of 2)\r\n\
            All rules,,,partly (1 of 2)\r\nExpected,,,kept (fail)\r\n";
        assert_eq!(table_as_csv(&report()), expected);
    }

    #[test]
    fn csv_defuses_formulas_and_doubles_quotes() {
        assert_eq!(csv_field(" @SUM(\"a\")"), "\"' @SUM(\"\"a\"\")\"");
        assert_eq!(csv_field("- name: web"), "\"'- name: web\"");
    }
}
