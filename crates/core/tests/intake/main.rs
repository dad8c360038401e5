//! Whatever people have, through the sorter and the engine.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod diffs;
mod errors;
mod secrets;
mod sorting;

use driftlens_core::{evaluate, intake::sort};
use driftlens_model::{
    Report,
    intake::{Paste, Sorted},
};

/// A file of `tests/outputs`.
fn sample(path: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/outputs/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn sorted(text: &str) -> Sorted {
    sort(&[Paste { name: String::new(), text: text.into() }], &[])
}

fn report(text: &str) -> Report {
    evaluate(&sorted(text).scenario)
}

/// Each resource's kind and status.
fn statuses(report: &Report) -> Vec<String> {
    let status = |resource: &driftlens_model::Resource| {
        Some(format!("{} {}", resource.kind, resource.comparison.as_ref()?.status?))
    };
    let mut all: Vec<_> = report.resources.iter().filter_map(status).collect();
    all.sort();
    all
}
