//! Small parts of reports, for tests.

use driftlens_model::course::{Course, Step};
use driftlens_model::{
    Action, ApplyMethod, Column, Difference, Input, Nature, Outcome, Phase, Place, Plan, PlanStep, Purpose, Report,
    Resource, Rule, RuleId, RuleSource, RuleType, Selector, Side, StepKind, SyncResult, Write,
};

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
        right_answers: vec![],
        wrong_answers: vec![],
        takeaway: vec![],
    };
    Course { id: id.into(), title: id.into(), summary: vec![], minutes: None, steps: steps.iter().map(step).collect() }
}

pub fn change(field: &str, live: Option<&str>, predicted: Option<&str>, hidden_by: &[u32]) -> Difference {
    Difference {
        field: field.into(),
        live: live.map(Into::into),
        predicted: predicted.map(Into::into),
        nature: Nature::Change,
        writers: vec![],
        hidden_by: hidden_by.iter().copied().map(RuleId).collect(),
        critical: false,
        live_place: None,
        desired_place: None,
    }
}

/// A Deployment that is applied client-side.
pub fn resource(name: &str, action: Action, changes: Vec<Difference>) -> Resource {
    let write = Write {
        method: ApplyMethod::ClientSide,
        respects_ignore_differences: false,
        action,
        failure: None,
        changes,
        next_status: None,
        overruled_by: None,
        rows: None,
    };
    let sync = SyncResult {
        write,
        method_because: String::new(),
        annotation_bytes: 0,
        fits: true,
        taken: vec![],
        notes: vec![],
        size_cures: vec![],
        variants: vec![],
        result: None,
    };
    Resource { kind: "Deployment".into(), name: name.into(), sync: Some(sync), ..Resource::default() }
}

pub fn step(phase: Phase, wave: i64, does: StepKind) -> PlanStep {
    PlanStep {
        phase,
        wave,
        kind: "Job".into(),
        namespace: String::new(),
        name: "a".into(),
        stays: false,
        does,
        resource: None,
        is_awaited: true,
        note: None,
    }
}

pub fn report(resources: Vec<Resource>, steps: Vec<PlanStep>) -> Report {
    Report { resources, plan: Some(Plan { steps, ..Plan::default() }), ..Report::default() }
}

/// A copy of a resource of which nothing is erased.
pub fn side(place: Place) -> Side {
    Side {
        place,
        erased: vec![],
        erased_for_updates: vec![],
        normalized: None,
        remainder: None,
        managers: vec![],
        has_last_applied: false,
    }
}
