//! Masks secret values in what is shown or printed. Verdicts, sizes and places still come from the real text.

mod json;
mod masker;
mod report;
mod resource;
mod upgrade;

use std::borrow::Cow;

use driftlens_manifest::Span;
use driftlens_model::secrets::Redaction;

use crate::{
    collection::Secrets,
    locate::locate_embedded,
    scenario_texts::Located,
    search::{SHORTEST_FORM, Search},
    text::{lines_from, replaced, trimmed},
};

/// The mask of a value that has no number.
const MASK: &str = "(secret)";

/// A whole input or file, of which any stretch can be shown masked.
pub struct MaskedText<'a> {
    text: &'a str,
    spans: Vec<Span>,
    masks: Vec<String>,
}

impl<'a> MaskedText<'a> {
    /// The secret bytes, in order: values, comments in Secrets, and copies of values.
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// A stretch of the text, masked. It keeps its line breaks and its indentation.
    pub fn slice(&self, range: Span) -> Cow<'a, str> {
        let text = &self.text[range.clone()];
        let first = self.spans.partition_point(|span| span.end <= range.start);
        let mut masks = Vec::new();
        for (span, mask) in self.spans[first..].iter().zip(&self.masks[first..]) {
            if span.start >= range.end {
                break;
            }
            let end = span.end.min(range.end) - range.start;
            let lines =
                lines_from(&text[..end], span.start.saturating_sub(range.start)).map(|line| line.content_span());
            masks.extend(lines.filter(|line| !line.is_empty()).map(|line| (line, mask.clone())));
        }
        if masks.is_empty() { text.into() } else { replaced(text, masks).into() }
    }
}

impl Secrets {
    /// The text with `(secret 1)` and so on for each value in it, also for one that it cuts short with dots.
    /// Equal values get equal numbers. Short and common values are not looked for.
    pub fn mask<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.mask_forms(&self.search, text, "")
    }

    /// The same for text that is stored and compared later, since a value's number changes as Secrets come and go.
    pub fn mask_without_numbers<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let found = self.search.find(text, 0..text.len());
        if found.is_empty() {
            return text.into();
        }
        replaced(text, found.into_iter().map(|(span, _)| (span, MASK.to_owned()))).into()
    }

    /// Finds all that is secret in a whole input, scenario file or Markdown file, short values too.
    pub fn masked<'a>(&self, text: &'a str) -> MaskedText<'a> {
        if self.is_empty() {
            return MaskedText { text, spans: Vec::new(), masks: Vec::new() };
        }
        self.masked_pieces(Located::new(text, Redaction::Secrets))
    }

    fn masked_pieces<'a>(&self, located: Located<'a>) -> MaskedText<'a> {
        let text = located.text;
        let pieces = self.pieces(located);
        let (spans, masks) = pieces.into_iter().map(|piece| (piece.span, self.label(piece.content.text()))).unzip();
        MaskedText { text, spans, masks }
    }

    fn label(&self, value: &str) -> String {
        self.number(value).map_or_else(|| MASK.to_owned(), |number| format!("(secret {number})"))
    }

    fn mask_forms<'a>(&self, search: &Search, text: &'a str, quote: &str) -> Cow<'a, str> {
        let found = search.find(text, 0..text.len());
        if found.is_empty() {
            return text.into();
        }
        let masks = found.into_iter().map(|(span, form)| {
            let closing = if span.len() >= form.text.len() { quote } else { "" };
            (span, format!("{quote}{}{closing}", self.label(form.content.text())))
        });
        replaced(text, masks).into()
    }

    /// A string of a resource, which may be the last-applied copy of a Secret.
    fn mask_string(&self, text: &mut String) {
        let masked = self.masked_pieces(Located { text, pieces: locate_embedded(text) });
        if let Cow::Owned(masked) = masked.slice(0..text.len()) {
            *text = masked;
        }
    }

    /// A sentence of the engine, which quotes values whatever their length, and cuts long ones anywhere.
    fn mask_message(&self, message: &mut String) {
        let unquoted = self.mask_forms(&self.quoted, message, "\"");
        let masked = self.mask(&unquoted);
        let beginnings = masked.match_indices('…').filter_map(|(end, _)| self.short_beginning(&masked[..end]));
        *message = replaced(&masked, beginnings.map(|span| (span, MASK.to_owned())));
    }

    /// The few characters between the last quote and the end of a text, if a value begins so.
    fn short_beginning(&self, text: &str) -> Option<Span> {
        let window = text.floor_char_boundary(text.len().saturating_sub(SHORTEST_FORM));
        let quote = window + text[window..].rfind('"')?;
        let (shared, _) = self.quoted.nearest(&text[quote..])?;
        (shared > 1 && quote + shared == text.len()).then_some(quote + 1..text.len())
    }

    /// A line of a Secret's YAML that stands alone, as in a diff.
    fn mask_line_of_secret(&self, line: &mut String) {
        let content = trimmed(line, 0..line.len());
        let value = match line[content.clone()].split_once(": ") {
            _ if self.number(&line[content.clone()]).is_some() => Some(content),
            Some((key, value)) if content.start > 0 && self.names.contains(key.trim_matches(['"', '\''])) => {
                Some(content.end - value.len()..content.end)
            }
            _ => None,
        };
        let known = value.and_then(|span| {
            let value = line[span.clone()].trim_matches(['"', '\'']);
            self.number(value).map(|_| (span, self.label(value)))
        });
        match known {
            Some(mask) => *line = replaced(line, [mask]),
            None => {
                self.mask_string(line);
                self.mask_message(line);
            }
        }
    }
}
