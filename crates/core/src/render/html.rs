//! A figure as HTML.

use driftlens_model::html::{element, prose, text};

use super::figure::{Figure, Line, Listing};

const STYLES: &str = include_str!("figure.css");

/// The figure's style sheet, on one line.
pub(super) fn styles() -> String {
    STYLES.lines().map(str::trim).collect()
}

impl Figure {
    /// One element that brings its own styles and runs no script. It is one line, so Markdown takes it as it is.
    pub fn to_html(&self) -> String {
        let caption = if self.title.is_empty() { String::new() } else { element("figcaption", &self.title) };
        let source = element("small", &format!("Worked out by Driftlens for Argo CD {}.", self.argocd_version));
        let styles = styles();
        let body = self.body();
        format!("<figure class=\"driftlens-figure\">{caption}<style>{styles}</style>{body}<p>{source}</p></figure>\n")
    }

    pub(super) fn body(&self) -> String {
        let listings: String = self.listings.iter().map(listing).collect();
        let remarks: String = self.remarks.iter().map(|remark| format!("<p>{}</p>", prose(remark))).collect();
        format!("<div class=\"listings\">{listings}</div>{}{remarks}", table(&self.table))
    }
}

fn listing(listing: &Listing) -> String {
    let lines: Vec<String> = listing.lines.iter().map(line).collect();
    format!(
        "<div class=\"{}-text\">{}<pre>{}</pre></div>",
        listing.input.key(),
        element("b", listing.heading),
        lines.join("&#10;")
    )
}

fn line(line: &Line) -> String {
    let mut html = String::new();
    for piece in &line.pieces {
        html += &if piece.is_struck { element("del", &piece.text) } else { text(&piece.text) };
    }
    if !line.note.is_empty() {
        html += &element("small", &line.note);
    }
    html
}

fn table(rows: &[Vec<String>]) -> String {
    let [head, body @ ..] = rows else { return String::new() };
    let mut html = format!("<div class=\"truth-table\"><table><thead><tr>{}", element("th", &head[0]));
    html.extend(head[1..].iter().map(|string| format!("<th>{}</th>", element("code", string))));
    html += "</tr></thead><tbody>";
    for (index, row) in body.iter().enumerate() {
        let name = if index + 1 < body.len() { element("code", &row[0]) } else { text(&row[0]) };
        html += &format!("<tr><th scope=\"row\">{name}</th>");
        for cell in &row[1..] {
            html += &if cell == "erased" { "<td class=\"erased\">erased</td>".into() } else { element("td", cell) };
        }
        html += "</tr>";
    }
    html + "</tbody></table></div>"
}
