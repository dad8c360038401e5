//! Repositories to test with.

use driftlens_audit::{Audit, Checkout, File, GivenManifests, Options};
use driftlens_model::audit::AuditReport;

pub const REPLICAS: &str = "{group: apps, kind: Deployment, jsonPointers: [/spec/replicas]}";
pub const ALL_SECRETS: &str = "{kind: Secret, jsonPointers: [/data]}";

pub const DEPLOYMENT: &str = "apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: web}]}
";

/// The first entry is on line 8.
pub fn application(name: &str, source: &str, entries: &[&str]) -> String {
    let entries: String = entries.iter().map(|entry| format!("  - {entry}\n")).collect();
    format!(
        "apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {{name: {name}}}
spec:
  source: {{repoURL: 'https://git.example.com/platform.git', {source}}}
  destination: {{server: 'https://kubernetes.default.svc', namespace: {name}}}
  ignoreDifferences:
{entries}"
    )
}

/// An Application whose manifests are not in the repository.
pub fn chart(name: &str, entries: &[&str]) -> String {
    application(name, "chart: remote", entries)
}

pub fn checkout(files: &[(&str, &str)]) -> Checkout {
    Checkout::new(files.iter().map(|(path, text)| File::new(*path, *text)).collect())
}

pub fn given(files: &[(&str, &str)]) -> GivenManifests {
    let mut given = GivenManifests::default();
    given.add(checkout(files).files().to_vec()).expect("they are manifests");
    given
}

pub fn audit_with(files: &[(&str, &str)], options: &Options<'_>) -> AuditReport {
    Audit::new(&checkout(files), options).report()
}

pub fn audit(files: &[(&str, &str)]) -> AuditReport {
    audit_with(files, &Options::default())
}

/// Each row as `VERDICT TEXT FILE:LINE…`.
pub fn rows(report: &AuditReport) -> Vec<String> {
    let row = |row: &driftlens_model::audit::RuleRow| {
        let places: String = row.places.iter().map(|place| format!(" {}:{}", place.file, place.line)).collect();
        format!("{} {}{places}", row.verdict, row.text)
    };
    report.rules.iter().map(row).collect()
}

/// Each finding as `CODE FILE:LINE`.
pub fn findings(report: &AuditReport) -> Vec<String> {
    report.findings.iter().map(|own| format!("{} {}:{}", own.code, own.places[0].file, own.places[0].line)).collect()
}
