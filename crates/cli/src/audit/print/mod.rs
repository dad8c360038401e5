//! An audit's report in each format but JSON, which is the report itself.

pub mod github;
pub mod markdown;
mod problem;
pub mod sarif;
mod summary;
pub mod text;

use driftlens_model::audit::AuditReport;

/// Gives every file in a report another name.
pub fn rename_files(report: &mut AuditReport, rename: impl Fn(&str) -> String) {
    let of_rules = report.rules.iter_mut().flat_map(|row| &mut row.places);
    let of_findings = report.findings.iter_mut().flat_map(|finding| &mut finding.places);
    let of_options = report.compare_options.iter_mut().flat_map(|option| &mut option.places);
    let of_places = of_rules.chain(of_findings).chain(of_options).map(|place| &mut place.file);
    for file in of_places.chain(report.skipped.iter_mut().map(|skipped| &mut skipped.file)) {
        *file = rename(file);
    }
}
