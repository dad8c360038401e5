//! Pointing at a rule, a line or a cell lights up the others.

use driftlens_model::{Input, Place, Purpose, Report, Rule, RuleId};
use serde::Serialize;

/// What the pointer or the keyboard is on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pointed {
    /// A line and column of an editor.
    Text(Input, (u32, u32)),
    /// A row, a column or, with both, a cell of the table.
    Table(Option<RuleId>, Option<usize>),
}

/// The rules and columns that are lit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spotlight {
    /// The rules.
    pub rules: Vec<RuleId>,
    /// The columns, by index.
    pub columns: Vec<usize>,
}

/// A lit stretch of text. `Light` in web/glue/editor/lights.ts is the other side.
#[derive(Debug, PartialEq, Serialize)]
pub struct Light {
    place: Place,
    kind: &'static str,
}

impl Light {
    /// The light on the field that a rule is proposed for.
    pub fn field(place: Place) -> Self {
        Self { place, kind: "field" }
    }
}

impl Spotlight {
    /// What belongs to the thing that is pointed at.
    pub fn on(report: &Report, pointed: Pointed) -> Self {
        let (input, position) = match pointed {
            Pointed::Table(rule, column) => {
                return Self { rules: Vec::from_iter(rule), columns: Vec::from_iter(column) };
            }
            Pointed::Text(input, position) => (input, position),
        };
        let on_line = |place: &Place| place.input == input && (place.line..=place.end_line).contains(&position.0);
        let under = |place: &Place| place.input == input && (place.start()..=place.end()).contains(&position);
        let hit_by = |hits: &dyn Fn(&Place) -> bool| {
            let rules = report.rules.iter().filter(|rule| places(rule).any(hits));
            let columns = report.table.columns.iter().enumerate().filter(|(_, column)| column.places.iter().any(hits));
            Self { rules: rules.map(|rule| rule.id).collect(), columns: columns.map(|(index, _)| index).collect() }
        };
        // One line of flow style can hold what several rules erase, so the column decides where it can.
        let exact = hit_by(&under);
        if exact.rules.is_empty() { hit_by(&on_line) } else { exact }
    }

    /// What to light in one input.
    pub fn lights(&self, report: &Report, input: Input) -> Vec<Light> {
        let rules = report.rules.iter().filter(|rule| self.rules.contains(&rule.id));
        let strings = self.columns.iter().filter_map(|index| report.table.columns.get(*index));
        let rules = rules.flat_map(places).map(|place| Light { place: *place, kind: "rule" });
        let strings = strings.flat_map(|column| &column.places).map(|place| Light { place: *place, kind: "string" });
        rules.chain(strings).filter(|light| light.place.input == input).collect()
    }
}

/// Where a click on a rule's cell leads: to an occurrence that the rule erases, else to the first.
pub fn occurrence(report: &Report, rule: Option<RuleId>, column: usize) -> Option<Place> {
    let places = &report.table.columns.get(column)?.places;
    let rule = report.rules.iter().find(|found| Some(found.id) == rule && found.purpose == Purpose::IgnoreDifferences);
    let is_erased = |place: &&Place| rule.is_some_and(|rule| rule.erases.iter().any(|erased| erased.contains(place)));
    places.iter().find(is_erased).or(places.first()).copied()
}

fn places(rule: &Rule) -> impl Iterator<Item = &Place> {
    rule.place.iter().chain(&rule.erases)
}

#[cfg(test)]
mod tests {
    use driftlens_model::Outcome;

    use super::*;
    use crate::logic::fixtures::{column, place, rule};

    /// Two rules that each erase a part of line 7.
    fn report() -> Report {
        let left = place(Input::Live, 7, 5, 10);
        let right = place(Input::Live, 7, 20, 30);
        let erased = Outcome::Erased { fields: 1 };
        let mut report =
            Report { rules: vec![rule(1, erased.clone(), &[left]), rule(2, erased, &[right])], ..Report::default() };
        report.table.columns = vec![column("a", &[place(Input::Live, 2, 1, 2), right])];
        report
    }

    #[test]
    fn the_column_tells_apart_the_rules_of_one_line() {
        let lit = |column| Spotlight::on(&report(), Pointed::Text(Input::Live, (7, column)));
        assert_eq!(lit(25), Spotlight { rules: vec![RuleId(2)], columns: vec![0] });
        assert_eq!(lit(1).rules, [RuleId(1), RuleId(2)]);
    }

    #[test]
    fn a_rule_lights_what_it_erases() {
        let spotlight = Spotlight::on(&report(), Pointed::Text(Input::Rules, (1, 1)));
        assert_eq!(
            spotlight.lights(&report(), Input::Live),
            [Light { place: place(Input::Live, 7, 5, 10), kind: "rule" }]
        );
    }

    #[test]
    fn a_cell_leads_to_the_occurrence_that_its_rule_erases() {
        let line = |rule| occurrence(&report(), Some(RuleId(rule)), 0).unwrap().line;
        assert_eq!((line(1), line(2)), (2, 7));
    }
}
