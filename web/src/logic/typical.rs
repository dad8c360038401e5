//! What the page says about rules that have only a made-up object to work on.

use driftlens_model::{DiffLine, LineChange, Report, RuleId};

use super::wording;

/// How many unchanged lines stand on each side of a change.
const CONTEXT: usize = 3;

/// The label after a rule while there is no manifest.
pub fn outcome(report: &Report, rule: RuleId) -> String {
    let mut objects = report.typical_objects.iter();
    let erased = objects.find_map(|object| {
        let fields = object.erased.iter().filter(|erased| erased.rules.contains(&rule)).count();
        (fields != 0).then(|| format!("would erase {}", wording::count(fields, "field")))
    });
    erased.unwrap_or_else(|| "needs a manifest".to_owned())
}

/// A diff with only the lines near a change, and a count for each stretch between those.
pub fn near_changes(lines: &[DiffLine]) -> Vec<DiffLine> {
    let is_near = |index: usize| {
        let around = &lines[index.saturating_sub(CONTEXT)..lines.len().min(index + CONTEXT + 1)];
        around.iter().any(|line| line.change != LineChange::Same)
    };
    let indices: Vec<usize> = (0..lines.len()).collect();
    let mut shown = Vec::new();
    for stretch in indices.chunk_by(|left, right| is_near(*left) == is_near(*right)) {
        if is_near(stretch[0]) || stretch.len() == 1 {
            shown.extend(stretch.iter().map(|index| lines[*index].clone()));
        } else {
            shown.push(DiffLine { change: LineChange::Skipped, text: wording::count(stretch.len(), "unchanged line") });
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_far_from_a_change_are_counted() {
        let mut lines = vec![DiffLine { change: LineChange::Same, text: "a".into() }; 10];
        lines[1] = DiffLine { change: LineChange::Removed, text: "b".into() };
        let shown: Vec<String> = near_changes(&lines).into_iter().map(|line| line.text).collect();
        assert_eq!(shown, ["a", "b", "a", "a", "a", "5 unchanged lines"]);
    }
}
