//! Two objects as the rows of a side-by-side diff, with the words that differ picked out.

use std::{collections::BTreeMap, ops::Range};

use driftlens_manifest::{Step, Value, yaml_lines};
use driftlens_model::{DiffRow, Piece};
use similar::DiffTag;

use crate::{
    compare::{differences, differences::Change},
    support::text_diff,
};

const CONTEXT_LINES: usize = 3;
const MOST_ROWS: usize = 4_000;
/// A longer line, such as a certificate, is cut, and a longer pair of lines is emphasized whole.
const LONGEST_LINE: usize = 400;

/// One object as YAML.
#[derive(Default)]
struct Lines {
    texts: Vec<String>,
    /// The change that each line belongs to.
    changes: Vec<Option<usize>>,
}

impl Lines {
    fn new(object: &Value, changes: &[&Change]) -> Self {
        let paths = changes.iter().enumerate().filter_map(|(at, change)| Some((change.route.path_in(object)?.0, at)));
        let paths: BTreeMap<Vec<Step>, usize> = paths.collect();
        let mut lines = Self::default();
        if !object.is_null() {
            yaml_lines(object, &mut |path, line| {
                lines.texts.push(line.to_owned());
                lines.changes.push((1..=path.len()).rev().find_map(|depth| paths.get(&path[..depth])).copied());
            });
        }
        lines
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

/// A line in runs of letters and digits, with each other character apart.
fn words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut start = 0;
    for (at, separator) in line.match_indices(|character: char| !character.is_alphanumeric()) {
        words.extend([&line[start..at], separator]);
        start = at + separator.len();
    }
    words.push(&line[start..]);
    words.retain(|word| !word.is_empty());
    words
}

fn with_emphasis(old: &str, new: &str) -> [Vec<Piece>; 2] {
    if old.len().max(new.len()) > LONGEST_LINE {
        return [plain(old, true), plain(new, true)];
    }
    let [old, new] = [old, new].map(words);
    let mut sides = [Vec::new(), Vec::new()];
    for operation in text_diff::operations(&old, &new) {
        for (pieces, words) in sides.iter_mut().zip([&old[operation.old_range()], &new[operation.new_range()]]) {
            if !words.is_empty() {
                pieces.push(Piece { text: words.concat(), emphasized: operation.tag() != DiffTag::Equal });
            }
        }
    }
    sides
}

/// Old and new lines that stand side by side.
type Stretch = (DiffTag, Range<usize>, Range<usize>);

fn keys(lines: &[String]) -> Vec<&str> {
    lines.iter().map(|line| line.split(": ").next().unwrap_or(line)).collect()
}

/// Among changed lines, those with one key are paired.
fn stretches(old: &[String], new: &[String]) -> Vec<Stretch> {
    let mut stretches = Vec::new();
    for operation in text_diff::operations(old, new) {
        let (tag, left, right) = operation.as_tag_tuple();
        if tag != DiffTag::Replace {
            stretches.push((tag, left, right));
            continue;
        }
        let within = |outer: &Range<usize>, inner: Range<usize>| outer.start + inner.start..outer.start + inner.end;
        for part in text_diff::operations(&keys(&old[left.clone()]), &keys(&new[right.clone()])) {
            stretches.push((tag, within(&left, part.old_range()), within(&right, part.new_range())));
        }
    }
    stretches
}

fn row(old: &Lines, new: &Lines, left: Option<usize>, right: Option<usize>, changed: bool) -> DiffRow {
    let texts = [left.map(|line| &old.texts[line]), right.map(|line| &new.texts[line])];
    let [left_pieces, right_pieces] = match texts {
        [Some(old), Some(new)] if changed => with_emphasis(old, new),
        _ => texts.map(|line| line.map(|line| plain(line, false)).unwrap_or_default()),
    };
    let difference = left.and_then(|line| old.changes[line]).or(right.and_then(|line| new.changes[line]));
    DiffRow {
        left: left_pieces,
        right: right_pieces,
        changed,
        difference: if changed { difference } else { None },
        skipped: 0,
    }
}

/// Either object may be null. A changed row names the index of its change in `changes`.
pub(super) fn side_by_side(old: &Value, new: &Value, changes: &[&Change]) -> Vec<DiffRow> {
    let [old, new] = [old, new].map(|object| Lines::new(&differences::shown(object), changes));
    let stretches = stretches(&old.keys(), &new.keys());
    let mut rows = Vec::new();
    for (position, (tag, left, right)) in stretches.iter().enumerate() {
        let changed = *tag != DiffTag::Equal;
        let row_at = |at| row(&old, &new, left.clone().nth(at), right.clone().nth(at), changed);
        let length = left.len().max(right.len());
        // Context is kept on the sides that touch a change.
        let above = if position == 0 { 0 } else { CONTEXT_LINES };
        let below = if position + 1 == stretches.len() { 0 } else { CONTEXT_LINES };
        let skipped = length.saturating_sub(above + below);
        if changed || skipped <= 2 {
            rows.extend((0..length).map(row_at));
        } else {
            rows.extend((0..above).map(row_at));
            rows.push(DiffRow { skipped, ..DiffRow::default() });
            rows.extend((length - below..length).map(row_at));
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
