//! Changes to the truth table's strings. Columns are named by their text, which holds also under a stale table.

use driftlens_model::{Cell, Column, Probe};

/// What the user can do with the columns.
#[derive(Clone, Debug)]
pub enum ColumnChange {
    /// Adds a column for each line that is not one yet.
    Add(String),
    /// Removes a column.
    Remove(String),
    /// Sets what is expected of a column.
    Expect(String, Option<Cell>),
}

/// The strings after a change, one for each column. Columns that the engine proposed become strings too.
pub fn changed(strings: &[Probe], columns: &[Column], change: &ColumnChange) -> Vec<Probe> {
    let are_proposed = strings.is_empty();
    let mut strings: Vec<Probe> = strings.iter().flat_map(one_per_line).collect();
    let plain = |text: &str| Probe { text: text.to_owned(), ..Probe::default() };
    if are_proposed {
        let proposed = columns.iter().filter(|column| column.probe.is_none() && !is_masked(column));
        strings.extend(proposed.map(|column| plain(&column.text)));
    }
    let is = |probe: &Probe, text: &str| probe.text.trim() == text.trim();
    match change {
        ColumnChange::Add(text) => {
            for new in one_per_line(&plain(text.trim())) {
                if !strings.iter().any(|probe| is(probe, &new.text)) {
                    strings.push(new);
                }
            }
        }
        ColumnChange::Remove(text) => {
            strings.retain(|probe| !is(probe, text));
            // With no strings at all the engine would propose its own again. An empty one makes no column.
            if strings.is_empty() {
                strings.push(Probe::default());
            }
        }
        ColumnChange::Expect(text, expect) => {
            strings.iter_mut().filter(|probe| is(probe, text)).for_each(|probe| probe.expect = *expect);
        }
    }
    strings
}

/// Whether the engine proposed a column and then masked a Secret's value in it. Such a text is in no manifest, so it
/// cannot become one of the scenario's strings.
pub fn is_masked(column: &Column) -> bool {
    column.probe.is_none() && column.text.contains("(secret")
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
    fn pinning_a_proposed_column_keeps_its_neighbours_unless_they_are_masked() {
        let columns = [column("a", &[]), column("b", &[]), column("key: (secret 1)", &[])];
        let strings = changed(&[], &columns, &ColumnChange::Expect("b".into(), Some(Cell::Kept)));
        assert_eq!(strings, [probe("a", None), probe("b", Some(Cell::Kept))]);
    }

    #[test]
    fn a_selection_adds_each_new_line_once() {
        let strings = changed(&[probe("a", None)], &[], &ColumnChange::Add("a\n\n   b\n b".into()));
        assert_eq!(strings, [probe("a", None), probe("b", None)]);
    }

    #[test]
    fn a_table_without_its_last_column_stays_empty_until_a_string_is_added() {
        let emptied = changed(&[], &[column("a", &[])], &ColumnChange::Remove("a".into()));
        assert_eq!(emptied, [probe("", None)]);
        assert_eq!(changed(&emptied, &[], &ColumnChange::Add("b".into())), [probe("b", None)]);
    }

    #[test]
    fn one_line_of_a_string_can_be_removed() {
        let strings = changed(&[probe("a\nb", Some(Cell::Erased))], &[], &ColumnChange::Remove("a".into()));
        assert_eq!(strings, [probe("b", Some(Cell::Erased))]);
    }
}
