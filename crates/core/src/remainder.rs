//! What is left of a document, as a unified diff.

use driftlens_manifest::{Path, Step, Value, yaml_lines};
use driftlens_model::{DiffLine, LineChange};
use similar::{Algorithm, ChangeTag, capture_diff_slices};

use crate::words;

/// A document up to this many lines is shown whole. Of a longer one, only the lines around each change.
const WHOLE_LINES: usize = 400;
const CONTEXT_LINES: usize = 3;

/// A line, with the keys that lead to it. Equal text in different fields must not pair up.
fn lines(value: &Value) -> Vec<(String, Path)> {
    let mut lines = Vec::new();
    yaml_lines(value, &mut |path, line| {
        lines.push((line.to_owned(), path.iter().filter(|step| matches!(step, Step::Key(_))).cloned().collect()));
    });
    lines
}

pub(crate) fn unified(before: &Value, after: &Value) -> Vec<DiffLine> {
    let (old, new) = (lines(before), if after.is_null() { Vec::new() } else { lines(after) });
    let mut diff = Vec::new();
    for operation in capture_diff_slices(Algorithm::Patience, &old, &new) {
        let changes = operation.iter_changes(&old, &new).map(|change| DiffLine {
            change: match change.tag() {
                ChangeTag::Equal => LineChange::Same,
                ChangeTag::Delete => LineChange::Removed,
                ChangeTag::Insert => LineChange::Added,
            },
            text: change.value().0,
        });
        let mut run: Vec<_> = changes.collect();
        let is_same = run.first().is_some_and(|line| line.change == LineChange::Same);
        if is_same && old.len() > WHOLE_LINES && run.len() > 3 * CONTEXT_LINES {
            let middle = CONTEXT_LINES..run.len() - CONTEXT_LINES;
            run.splice(
                middle.clone(),
                [DiffLine { change: LineChange::Skipped, text: words::count(middle.len(), "unchanged line") }],
            );
        }
        diff.extend(run);
    }
    diff
}
