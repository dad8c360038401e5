//! Small parts of reports, for tests.

use driftlens_model::course::{Course, Step};
use driftlens_model::{Column, Input, Outcome, Place, Purpose, Rule, RuleId, RuleSource, RuleType, Selector};

pub fn place(input: Input, line: u32, column: u32, end_column: u32) -> Place {
    Place { input, file: None, line, column, end_line: line, end_column }
}

/// A pointer on line `id` of the rules.
pub fn rule(id: u32, outcome: Outcome, erases: &[Place]) -> Rule {
    Rule {
        id: RuleId(id),
        rule_type: RuleType::JsonPointer,
        purpose: Purpose::IgnoreDifferences,
        source: RuleSource::Application,
        selector: Selector::default(),
        text: "/spec".into(),
        place: Some(place(Input::Rules, id, 3, 8)),
        reason: None,
        outcome,
        erases: erases.to_vec(),
    }
}

/// A column that the engine proposed.
pub fn column(text: &str, places: &[Place]) -> Column {
    Column { text: text.into(), probe: None, expect: None, places: places.to_vec() }
}

/// A course whose steps have these ids, and nothing to do.
pub fn course(id: &str, steps: &[&str]) -> Course {
    let step = |id: &&str| Step {
        id: id.to_string(),
        title: id.to_string(),
        task: vec![],
        view: String::new(),
        start: Default::default(),
        editable: vec![Input::Rules],
        goal: Default::default(),
        hints: vec![],
        solution: Default::default(),
        takeaway: vec![],
    };
    Course { id: id.into(), title: id.into(), summary: vec![], minutes: None, steps: steps.iter().map(step).collect() }
}
