//! The result of `plan`, for people.

use driftlens_model::{
    ANNOTATION_LIMIT, ANNOTATION_WARNING, Phase, Plan, PlanStep, Report, Resource, Severity, StepKind, SyncResult,
    SyncStatus, Write,
};

use super::{applications, comparison, difference, layout};
use crate::evaluation::Evaluation;
use crate::input::LoadedScenario;
use crate::status::ExitStatus;

/// The most waits between retries that are listed. Dots stand for the rest.
const MAX_WAITS_LISTED: usize = 12;

/// The Applications, the order, each resource of which there is more to say, the retries, what was assumed, and how
/// the sync ends.
pub fn sections(evaluation: &Evaluation, status: ExitStatus) -> Vec<String> {
    let Evaluation { loaded, report, .. } = evaluation;
    let mut sections = Vec::from_iter(applications::generated(report));
    let Some(plan) = &report.plan else { return sections };
    sections.extend(applications::in_use(report));
    sections.extend(order(report, plan));
    for resource in &report.resources {
        if let Some(result) = &resource.sync {
            sections.extend(resource_section(loaded, resource, result));
        }
    }
    sections.push(retries(plan));
    sections.extend(comparison::assumptions(report));
    sections.push(last_line(report, plan, status));
    sections
}

fn last_line(report: &Report, plan: &Plan, status: ExitStatus) -> String {
    let mut sentences = Vec::new();
    if report.unreadable.is_empty() && report.resources.iter().all(|resource| resource.live.is_none()) {
        sentences.push("With nothing live, this is a first sync.");
    }
    if let Some(failure) = &plan.failure {
        sentences.push(failure);
    } else if status == ExitStatus::Unusable {
        sentences.push("What the sync would do is not known.");
    } else if status == ExitStatus::Passed {
        let has_warning = report.findings.iter().any(|finding| finding.severity == Severity::Warning);
        sentences.push(if has_warning {
            "No refusal is foreseen, but there are warnings."
        } else {
            "No refusal is foreseen."
        });
    }
    sentences.extend(plan.data_loss.as_deref());
    layout::indented(0, &sentences.join(" "))
}

fn order(report: &Report, plan: &Plan) -> Option<String> {
    if plan.steps.is_empty() {
        return None;
    }
    let mut rows = vec![["Phase", "Wave", "Resource", "Method", "Outcome"].map(String::from).to_vec()];
    rows.extend(plan.steps.iter().map(|step| step_row(report, step)));
    Some(layout::columns(&rows))
}

fn step_row(report: &Report, step: &PlanStep) -> Vec<String> {
    let resource = step.resource.and_then(|index| report.resources.get(index));
    let write = resource.and_then(|resource| resource.sync.as_ref()).map(|result| &result.write);
    let name = match resource {
        Some(resource) if !resource.name.is_empty() => resource.to_string(),
        _ => format!("{} {}", step.kind, step.name),
    };
    let method = write.map_or("", |write| write.method.name());
    let mut outcome = step_outcome(step, write);
    if let Some(note) = &step.note {
        outcome += &format!(". {note}");
    }
    vec![format!("{:?}", step.phase), step.wave.to_string(), name, method.to_owned(), outcome]
}

fn step_outcome(step: &PlanStep, write: Option<&Write>) -> String {
    match (step.does, write) {
        (StepKind::CreateNamespace, _) => "created if missing".to_owned(),
        (StepKind::Prune, _) => "up for pruning".to_owned(),
        (StepKind::Hook, _) if step.phase == Phase::SyncFail => "hook, only if the sync fails".to_owned(),
        (StepKind::Hook, Some(write)) => format!("hook, {}", write.action.word()),
        (StepKind::Apply, Some(write)) => write.action.word().to_owned(),
        (StepKind::Hook | StepKind::Apply, None) => String::new(),
    }
}

/// Nothing, where its row in the order says it all.
fn resource_section(loaded: &LoadedScenario, resource: &Resource, result: &SyncResult) -> Option<String> {
    let write = &result.write;
    let mut text: String = write.changes.iter().map(|change| difference::lines(loaded, change)).collect();
    for sentence in write.failure.iter().chain(&result.notes) {
        text += &layout::indented(1, sentence);
    }
    for taken in &result.taken {
        text += &layout::indented(1, &format!("It takes `{}` from `{}`.", taken.field, taken.manager));
    }
    text += &annotation_size(result);
    if let Some(status) = write.next_status
        && status != SyncStatus::Synced
    {
        text += &layout::indented(1, &format!("Afterwards it is {status}."));
    }
    if text.is_empty() {
        return None;
    }
    Some(layout::indented(0, &format!("{resource}: {}", write.action.word())) + &text)
}

/// The size of the annotations where it is near the limit, and the cures.
fn annotation_size(result: &SyncResult) -> String {
    let mut text = String::new();
    let bytes = result.annotation_bytes;
    if bytes >= ANNOTATION_WARNING {
        text +=
            &layout::indented(1, &format!("Its annotations would have {bytes} of at most {ANNOTATION_LIMIT} bytes."));
    }
    for cure in &result.size_cures {
        text += &layout::indented(1, &format!("Cure: {}. {}", cure.title, cure.side_effects));
        for line in layout::lines(&cure.snippet).lines() {
            text += &format!("    {line}\n");
        }
    }
    text
}

fn retries(plan: &Plan) -> String {
    let text = format!("Retries\n{}", layout::indented(1, &plan.retry_because));
    if plan.retry_waits.is_empty() {
        return text;
    }
    let mut waits: Vec<_> = plan.retry_waits.iter().take(MAX_WAITS_LISTED).map(|wait| duration(*wait)).collect();
    if plan.retry_waits.len() > MAX_WAITS_LISTED {
        waits.push("…".to_owned());
    }
    let total = if plan.retry_forever {
        "for ever".to_owned()
    } else {
        format!("{} in all, {} of waiting", plan.retry_limit, duration(plan.retry_total))
    };
    format!("{text}  After {} ({total})\n", waits.join(", "))
}

/// Seconds as Go writes a duration, without the parts that are zero.
fn duration(total_seconds: f64) -> String {
    let hours = (total_seconds / 3600.0).floor();
    let minutes = (total_seconds % 3600.0 / 60.0).floor();
    let seconds = (total_seconds % 60.0 * 1000.0).round() / 1000.0;
    let mut text = String::new();
    for (count, unit) in [(hours, 'h'), (minutes, 'm'), (seconds, 's')] {
        if count > 0.0 {
            text += &format!("{count}{unit}");
        }
    }
    if text.is_empty() { "0s".to_owned() } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_duration_leaves_out_what_is_zero() {
        assert_eq!([0.0, 0.5, 120.0, 3610.0].map(duration), ["0s", "0.5s", "2m", "1h10s"]);
    }
}
