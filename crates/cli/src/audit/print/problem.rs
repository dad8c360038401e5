//! Rules, findings and skipped files in one shape, so that every format puts the same things first.

use driftlens_model::audit::{AuditFinding, AuditPlace, AuditReport, Level, RuleRow, Skipped};
use driftlens_model::{Purpose, RuleSource, RuleType};

/// A row of the report.
pub struct Problem<'a> {
    /// That of its worst place.
    pub level: Level,
    /// What `driftlens.toml` and a comment call it: a verdict, or a finding's code.
    pub code: &'a str,
    /// The rule, if it is one.
    pub rule: Option<&'a RuleRow>,
    pub message: &'a str,
    pub apps: &'a [String],
    /// The worst first.
    pub places: Vec<AuditPlace>,
}

impl<'a> Problem<'a> {
    pub fn of_rule(row: &'a RuleRow) -> Self {
        Self { rule: Some(row), ..Self::new(row.verdict.into(), &row.message, &row.apps, row.places.clone()) }
    }

    fn of_finding(finding: &'a AuditFinding) -> Self {
        Self::new(&finding.code, &finding.message, &finding.apps, finding.places.clone())
    }

    fn of_skipped(skipped: &'a Skipped) -> Self {
        let Skipped { file, line, level, .. } = skipped;
        let place = AuditPlace { file: file.clone(), line: *line, column: 1, level: *level, accepted: None };
        Self::new("unchecked-rules", &skipped.reason, &[], vec![place])
    }

    fn new(code: &'a str, message: &'a str, apps: &'a [String], mut places: Vec<AuditPlace>) -> Self {
        places.sort_by_key(|place| place.level);
        let level = places.first().map_or(Level::Allow, |place| place.level);
        Self { level, code, rule: None, message, apps, places }
    }

    /// The places at which it is not accepted.
    pub fn open_places(&self) -> &[AuditPlace] {
        &self.places[..self.places.partition_point(|place| place.level != Level::Allow)]
    }

    /// The apps of those places. None where only some places are accepted, since a row does not say which app is whose.
    pub fn open_apps(&self) -> &[String] {
        if self.open_places().len() == self.places.len() { self.apps } else { &[] }
    }

    /// Whether something lets it pass that would not by itself.
    pub fn is_accepted(&self) -> bool {
        self.level == Level::Allow && self.places.iter().any(|place| place.accepted.is_some())
    }

    /// The message with the rule before it, for a format that shows nothing else of the row.
    pub fn whole_message(&self) -> String {
        match self.rule {
            Some(row) => format!("`{}` on {}: {}", rule_text(row), scope(row), self.message),
            None => self.message.to_owned(),
        }
    }
}

/// Every row, the worst first.
pub fn all(report: &AuditReport) -> Vec<Problem<'_>> {
    let mut problems = Vec::from_iter(report.rules.iter().map(Problem::of_rule));
    problems.extend(report.findings.iter().map(Problem::of_finding));
    problems.extend(report.skipped.iter().filter(|file| file.level != Level::Allow).map(Problem::of_skipped));
    problems.sort_by_key(|problem| problem.level);
    problems
}

/// A manager's name alone would read like a field.
pub fn rule_text(row: &RuleRow) -> String {
    match row.rule_type {
        RuleType::ManagedFieldsManager => format!("manager {}", row.text),
        _ if row.text.is_empty() => "\"\"".into(),
        _ => row.text.clone(),
    }
}

/// What a rule is for.
pub fn scope(row: &RuleRow) -> String {
    match (row.source, row.purpose) {
        (_, Purpose::IgnoreResourceUpdates) => format!("{} (resource updates)", row.selector),
        (RuleSource::ArgocdCm, _) => format!("{} (global)", row.selector),
        _ => row.selector.to_string(),
    }
}

/// The word that compilers, GitHub and SARIF have for a level.
pub fn level_word(level: Level) -> &'static str {
    match level {
        Level::Deny => "error",
        Level::Warn => "warning",
        Level::Allow => "note",
    }
}

/// Such as `apps/shop.yaml:12`.
pub fn place_name(place: &AuditPlace) -> String {
    format!("{}:{}", place.file, place.line)
}

/// The first few items, and how many more there are.
pub fn first_few<T>(items: &[T], most: usize, show: impl Fn(&T) -> String) -> String {
    let shown = items.iter().take(most).map(show).collect::<Vec<_>>().join(", ");
    if items.len() > most { format!("{shown} and {} more", items.len() - most) } else { shown }
}
