//! `sameApplications`: what an ApplicationSet must make.

use driftlens_manifest::Value;
use driftlens_model::{Expectation, GeneratedApplication, Report};
use serde_json::json;

use crate::{
    course_file::changes,
    report::expectations::expectation,
    support::words::{code, list},
};

/// Met if they are those of any one right answer. Otherwise it tells how they differ from the solution's.
pub(super) fn are_the_same(report: &Report, right: &[Report]) -> Expectation {
    let differences: Option<Vec<String>> =
        right.iter().map(|right| difference(&report.applications, &right.applications)).collect();
    let instead = differences.and_then(|differences| differences.into_iter().next());
    expectation("each Application is as the task asks".into(), instead)
}

fn difference(made: &[GeneratedApplication], wanted: &[GeneratedApplication]) -> Option<String> {
    if let Some(extra) = made.iter().find(|made| wanted.iter().all(|wanted| wanted.name != made.name)) {
        return Some(format!("{} is made too", code(&extra.name)));
    }
    let mut names = Vec::new();
    let mut first_field = None;
    for wanted in wanted {
        let Some(made) = made.iter().find(|made| made.name == wanted.name) else {
            return Some(format!("{} is not made", code(&wanted.name)));
        };
        if let Some(change) = changes::between(&comparable(wanted), &comparable(made)).first() {
            names.push(code(&wanted.name));
            first_field.get_or_insert(change.path.to_string());
        }
    }
    first_field.map(|field| format!("{} is wrong in {}", code(field), list(names)))
}

/// Argo CD reads sync options in any order.
fn comparable(application: &GeneratedApplication) -> Value {
    let mut whole = json!({"metadata": application.metadata, "spec": application.spec});
    if let Some(serde_json::Value::Array(options)) = whole.pointer_mut("/spec/syncPolicy/syncOptions") {
        let sorted: std::collections::BTreeSet<String> = options.iter().map(ToString::to_string).collect();
        *options = sorted.into_iter().map(Into::into).collect();
    }
    Value::from(&whole)
}
