//! An audit's summary, and the order of its table.

use std::cmp::Ordering;

use driftlens_model::audit::{Accepted, AuditPlace, AuditReport, Level, RuleRow, Verdict};
use driftlens_model::{Purpose, RuleSource, RuleType};

use super::wording::count;

/// A column of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Column {
    #[default]
    Verdict,
    Rule,
    Resources,
    Apps,
    Place,
}

impl Column {
    /// From left to right.
    pub const ALL: [Self; 5] = [Self::Verdict, Self::Rule, Self::Resources, Self::Apps, Self::Place];

    /// Its heading.
    pub fn label(self) -> &'static str {
        match self {
            Self::Verdict => "Verdict",
            Self::Rule => "Rule",
            Self::Resources => "For",
            Self::Apps => "Apps",
            Self::Place => "Where",
        }
    }

    fn compare(self, left: &RuleRow, right: &RuleRow) -> Ordering {
        match self {
            // The report has the worst first.
            Self::Verdict => Ordering::Equal,
            Self::Rule => left.text.cmp(&right.text),
            Self::Resources => left.selector.to_string().cmp(&right.selector.to_string()),
            Self::Apps => left.apps.len().cmp(&right.apps.len()),
            Self::Place => first_place(left).cmp(&first_place(right)),
        }
    }
}

fn first_place(row: &RuleRow) -> Option<(&str, u32)> {
    row.places.first().map(|place| (place.file.as_str(), place.line))
}

/// How the table is sorted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Order {
    /// By what.
    pub column: Column,
    /// Whether the last comes first.
    pub is_descending: bool,
}

impl Order {
    /// The order after a click on a column's heading. Of apps, the most come first.
    pub fn after_click(self, column: Column) -> Self {
        let is_descending = if column == self.column { !self.is_descending } else { column == Column::Apps };
        Self { column, is_descending }
    }

    /// The indices of the rows in this order.
    pub fn of(self, rows: &[RuleRow]) -> Vec<usize> {
        let mut indices = Vec::from_iter(0..rows.len());
        indices.sort_unstable_by(|left, right| {
            let ordering = self.column.compare(&rows[*left], &rows[*right]).then(left.cmp(right));
            if self.is_descending { ordering.reverse() } else { ordering }
        });
        indices
    }
}

/// Whether the audit passed, with the counts behind that.
pub fn outcome(report: &AuditReport) -> String {
    if report.is_empty() {
        return "Nothing to audit".to_owned();
    }
    let word = if report.fails() { "failed" } else { "passed" };
    let errors = count(report.count(Level::Deny), "error");
    format!("Audit {word}: {errors}, {}", count(report.count(Level::Warn), "warning"))
}

/// What was looked at, and what the rules come to.
pub fn counts(report: &AuditReport) -> Vec<String> {
    let summary = report.summary;
    let files = count(summary.files, "file");
    if report.is_empty() {
        return vec![format!("No Application, ApplicationSet or argocd-cm was found in {files}.")];
    }
    let applications = count(summary.applications, "Application");
    let mut looked_at = format!("{applications} in {files}; manifests known for {}", summary.with_manifests);
    if !report.skipped.is_empty() {
        looked_at += &format!("; {} skipped", count(report.skipped.len(), "file"));
    }
    let verdicts = Verdict::ALL.into_iter().filter(|verdict| report.rules_with(*verdict) > 0);
    let verdicts = Vec::from_iter(verdicts.map(|verdict| format!("{} {verdict}", report.rules_with(verdict))));
    let rules = match report.rules.len() {
        0 => "No ignore rules.".to_owned(),
        rules => format!("{}: {}.", count(rules, "rule"), verdicts.join(", ")),
    };
    let mut sentences = vec![format!("{looked_at}."), rules];
    if summary.need_rendering > 0 && report.rules_with(Verdict::NeedsLive) > 0 {
        let apps = count(summary.need_rendering, "more app");
        sentences.push(format!("`driftlens audit --render` runs Helm and Kustomize for the manifests of {apps}."));
    }
    sentences
}

/// What sets a rule apart from an Application's pointer or expression for the diff.
pub fn traits(row: &RuleRow) -> String {
    let mut words = Vec::new();
    if row.rule_type == RuleType::ManagedFieldsManager {
        words.push("field manager");
    }
    if row.source == RuleSource::ArgocdCm {
        words.push("in argocd-cm");
    }
    if row.purpose == Purpose::IgnoreResourceUpdates {
        words.push("for resource updates");
    }
    words.join(", ")
}

/// What accepts the problem at a place, if anything does.
pub fn acceptance(place: &AuditPlace) -> Option<String> {
    Some(match place.accepted.as_ref()? {
        Accepted::Configuration => "Allowed by driftlens.toml".to_owned(),
        Accepted::Comment { reason } => format!("Allowed: {reason}"),
        Accepted::Baseline => "In the baseline".to_owned(),
    })
}
