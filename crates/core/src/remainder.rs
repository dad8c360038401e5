//! What is left of a document, as a unified diff.

use driftlens_manifest::{Step, Value, yaml_lines};
use driftlens_model::{DiffLine, LineChange};
use similar::DiffTag;

use crate::{sequences, words};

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

pub(crate) fn unified(before: &Value, after: &Value) -> Vec<DiffLine> {
    let (old, new) = (lines(before), if after.is_null() { Vec::new() } else { lines(after) });
    let mut diff = Vec::new();
    let add = |diff: &mut Vec<_>, change, lines: &[String]| {
        diff.extend(lines.iter().map(|line| DiffLine { change, text: line.split('\n').next().unwrap_or(line).into() }));
    };
    for operation in sequences::diff(&old, &new) {
        match (operation.tag(), &old[operation.old_range()]) {
            (DiffTag::Equal, same) if old.len() > WHOLE_LINES && same.len() > 3 * CONTEXT_LINES => {
                add(&mut diff, LineChange::Same, &same[..CONTEXT_LINES]);
                add(&mut diff, LineChange::Skipped, &[words::count(same.len() - 2 * CONTEXT_LINES, "unchanged line")]);
                add(&mut diff, LineChange::Same, &same[same.len() - CONTEXT_LINES..]);
            }
            (DiffTag::Equal, same) => add(&mut diff, LineChange::Same, same),
            (_, removed) => {
                add(&mut diff, LineChange::Removed, removed);
                add(&mut diff, LineChange::Added, &new[operation.new_range()]);
            }
        }
    }
    diff
}
