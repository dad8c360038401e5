//! A learner's answers as one Markdown file.

use driftlens_model::course::Course;
use driftlens_model::export::{fenced, plain_text, table_as_markdown};
use driftlens_model::{Input, Report, Scenario};

use super::progress::{Progress, StepStatus};
use super::wording;

/// What the learner has made of a step.
pub struct Attempt {
    /// The work, with stand-ins for secret values.
    pub scenario: Scenario,
    /// What the engine says about it.
    pub report: Report,
    /// Whether it meets the goal as it is now.
    pub passes: bool,
}

/// Each step with its status, the texts that the learner may change, and the truth table.
pub fn as_markdown(course: &Course, progress: &Progress, attempts: &[Option<Attempt>]) -> String {
    let title = plain_text(&course.title);
    let passed = progress.passed(course);
    let mut markdown = format!("# {title}\n\n{passed} of {} passed.\n", wording::count(course.steps.len(), "step"));
    for (index, (step, attempt)) in course.steps.iter().zip(attempts).enumerate() {
        let passes = attempt.as_ref().is_some_and(|attempt| attempt.passes);
        let status = match progress.of(course, step) {
            Some(StepStatus::Passed | StepStatus::PassedWithSolution) if !passes => "Passed once, and changed since.",
            Some(StepStatus::Passed) => "Passed.",
            Some(StepStatus::PassedWithSolution) => "Passed, after seeing the solution.",
            _ if attempt.is_some() => "Not passed yet.",
            _ => "Not started.",
        };
        markdown += &format!("\n## {}. {}\n\n{status}\n", index + 1, plain_text(&step.title));
        let Some(Attempt { scenario, report, .. }) = attempt else { continue };
        for input in Input::ALL.into_iter().filter(|input| *input == Input::Rules || step.editable.contains(input)) {
            if !scenario.text(input).is_empty() {
                let name = wording::input_name(input, scenario.desired.is_empty());
                markdown += &format!("\n{name}:\n\n{}", fenced("yaml", scenario.text(input)));
            }
        }
        markdown += &format!("\n{}", table_as_markdown(report));
    }
    markdown
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::fixtures::course;

    #[test]
    fn each_step_has_its_status_and_an_answer_stays_code() {
        let course = course("lab", &["a", "b"]);
        let mut progress = Progress::default();
        progress.pass("lab/a");
        let scenario = Scenario { rules: "```\n# <b>".into(), ..Scenario::default() };
        let attempt = Attempt { scenario, report: Report::default(), passes: true };
        let markdown = as_markdown(&course, &progress, &[Some(attempt), None]);
        assert!(
            markdown.contains("1 of 2 steps passed.\n\n## 1. a\n\nPassed.\n\nRules:\n\n````yaml\n```\n# <b>\n````\n")
        );
        assert!(markdown.ends_with("## 2. b\n\nNot started.\n"));
    }
}
