//! Small parts of a sync's report, for tests.

use driftlens_model::{
    Action, ApplyMethod, Difference, Nature, Phase, Plan, PlanStep, Report, Resource, RuleId, StepKind, SyncResult,
    Write,
};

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
    PlanStep { phase, wave, kind: "Job".into(), name: "a".into(), does, resource: None, is_awaited: true, note: None }
}

pub fn report(resources: Vec<Resource>, steps: Vec<PlanStep>) -> Report {
    Report { resources, plan: Some(Plan { steps, ..Plan::default() }), ..Report::default() }
}
