//! Changes to the truth table's strings. Columns are named by their text, which holds also under a stale table.

use driftlens_model::{Cell, Column, Probe};

/// What the user can do with the columns.
#[derive(Clone, Debug)]
pub enum Change {
    /// Adds a column for each line that is not one yet.
    Add(String),
    /// Removes a column.
    Remove(String),
    /// Sets what is expected of a column.
    Expect(String, Option<Cell>),
}

/// The strings after a change, one for each column. Columns that the engine proposed become strings too.
pub fn changed(strings: &[Probe], columns: &[Column], change: &Change) -> Vec<Probe> {
    let mut strings: Vec<Probe> = strings.iter().flat_map(one_per_line).collect();
    let plain = |text: &str| Probe { text: text.to_owned(), ..Probe::default() };
    if strings.is_empty() {
        strings.extend(columns.iter().filter(|column| column.probe.is_none()).map(|column| plain(&column.text)));
    }
    let is = |probe: &Probe, text: &str| probe.text.trim() == text.trim();
    match change {
        Change::Add(text) => {
            for new in one_per_line(&plain(text.trim())) {
                if !strings.iter().any(|probe| is(probe, &new.text)) {
                    strings.push(new);
                }
            }
        }
        Change::Remove(text) => strings.retain(|probe| !is(probe, text)),
        Change::Expect(text, expect) => {
            strings.iter_mut().filter(|probe| is(probe, text)).for_each(|probe| probe.expect = *expect);
        }
    }
    strings
}

fn one_per_line(probe: &Probe) -> Vec<Probe> {
    let lines = probe.text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.map(|line| Probe { text: line.to_owned(), ..probe.clone() }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::fixtures::column;

    fn probe(text: &str, expect: Option<Cell>) -> Probe {
        Probe { text: text.into(), expect, ..Probe::default() }
    }

    #[test]
    fn pinning_a_proposed_column_keeps_its_neighbours() {
        let columns = [column("a", &[]), column("b", &[])];
        let strings = changed(&[], &columns, &Change::Expect("b".into(), Some(Cell::Kept)));
        assert_eq!(strings, [probe("a", None), probe("b", Some(Cell::Kept))]);
    }

    #[test]
    fn a_selection_adds_each_new_line_once() {
        let strings = changed(&[probe("a", None)], &[], &Change::Add("a\n\n   b\n b".into()));
        assert_eq!(strings, [probe("a", None), probe("b", None)]);
    }

    #[test]
    fn one_line_of_a_string_can_be_removed() {
        let strings = changed(&[probe("a\nb", Some(Cell::Erased))], &[], &Change::Remove("a".into()));
        assert_eq!(strings, [probe("b", Some(Cell::Erased))]);
    }
}
