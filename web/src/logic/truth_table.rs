//! The truth table as it is laid out.

use std::collections::BTreeMap;

use driftlens_model::{Cell, Count, Outcome, Place, Purpose, Report, Rule, RuleId, RuleSource};

use super::{columns, marks, wording};

/// From this many on, rules that select no resource fold into one line.
const FOLD_FROM: usize = 3;

/// Everything that the table shows. It is only drawn again when this changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TruthTable {
    /// The strings.
    pub columns: Vec<TableColumn>,
    /// The rules that are always shown.
    pub rows: Vec<TableRow>,
    /// The rules that select no resource, if there are many.
    pub folded: Vec<TableRow>,
    /// Whether the engine chose the strings.
    pub proposed: bool,
    /// Why cells are unknown, each reason once.
    pub unknown_because: Vec<String>,
}

/// A string, with what all rules together do with it.
#[derive(Clone, Debug, PartialEq)]
pub struct TableColumn {
    /// The string.
    pub text: String,
    /// What happens to it.
    pub combined: (Cell, Count),
    /// What should.
    pub expect: Option<Cell>,
    /// Whether a Secret's value in it is masked, so that nothing can be expected of it.
    pub is_masked: bool,
}

/// A rule, with what it does alone.
#[derive(Clone, Debug, PartialEq)]
pub struct TableRow {
    /// The rule.
    pub label: RuleLabel,
    /// What it does with each string.
    pub cells: Vec<(Cell, Count)>,
}

/// How a rule is named outside its editor.
#[derive(Clone, Debug, PartialEq)]
pub struct RuleLabel {
    /// Its number.
    pub id: RuleId,
    /// Its own text.
    pub text: String,
    /// Where it is configured, and for what.
    pub scope: String,
    /// What it did.
    pub outcome: String,
    /// The CSS class for that.
    pub tone: &'static str,
    /// The comment beside it.
    pub reason: Option<String>,
    /// Where a click leads: to the rule, or for a built-in one to what it erases.
    pub place: Option<Place>,
    /// Whether it is for resource updates only.
    pub for_updates: bool,
    /// Whether it is Argo CD's own, and so is in no editor.
    pub is_built_in: bool,
}

impl RuleLabel {
    fn new(rule: &Rule) -> Self {
        Self {
            id: rule.id,
            text: rule.text.clone(),
            scope: match rule.source {
                RuleSource::Application => format!("Application · {}", rule.selector),
                RuleSource::ArgocdCm => format!("argocd-cm · {}", rule.selector),
                RuleSource::BuiltIn => "Built into Argo CD".to_owned(),
            },
            outcome: wording::outcome(&rule.outcome),
            tone: marks::tone(rule),
            reason: rule.reason.clone(),
            place: rule.place.or(rule.erases.first().copied()),
            for_updates: rule.purpose == Purpose::IgnoreResourceUpdates,
            is_built_in: rule.source == RuleSource::BuiltIn,
        }
    }
}

impl TableColumn {
    /// Whether the expectation holds, if there is one.
    pub fn passes(&self) -> Option<bool> {
        self.expect.map(|expected| expected == self.combined.0)
    }
}

impl TruthTable {
    /// Lays out a report's table.
    pub fn new(report: &Report) -> Self {
        let table = &report.table;
        let counted =
            |cells: &[Cell], counts: &[Count]| cells.iter().copied().zip(counts.iter().copied()).collect::<Vec<_>>();
        let rules: BTreeMap<RuleId, &Rule> = report.rules.iter().map(|rule| (rule.id, rule)).collect();
        let rows: Vec<_> = table.rows.iter().filter_map(|row| Some((*rules.get(&row.rule)?, row))).collect();
        let is_idle = |rule: &Rule| rule.outcome == Outcome::SelectsNothing;
        let folds = rows.iter().filter(|(rule, _)| is_idle(rule)).count() >= FOLD_FROM;

        let mut layout =
            Self { proposed: table.columns.iter().any(|column| column.probe.is_none()), ..Self::default() };
        for (rule, row) in rows {
            let list = if folds && is_idle(rule) { &mut layout.folded } else { &mut layout.rows };
            list.push(TableRow { label: RuleLabel::new(rule), cells: counted(&row.cells, &row.counts) });
        }
        for (column, combined) in table.columns.iter().zip(counted(&table.combined, &table.combined_counts)) {
            layout.columns.push(TableColumn {
                text: column.text.clone(),
                combined,
                expect: column.expect,
                is_masked: columns::is_masked(column),
            });
        }
        for reason in table.rows.iter().flat_map(|row| &row.unknown_because).chain(&table.unknown_because) {
            if !layout.unknown_because.contains(reason) {
                layout.unknown_because.push(reason.clone());
            }
        }
        layout
    }

    /// How many expectations hold, of how many.
    pub fn score(&self) -> (usize, usize) {
        let verdicts = || self.columns.iter().filter_map(TableColumn::passes);
        (verdicts().filter(|passes| *passes).count(), verdicts().count())
    }
}

/// The ignoreResourceUpdates rules that the user wrote or that erase something. The table has no rows for them.
pub fn update_rules(report: &Report) -> Vec<RuleLabel> {
    let matters = |rule: &&Rule| rule.place.is_some() || !rule.erases.is_empty();
    report.rules.iter().filter(matters).map(RuleLabel::new).filter(|label| label.for_updates).collect()
}

#[cfg(test)]
mod tests {
    use driftlens_model::Row;

    use super::*;
    use crate::logic::fixtures::{column, rule};

    fn layout(idle: u32) -> TruthTable {
        let mut report = Report::default();
        for id in 0..=idle {
            report.rules.push(rule(id, if id == 0 { Outcome::FoundNothing } else { Outcome::SelectsNothing }, &[]));
            let row =
                Row { rule: RuleId(id), path: String::new(), cells: vec![], counts: vec![], unknown_because: None };
            report.table.rows.push(row);
        }
        TruthTable::new(&report)
    }

    #[test]
    fn only_many_idle_rules_fold() {
        assert_eq!((layout(2).rows.len(), layout(2).folded.len()), (3, 0));
        assert_eq!((layout(3).rows.len(), layout(3).folded.len()), (1, 3));
    }

    #[test]
    fn an_absent_string_does_not_pass_for_kept() {
        let mut report = Report::default();
        report.table.columns = vec![driftlens_model::Column { expect: Some(Cell::Kept), ..column("typo", &[]) }];
        report.table.combined = vec![Cell::Absent];
        report.table.combined_counts = vec![Count::default()];
        assert_eq!(TruthTable::new(&report).score(), (0, 1));
    }
}
