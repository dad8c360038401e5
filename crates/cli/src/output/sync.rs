//! The result of `plan`, for people.

use driftlens_model::{
    ANNOTATION_LIMIT, ANNOTATION_WARNING, Phase, Plan, PlanStep, Report, Resource, Severity, StepKind, SyncResult,
    SyncStatus,
};

use super::{applications, comparison, difference, terminal};
use crate::verdict::{Evaluated, Status};

/// The most waits between retries that are listed.
const MAX_WAITS: usize = 12;

/// The order, each resource of which there is more to say, the retries, what was assumed, and how the sync ends.
pub fn sections(evaluated: &Evaluated, plan: &Plan, status: Status) -> Vec<String> {
    let Evaluated { subject, report } = evaluated;
    let mut sections = Vec::from_iter(applications::section(report).into_iter().chain(order(report, plan)));
    sections
        .extend(report.resources.iter().filter_map(|resource| details(evaluated, resource, resource.sync.as_ref()?)));
    sections.push(retries(plan));
    sections.extend(report.app.as_ref().and_then(|app| comparison::assumptions(evaluated, app)));
    let outcome = match &plan.failure {
        Some(failure) => failure,
        None if status == Status::Unusable => "What the sync would do is not known.",
        None if report.findings.iter().any(|finding| finding.severity == Severity::Warning) => {
            "No refusal is foreseen, but there are warnings."
        }
        None => "No refusal is foreseen.",
    };
    let is_first = subject.scenario.live.trim().is_empty();
    let first = if is_first { "With nothing live, this is a first sync. " } else { "" };
    sections.push(terminal::indented(0, &format!("{first}{outcome}")));
    sections
}

fn order(report: &Report, plan: &Plan) -> Option<String> {
    let row = |step: &PlanStep| {
        let resource = step.resource.and_then(|index| report.resources.get(index));
        let write = resource.and_then(|resource| resource.sync.as_ref()).map(|sync| &sync.write);
        let outcome = match (step.does, write) {
            (StepKind::CreateNamespace, _) => "created if missing".to_owned(),
            (StepKind::Prune, _) => "up for pruning".to_owned(),
            (StepKind::Hook, _) if step.phase == Phase::SyncFail => "hook, only if the sync fails".to_owned(),
            (StepKind::Hook, Some(write)) => format!("hook, {}", write.action.word()),
            (_, write) => write.map_or("", |write| write.action.word()).to_owned(),
        };
        let named = resource.filter(|resource| !resource.name.is_empty());
        vec![
            format!("{:?}", step.phase),
            step.wave.to_string(),
            named.map_or_else(|| format!("{} {}", step.kind, step.name), ToString::to_string),
            write.map_or("", |write| write.method.name()).to_owned(),
            step.note.as_ref().map_or_else(|| outcome.clone(), |note| format!("{outcome}. {note}")),
        ]
    };
    let heading = ["Phase", "Wave", "Resource", "Method", "Outcome"].map(String::from).to_vec();
    let rows: Vec<_> = [heading].into_iter().chain(plan.steps.iter().map(row)).collect();
    (!plan.steps.is_empty()).then(|| terminal::columns(&rows))
}

fn details(evaluated: &Evaluated, resource: &Resource, sync: &SyncResult) -> Option<String> {
    let write = &sync.write;
    let mut text: String = write.changes.iter().map(|change| difference::lines(&evaluated.subject, change)).collect();
    let taken = sync.taken.iter().map(|taken| format!("It takes `{}` from `{}`.", taken.field, taken.manager));
    let size = (sync.annotation_bytes >= ANNOTATION_WARNING)
        .then(|| format!("Its annotations would have {} of at most {ANNOTATION_LIMIT} bytes.", sync.annotation_bytes));
    for sentence in write.failure.iter().chain(&sync.notes).cloned().chain(taken).chain(size) {
        text += &terminal::indented(1, &sentence);
    }
    for cure in &sync.size_cures {
        text += &terminal::indented(1, &format!("Cure: {}. {}", cure.title, cure.side_effects));
        text.extend(terminal::lines(&cure.snippet).lines().map(|line| format!("    {line}\n")));
    }
    let unsettled = write.next_status.filter(|status| *status != SyncStatus::Synced);
    text.extend(unsettled.map(|status| terminal::indented(1, &format!("Afterwards it is {status}."))));
    let heading = terminal::indented(0, &format!("{resource}: {}", write.action.word()));
    (!text.is_empty()).then(|| heading + &text)
}

fn retries(plan: &Plan) -> String {
    let mut text = format!("Retries\n{}", terminal::indented(1, &plan.retry_because));
    if !plan.retry_waits.is_empty() {
        let more = (plan.retry_waits.len() > MAX_WAITS).then(|| "…".to_owned());
        let waits: Vec<_> = plan.retry_waits.iter().take(MAX_WAITS).map(|wait| time(*wait)).chain(more).collect();
        let total = match plan.retry_forever {
            true => "for ever".to_owned(),
            false => format!("{} in all, {} of waiting", plan.retry_limit, time(plan.retry_total)),
        };
        text += &format!("  After {} ({total})\n", waits.join(", "));
    }
    text
}

/// Seconds as Go writes a duration, without the parts that are zero.
fn time(seconds: f64) -> String {
    let parts = [
        ((seconds / 3600.0).floor(), 'h'),
        ((seconds % 3600.0 / 60.0).floor(), 'm'),
        ((seconds % 60.0 * 1e3).round() / 1e3, 's'),
    ];
    let text: String =
        parts.iter().filter(|(count, _)| *count > 0.0).map(|(count, unit)| format!("{count}{unit}")).collect();
    if text.is_empty() { "0s".to_owned() } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_leaves_out_what_is_zero() {
        assert_eq!([0.0, 0.5, 120.0, 3610.0].map(time), ["0s", "0.5s", "2m", "1h10s"]);
    }
}
