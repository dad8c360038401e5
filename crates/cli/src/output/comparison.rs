//! The result of `diff`, for people.

use driftlens_model::{AppStatus, Comparison, Resource, Standing, SyncStatus};

use super::{difference, terminal};
use crate::verdict::Evaluated;

/// One section for each resource, one for what was assumed, and the app's verdict.
pub fn sections(evaluated: &Evaluated, app: &AppStatus) -> Vec<String> {
    let resources = evaluated.report.resources.iter();
    let mut sections: Vec<_> =
        resources.filter_map(|resource| Some(one(evaluated, resource, resource.comparison.as_ref()?))).collect();
    sections.extend(assumptions(evaluated, app));
    let because = app.unknown_because.as_ref().map(|because| format!(". {because}")).unwrap_or_default();
    sections.push(terminal::indented(0, &format!("App: {}{because}", verdict(app.status, app.status_without_rules))));
    sections
}

/// What was assumed for the app and for any of its resources, each once.
pub fn assumptions(evaluated: &Evaluated, app: &AppStatus) -> Option<String> {
    let comparisons = evaluated.report.resources.iter().filter_map(|resource| resource.comparison.as_ref());
    let mut lines = Vec::new();
    for sentence in app.assumptions.iter().chain(comparisons.flat_map(|comparison| &comparison.assumptions)) {
        let line = terminal::indented(1, sentence);
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    (!lines.is_empty()).then(|| format!("Assumed\n{}", lines.concat()))
}

fn verdict(status: SyncStatus, without_rules: SyncStatus) -> String {
    if status == without_rules { status.to_string() } else { format!("{status} ({without_rules} without the rules)") }
}

fn one(evaluated: &Evaluated, resource: &Resource, comparison: &Comparison) -> String {
    let standing = comparison.standing.word();
    let heading = match (comparison.status.zip(comparison.status_without_rules), comparison.standing) {
        (Some((with, without)), Standing::Compared) => {
            format!("{}, by the {}", verdict(with, without), comparison.strategy.name())
        }
        (Some((SyncStatus::Unknown, _)), _) => SyncStatus::Unknown.to_string(),
        (Some((with, _)), _) => format!("{with}, {standing}"),
        (None, _) => standing.to_owned(),
    };
    let mut text = terminal::indented(0, &format!("{resource}: {heading}"));
    text.extend(comparison.note.iter().map(|note| terminal::indented(1, note)));
    text.extend(comparison.differences.iter().map(|one| difference::lines(&evaluated.subject, one)));
    for other in comparison.alternatives.iter().filter(|other| Some(other.status) != comparison.status) {
        text +=
            &terminal::indented(1, &format!("The {} would say {}. {}", other.strategy.name(), other.status, other.how));
    }
    text
}
