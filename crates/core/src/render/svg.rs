//! A figure as SVG. All its text is of one width, so it is laid out in rows and columns of characters.

use driftlens_model::html::text as escaped;

use super::figure::{Figure, Line};

const FONT: &str = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace";
const FONT_SIZE: usize = 13;
/// A little more than a character of those fonts takes.
const COLUMN_WIDTH: usize = 8;
const ROW_HEIGHT: usize = 19;
const MARGIN: usize = 16;
/// Longer lines go on in the next row.
const MAX_COLUMNS: usize = 100;
/// The same for a cell of the table.
const MAX_CELL_COLUMNS: usize = 32;

/// Attributes have the light colours, which converters to PDF understand.
const DARK: &str = "@media (prefers-color-scheme:dark){.card{fill:#161d26;stroke:#425062}\
    .plain,.strong{fill:#e2e8f0}.soft{fill:#a0adbd}.struck,.erased{fill:#ff9db4}.rule{stroke:#425062}}";

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Plain,
    Strong,
    Soft,
    Struck,
    Erased,
}

impl Style {
    fn attributes(self) -> &'static str {
        match self {
            Self::Plain => "class=\"plain\" fill=\"#19232e\"",
            Self::Strong => "class=\"strong\" fill=\"#19232e\" font-weight=\"bold\"",
            Self::Soft => "class=\"soft\" fill=\"#556272\"",
            Self::Struck => "class=\"struck\" fill=\"#ad2a4e\" text-decoration=\"line-through\"",
            Self::Erased => "class=\"erased\" fill=\"#ad2a4e\"",
        }
    }
}

#[derive(Default)]
struct Canvas {
    elements: String,
    row: usize,
    columns: usize,
}

impl Figure {
    /// A whole SVG file, which refers to nothing outside it and runs no script.
    pub fn to_svg(&self) -> String {
        let mut canvas = Canvas::default();
        if !self.title.is_empty() {
            canvas.paragraph(&self.title, Style::Strong);
        }
        for listing in &self.listings {
            canvas.flow(&[(listing.heading, Style::Strong)]);
            listing.lines.iter().for_each(|line| canvas.line(line));
            canvas.row += 1;
        }
        canvas.table(&self.table);
        for remark in &self.remarks {
            canvas.paragraph(&remark.replace('`', ""), Style::Plain);
        }
        canvas.flow(&[(&format!("Worked out by Driftlens for Argo CD {}.", self.argocd_version), Style::Soft)]);
        canvas.finish(if self.title.is_empty() { "What Argo CD's ignore rules erase" } else { &self.title })
    }
}

impl Canvas {
    fn put(&mut self, row: usize, column: usize, runs: &[(String, Style)]) {
        let x = MARGIN + column * COLUMN_WIDTH;
        let y = MARGIN + row * ROW_HEIGHT + FONT_SIZE;
        self.elements += &format!("<text x=\"{x}\" y=\"{y}\" xml:space=\"preserve\">");
        for (text, style) in runs {
            self.elements += &format!("<tspan {}>{}</tspan>", style.attributes(), escaped(text));
        }
        self.elements += "</text>\n";
        self.columns = self.columns.max(column + runs.iter().map(|(text, _)| width(text)).sum::<usize>());
    }

    /// Writes one line, over as many rows as it takes.
    fn flow(&mut self, runs: &[(&str, Style)]) {
        for row in wrapped(runs, MAX_COLUMNS) {
            self.put(self.row, 0, &row);
            self.row += 1;
        }
    }

    fn line(&mut self, line: &Line) {
        let style = |is_struck| if is_struck { Style::Struck } else { Style::Plain };
        let mut runs: Vec<_> = line.pieces.iter().map(|piece| (piece.text.as_str(), style(piece.is_struck))).collect();
        if !line.note.is_empty() {
            runs.extend([("  ", Style::Soft), (&line.note, Style::Soft)]);
        }
        self.flow(&runs);
    }

    /// Breaks between words, and leaves an empty row.
    fn paragraph(&mut self, text: &str, style: Style) {
        let mut row = String::new();
        for word in text.split_inclusive(' ') {
            if !row.is_empty() && width(&row) + width(word) > MAX_COLUMNS {
                self.flow(&[(&std::mem::take(&mut row), style)]);
            }
            row += word;
        }
        self.flow(&[(&row, style)]);
        self.row += 1;
    }

    fn table(&mut self, rows: &[Vec<String>]) {
        let Some(head) = rows.first() else { return };
        let widest = |column: usize| rows.iter().map(|row| width(&row[column])).max().unwrap_or(0);
        let widths: Vec<usize> = (0..head.len()).map(|column| widest(column).min(MAX_CELL_COLUMNS) + 2).collect();
        for (index, row) in rows.iter().enumerate() {
            let is_outer = index == 0 || index + 1 == rows.len();
            let mut left = 0;
            let mut height = 1;
            for (cell, width) in row.iter().zip(&widths) {
                let usual = if is_outer { Style::Strong } else { Style::Plain };
                let lines = wrapped(&[(cell, if cell == "erased" { Style::Erased } else { usual })], MAX_CELL_COLUMNS);
                for (offset, line) in lines.iter().enumerate() {
                    self.put(self.row + offset, left, line);
                }
                height = height.max(lines.len());
                left += width;
            }
            self.row += height;
            let y = MARGIN + self.row * ROW_HEIGHT - 1;
            let length = (left - 2) * COLUMN_WIDTH;
            self.elements += &format!("<path class=\"rule\" stroke=\"#dfe4ea\" d=\"M{MARGIN} {y}h{length}\"/>\n");
        }
        self.row += 1;
    }

    fn finish(self, title: &str) -> String {
        let width = 2 * MARGIN + self.columns * COLUMN_WIDTH;
        let height = 2 * MARGIN + self.row * ROW_HEIGHT;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"{FONT}\" font-size=\"{FONT_SIZE}\">\n\
             <title>{}</title>\n<style>{DARK}</style>\n\
             <rect class=\"card\" x=\"0.5\" y=\"0.5\" width=\"{}\" height=\"{}\" rx=\"10\" fill=\"#fff\" \
             stroke=\"#c2cad4\"/>\n{}</svg>\n",
            escaped(title),
            width - 1,
            height - 1,
            self.elements
        )
    }
}

/// How many columns to leave for a character. From Hangul on, many take two.
fn columns_of(character: char) -> usize {
    if character < '\u{1100}' { 1 } else { 2 }
}

fn width(text: &str) -> usize {
    text.chars().map(columns_of).sum()
}

/// At least one row.
fn wrapped(runs: &[(&str, Style)], limit: usize) -> Vec<Vec<(String, Style)>> {
    let mut rows = Vec::new();
    let mut row: Vec<(String, Style)> = Vec::new();
    let mut used = 0;
    for (text, style) in runs {
        for character in text.chars() {
            if used + columns_of(character) > limit {
                rows.push(std::mem::take(&mut row));
                used = 0;
            }
            used += columns_of(character);
            match row.last_mut() {
                Some((last, last_style)) if last_style == style => last.push(character),
                _ => row.push((character.into(), *style)),
            }
        }
    }
    rows.push(row);
    rows
}
