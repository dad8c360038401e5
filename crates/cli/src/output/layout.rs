//! Puts users' text into lines and columns that it cannot break.

use unicode_width::UnicodeWidthStr;

use crate::console::control;

/// A wider cell sticks out of its column. Padding every row to it would multiply its size by the number of rows.
const MAX_COLUMN_WIDTH: usize = 120;

const COLUMN_GAP: usize = 2;

/// The text with its tabs, with LF for every line break, and with a stand-in for each other control character.
pub fn lines(text: &str) -> String {
    control::visible(&text.replace("\r\n", "\n").replace('\r', "\n")).into_owned()
}

/// The text on one line, with a stand-in for each control character.
pub fn one_line(text: &str) -> String {
    lines(text).replace('\t', " ").lines().map(str::trim).collect::<Vec<_>>().join(" ")
}

/// The text as one whole line, so many levels deep.
pub fn indented(depth: usize, text: &str) -> String {
    format!("{}{}\n", "  ".repeat(depth), one_line(text))
}

/// Such as "1 step" and "2 steps".
pub fn counted(count: usize, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {noun}s") }
}

/// Such as "rule 1" and "rules 1, 2".
pub fn rule_numbers(rules: &[driftlens_model::RuleId]) -> String {
    let noun = if rules.len() == 1 { "rule" } else { "rules" };
    let numbers: Vec<_> = rules.iter().map(ToString::to_string).collect();
    format!("{noun} {}", numbers.join(", "))
}

/// Rows of cells, in aligned columns.
pub fn columns(rows: &[Vec<String>]) -> String {
    let rows: Vec<Vec<String>> = rows.iter().map(|row| row.iter().map(|cell| one_line(cell)).collect()).collect();
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in &rows {
        for (cell, width) in row.iter().zip(&mut widths) {
            if cell.width() <= MAX_COLUMN_WIDTH {
                *width = cell.width().max(*width);
            }
        }
    }
    let mut text = String::new();
    for row in &rows {
        let mut line = String::new();
        for (cell, width) in row.iter().zip(&widths) {
            line += cell;
            line += &" ".repeat(width.saturating_sub(cell.width()) + COLUMN_GAP);
        }
        text += line.trim_end();
        text.push('\n');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_break_becomes_lf() {
        assert_eq!(lines("\u{1b}[2J\ta\r\nb\rc"), "␛[2J\ta\nb\nc");
    }

    #[test]
    fn a_cell_cannot_break_its_table() {
        let rows = [vec!["a\n  b\tc".into(), "x".into()], vec!["日本".into(), "y".into()]];
        assert_eq!(columns(&rows), "a b c  x\n日本   y\n");
    }

    #[test]
    fn a_long_cell_is_whole_and_widens_no_other_row() {
        let long = "a".repeat(1000);
        let rows = [vec![long.clone(), "x".into()], vec!["b".into(), "y".into()]];
        assert_eq!(columns(&rows), format!("{long}  x\nb  y\n"));
    }
}
