//! Finds a Secret's values in diff text and in errors, where only a heading or a neighbouring line names the kind.

use driftlens_model::secrets::WithheldAs;
use memchr::memmem;

use super::values::value_pieces;
use crate::{
    encoding::decode,
    outline::Scalar,
    piece::Piece,
    text::{Line, lines_from},
};

/// kubectl quotes a patch this many lines above the line that names its resource, at most.
const NEARBY_LINES: usize = 4;

/// How a Secret's data opens in JSON, in JSON inside a string, and as Go prints a map.
const OPENINGS: [&str; 4] = ["\":{", "\\\":{", "\":map[", ":map["];

pub(super) fn locate(text: &str) -> Vec<Piece> {
    if !memmem::find_iter(text.as_bytes(), "Secret").any(|at| is_heading_at(text, at) || is_in_error_at(text, at)) {
        return Vec::new();
    }
    let lines = Vec::from_iter(lines_from(text, 0));
    let has = |line: &Line<'_>, sign: fn(&str, usize) -> bool| {
        line.text.match_indices("Secret").any(|(at, _)| sign(line.text, at))
    };
    let names_secret = Vec::from_iter(lines.iter().map(|line| has(line, is_in_error_at)));
    let mut pieces = Vec::new();
    let mut is_in_diff = false;
    let mut is_in_data = false;
    for (number, line) in lines.iter().enumerate() {
        let content = line.content();
        if content.contains("=====") || content.contains("LIVE-") {
            is_in_diff = has(line, is_heading_at);
            is_in_data = true;
        } else if content.starts_with("@@") || content.starts_with(|first: char| first.is_ascii_digit()) {
            // A hunk may start anywhere.
            is_in_data = true;
        } else if content.ends_with("metadata:") || content.starts_with("apiVersion:") && line.indentation() == 0 {
            is_in_data = false;
        } else if is_in_diff && is_in_data {
            pieces.extend(encoded_value(*line));
        }
        let nearby = number.saturating_sub(NEARBY_LINES)..lines.len().min(number + NEARBY_LINES + 1);
        if is_in_diff || names_secret[nearby].contains(&true) {
            pieces.extend(quoted_data(*line));
        }
    }
    pieces
}

/// `===== /Secret shop/token ======`, or kubectl's `v1.Secret.shop.token`.
fn is_heading_at(text: &str, at: usize) -> bool {
    text[..at].ends_with("= /") || text[..at].ends_with("v1.")
}

fn is_in_error_at(text: &str, at: usize) -> bool {
    let after = &text[at + "Secret".len()..];
    text[..at].ends_with("Kind=") || [" \"", " \\\"", " in version"].iter().any(|next| after.starts_with(next))
}

fn pieces_of(line: Line<'_>, key: &str, value_start: usize, value: &str, is_base64: bool) -> Vec<Piece> {
    value_pieces(&Scalar::AsWritten { text: value, start: line.start + value_start }, key, is_base64, WithheldAs::Value)
}

/// Both tools print a Secret's data in base64.
fn encoded_value(line: Line<'_>) -> Vec<Piece> {
    let Some((before, rest)) = line.text.split_once(": ") else { return Vec::new() };
    let key = before.rsplit(' ').next().unwrap_or(before);
    let value = rest.split(['\u{1b}', ' ', '\r']).next().unwrap_or(rest);
    if !value.len().is_multiple_of(4) || decode(value).is_none() || value == "true" {
        return Vec::new();
    }
    pieces_of(line, key, before.len() + ": ".len(), value, true)
}

/// The values of each `data` and `stringData` that a line quotes.
fn quoted_data(line: Line<'_>) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut read_up_to = 0;
    for (at, _) in line.text.match_indices("ata") {
        let before = &line.text[..at];
        let is_base64 = before.ends_with('d') && !before.ends_with("metad") && !before.ends_with("f:d");
        let after = at + "ata".len();
        let opening = OPENINGS.iter().find(|opening| line.text[after..].starts_with(**opening));
        if let Some(opening) = opening
            && at >= read_up_to
            && (is_base64 || before.ends_with("stringD"))
        {
            let start = after + opening.len();
            let (end, found) = entries(line, start, opening, is_base64);
            read_up_to = end;
            pieces.extend(found);
        }
    }
    pieces
}

/// Where the map that starts at `start` ends, and its values.
fn entries(line: Line<'_>, start: usize, opening: &str, is_base64: bool) -> (usize, Vec<Piece>) {
    let (between_entries, before_value, closing) = match opening {
        "\":{" => ("\",\"", "\":\"", "\"}"),
        "\\\":{" => ("\\\",\\\"", "\\\":\\\"", "\\\"}"),
        "\":map[" => ("\" \"", "\":\"", "\"]"),
        _ => (" ", ":", "]"),
    };
    let rest = &line.text[start..];
    if rest.starts_with(['}', ']']) {
        return (start, Vec::new());
    }
    let body = rest.split(closing).next().unwrap_or(rest);
    let mut pieces = Vec::new();
    let mut entry_start = start;
    for entry in body.split(between_entries) {
        // Go's maps have no quotes, so a word with no key is more of the value before it.
        let (key, value) = entry.split_once(before_value).unwrap_or(("data", entry));
        if !entry.ends_with(":null") {
            pieces.extend(pieces_of(
                line,
                key.trim_matches(['\\', '"']),
                entry_start + entry.len() - value.len(),
                value,
                is_base64,
            ));
        }
        entry_start += entry.len() + between_entries.len();
    }
    (start + body.len(), pieces)
}
