//! Two objects as the rows of a side-by-side diff, with the words that differ picked out.

use std::ops::Range;

use driftlens_manifest::{Path, Value, yaml_lines};
use driftlens_model::{DiffRow, Piece};
use litemap::LiteMap;
use similar::DiffTag;

use super::differences::{Change, shown};
use crate::sequences;

const CONTEXT_LINES: usize = 3;
const MOST_ROWS: usize = 4_000;
/// A longer line, such as a certificate, is cut, and a longer pair of lines is emphasized whole.
const LONGEST_LINE: usize = 400;

struct Side {
    texts: Vec<String>,
    /// The change that each line belongs to.
    changes: Vec<Option<usize>>,
}

impl Side {
    fn new(object: &Value, changes: &[&Change]) -> Self {
        let mut paths = LiteMap::<Path, usize>::new();
        for (at, change) in changes.iter().enumerate() {
            if let (path, true) = change.route.walk(object) {
                paths.insert(path, at);
            }
        }
        let mut side = Self { texts: Vec::new(), changes: Vec::new() };
        if !object.is_null() {
            yaml_lines(object, &mut |path, line| {
                side.texts.push(line.to_owned());
                side.changes.push(
                    (1..=path.len())
                        .rev()
                        .find_map(|depth| paths.get_by(|known| known.0[..].cmp(&path[..depth])))
                        .copied(),
                );
            });
        }
        side
    }

    /// What lines are paired by. The dash moves when an item's first key comes or goes, and is no change of its own.
    fn keys(&self) -> Vec<String> {
        let undashed = |line: &String| {
            let content = line.trim_start_matches([' ', '-']);
            if line[..line.len() - content.len()].ends_with("- ") {
                format!("{}{content}", " ".repeat(line.len() - content.len()))
            } else {
                line.clone()
            }
        };
        self.texts.iter().map(undashed).collect()
    }
}

fn plain(line: &str, emphasized: bool) -> Vec<Piece> {
    let end = line.floor_char_boundary(LONGEST_LINE);
    vec![Piece { text: format!("{}{}", &line[..end], if end < line.len() { "…" } else { "" }), emphasized }]
}

/// A line in pieces that end after each character which is no letter or digit, with that character apart.
fn words(line: &str) -> Vec<String> {
    let is_break = |character: char| !character.is_alphanumeric();
    let split = |piece: &'_ str| {
        piece.char_indices().last().filter(|(_, last)| is_break(*last)).map_or(piece.len(), |(at, _)| at)
    };
    line.split_inclusive(is_break)
        .flat_map(|piece| <[&str; 2]>::from(piece.split_at(split(piece))))
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

fn with_emphasis(old: &str, new: &str) -> [Vec<Piece>; 2] {
    if old.len().max(new.len()) > LONGEST_LINE {
        return [plain(old, true), plain(new, true)];
    }
    let (sides, mut pieces) = ([words(old), words(new)], [Vec::new(), Vec::new()]);
    for operation in sequences::diff(&sides[0], &sides[1]) {
        for (side, range) in [operation.old_range(), operation.new_range()]
            .into_iter()
            .enumerate()
            .filter(|(_, range)| !range.is_empty())
        {
            pieces[side]
                .push(Piece { text: sides[side][range].concat(), emphasized: operation.tag() != DiffTag::Equal });
        }
    }
    pieces
}

/// The lines that stand side by side. Among changed lines, those with one key are paired.
fn stretches(old: &[String], new: &[String]) -> Vec<(DiffTag, Range<usize>, Range<usize>)> {
    let keys =
        |lines: &[String]| Vec::from_iter(lines.iter().map(|line| line.split(": ").next().unwrap_or(line).to_owned()));
    let by_key = |(tag, left, right): (DiffTag, Range<usize>, Range<usize>)| {
        if tag != DiffTag::Replace {
            return vec![(tag, left, right)];
        }
        let within = |outer: &Range<usize>, inner: Range<usize>| outer.start + inner.start..outer.start + inner.end;
        let parts = sequences::diff(&keys(&old[left.clone()]), &keys(&new[right.clone()]));
        parts.iter().map(|part| (tag, within(&left, part.old_range()), within(&right, part.new_range()))).collect()
    };
    sequences::diff(old, new).iter().flat_map(|operation| by_key(operation.as_tag_tuple())).collect()
}

/// Either object may be null. A changed row names the index of its change in `changes`.
pub(crate) fn side_by_side(old: &Value, new: &Value, changes: &[&Change]) -> Vec<DiffRow> {
    let (old, new) = (Side::new(&shown(old), changes), Side::new(&shown(new), changes));
    let operations = stretches(&old.keys(), &new.keys());
    let mut rows = Vec::new();
    for (position, (tag, left, right)) in operations.iter().cloned().enumerate() {
        let length = left.len().max(right.len());
        // Context is kept on the sides that touch a change.
        let skipped = (if position == 0 { 0 } else { CONTEXT_LINES })
            ..length.saturating_sub(if position + 1 == operations.len() { 0 } else { CONTEXT_LINES });
        let skipped = if tag == DiffTag::Equal && skipped.len() > 2 { skipped } else { 0..0 };
        for at in (0..length).filter(|at| *at == skipped.start || !skipped.contains(at)) {
            let (left, right) = (left.clone().nth(at), right.clone().nth(at));
            let [left_pieces, right_pieces] =
                match (left.map(|line| &old.texts[line]), right.map(|line| &new.texts[line])) {
                    _ if skipped.contains(&at) => Default::default(),
                    (Some(old), Some(new)) if tag != DiffTag::Equal => with_emphasis(old, new),
                    (old, new) => [old, new].map(|line| line.map(|line| plain(line, false)).unwrap_or_default()),
                };
            let difference = left
                .and_then(|line| old.changes[line])
                .or(right.and_then(|line| new.changes[line]))
                .filter(|_| tag != DiffTag::Equal);
            let skipped = if skipped.contains(&at) { skipped.len() } else { 0 };
            rows.push(DiffRow {
                left: left_pieces,
                right: right_pieces,
                changed: tag != DiffTag::Equal,
                difference,
                skipped,
            });
        }
    }
    if rows.len() > MOST_ROWS {
        let skipped = rows.split_off(MOST_ROWS).iter().map(|row| row.skipped.max(1)).sum();
        rows.push(DiffRow { skipped, changed: true, ..DiffRow::default() });
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changed_lines_are_paired_by_key() {
        let lines = |text: &str| Vec::from_iter(text.lines().map(str::to_owned));
        let paired = stretches(&lines("gone: 1\nlevel: debug"), &lines("level: info"));
        assert_eq!(paired, [(DiffTag::Replace, 0..1, 0..0), (DiffTag::Replace, 1..2, 0..1)]);
    }
}
