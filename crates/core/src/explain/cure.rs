//! The parts of a report for what only printed text shows. Nothing of that can be run.

use driftlens_model::{Cause, Comparison, Cure, CureKind, Diagnosis, ResourceRole, Strategy, SyncStatus};

pub(super) fn cure(kind: CureKind, title: &str, summary: &str, snippet: &str) -> Cure {
    Cure {
        kind,
        title: title.into(),
        summary: summary.into(),
        snippet: snippet.into(),
        edits: Vec::new(),
        status: SyncStatus::Unknown,
        verified: false,
        side_effects: String::new(),
        warning: None,
    }
}

/// A diagnosis of a resource as a whole.
pub(super) fn diagnosis(cause: Cause, explanation: &str, cures: Vec<Cure>) -> Diagnosis {
    Diagnosis {
        cause,
        explanation: explanation.into(),
        fields: Vec::new(),
        differences: Vec::new(),
        is_likely: cause != Cause::Unknown,
        warning: None,
        cures,
    }
}

pub(super) fn comparison(standing: ResourceRole, status: SyncStatus) -> Comparison {
    Comparison {
        standing,
        strategy: Strategy::ThreeWay,
        strategy_because: "The printed text does not say how it was compared.".into(),
        status: Some(status),
        status_without_rules: Some(status),
        note: None,
        assumptions: Vec::new(),
        differences: Vec::new(),
        diagnoses: Vec::new(),
        alternatives: Vec::new(),
        rows: None,
        normalized_live: None,
        predicted_live: None,
    }
}
