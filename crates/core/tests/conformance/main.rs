//! Holds the engine to what Argo CD really answers. `tests/conformance/README.md` describes the cases.

mod case;
mod document;
mod expectation;
mod open;

use std::thread;

use driftlens_core::{STACK_BYTES, scenario_file};

use crate::case::Case;

macro_rules! suites {
    ($($suite:ident),* $(,)?) => {$(
        #[test]
        fn $suite() {
            run(&stringify!($suite).replace('_', "-"));
        }
    )*};
}

suites![
    appset,
    causes,
    sync,
    sync_switched,
    size,
    order,
    retry,
    findings_sync,
    verdict_three_way,
    verdict_structured,
    verdict_server_side,
    verdict_switched,
    findings_verdict,
    paste,
    findings,
    rules_alone,
    pointer,
    jq,
    select,
    updates,
    yaml,
    table
];

fn run(suite: &str) {
    let cases = Case::read_suite(suite);
    assert!(!cases.is_empty(), "the suite {suite} has no case");
    let open = open::cases(suite);
    let gone = open.iter().filter(|name| cases.iter().all(|case| case.name != **name));
    let mut faults: Vec<_> =
        gone.map(|name| format!("{name}\n    is listed as open, and there is no such case")).collect();

    let wanted = std::env::var("CASE").unwrap_or_default();
    for case in cases.iter().filter(|case| case.name.contains(&wanted)) {
        match (disagreement(case), open.contains(&case.name.as_str())) {
            (Some(why), false) => faults.push(format!("{}\n    {why}", case.name)),
            (None, true) => faults.push(format!("{}\n    agrees now: take it out of open.rs and the docs", case.name)),
            (Some(_), true) | (None, false) => {}
        }
    }
    assert!(faults.is_empty(), "{suite}: {} of {} cases are wrong\n{}", faults.len(), cases.len(), faults.join("\n"));
}

/// What is wrong with the engine's answer, if anything. A panic is never an open case: it fails the suite.
fn disagreement(case: &Case) -> Option<expectation::Disagreement> {
    let file = case.scenario_file();
    let engine = thread::Builder::new().name(case.name.replace('\0', "")).stack_size(STACK_BYTES).spawn(move || {
        let scenario = scenario_file::read(&file).map_err(expectation::Disagreement::Refused)?;
        Ok(serde_json::to_value(driftlens_core::evaluate(&scenario)).expect("a report has a JSON form"))
    });
    let report = engine.expect("a thread starts").join().expect("the engine does not panic");
    report.and_then(|report| expectation::check(case, &report)).err()
}
