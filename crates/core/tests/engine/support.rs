//! Scenarios to test with.

use std::path::PathBuf;

use driftlens_core::evaluate;
use driftlens_model::{Finding, Report, Scenario};
use proptest::test_runner::{Config, RngSeed};

pub fn project_path(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

pub fn resource(name: &str) -> String {
    std::fs::read_to_string(project_path(&format!("tests/conformance/resources/{name}.yaml"))).unwrap()
}

pub fn scenario(rules: &str, live: &str) -> Scenario {
    Scenario { rules: rules.into(), live: live.into(), ..Scenario::default() }
}

/// The report for these rules on the Deployment of the conformance cases.
pub fn on_deployment(rules: &str) -> Report {
    evaluate(&scenario(rules, &resource("deployment")))
}

#[track_caller]
pub fn finding<'a>(report: &'a Report, code: &str) -> &'a Finding {
    report
        .findings
        .iter()
        .find(|finding| finding.code.as_str() == code)
        .unwrap_or_else(|| panic!("no {code}: {:#?}", report.findings))
}

/// What is erased from the first live resource, other than its status.
pub fn erased(report: &Report) -> Vec<&str> {
    let erased = &report.resources[0].live.as_ref().unwrap().erased;
    erased.iter().map(|erased| erased.pointer.as_str()).filter(|pointer| *pointer != "/status").collect()
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
