//! What is left of a document, as a unified diff.

use driftlens_manifest::{Step, Value, yaml_lines};
use driftlens_model::{DiffLine, LineChange};
use similar::DiffTag;

use crate::support::{text_diff, words::count};

/// A document up to this many lines is shown whole. Of a longer one, only the lines around each change.
const WHOLE_LINES: usize = 400;
const CONTEXT_LINES: usize = 3;

/// Each line, with the keys that lead to it after a line break. Equal text in different fields must not pair up.
fn lines(value: &Value) -> Vec<String> {
    let mut lines = Vec::new();
    yaml_lines(value, &mut |path, line| {
        lines.push(path.iter().filter_map(Step::key).fold(line.to_owned(), |line, key| line + "\n" + key));
    });
    lines
}

pub(super) fn unified(before: &Value, after: &Value) -> Vec<DiffLine> {
    let old = lines(before);
    let new = if after.is_null() { Vec::new() } else { lines(after) };
    let mut diff = Vec::new();
    let mut add = |change, lines: &[String]| {
        diff.extend(lines.iter().map(|line| DiffLine { change, text: line.split('\n').next().unwrap_or(line).into() }));
    };
    for operation in text_diff::operations(&old, &new) {
        let old_lines = &old[operation.old_range()];
        if operation.tag() != DiffTag::Equal {
            add(LineChange::Removed, old_lines);
            add(LineChange::Added, &new[operation.new_range()]);
        } else if old.len() > WHOLE_LINES && old_lines.len() > 3 * CONTEXT_LINES {
            add(LineChange::Same, &old_lines[..CONTEXT_LINES]);
            add(LineChange::Skipped, &[count(old_lines.len() - 2 * CONTEXT_LINES, "unchanged line")]);
            add(LineChange::Same, &old_lines[old_lines.len() - CONTEXT_LINES..]);
        } else {
            add(LineChange::Same, old_lines);
        }
    }
    diff
}
