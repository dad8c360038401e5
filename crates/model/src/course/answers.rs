//! The part of a learner's exported answers that Driftlens reads back: one fenced block at the file's end.

use serde::{Deserialize, Serialize};

use crate::Scenario;
use crate::export::fenced;

const FENCE_LANGUAGE: &str = "json driftlens-answers";

/// The newest format of that block that this release reads, and the one that it writes.
const SHEET_VERSION: u32 = 1;

/// What one learner has made of a course. It says nothing of passing, which is judged again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AnswerSheet {
    version: u32,
    /// The course's id.
    pub course: String,
    /// The name that the learner gave. It can be empty.
    pub learner: String,
    /// One for each step that was started.
    pub answers: Vec<SheetAnswer>,
}

/// The answer to one step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SheetAnswer {
    /// The step's id.
    pub step: String,
    /// Whether the solution was shown first, by the learner's own browser.
    pub saw_solution: bool,
    /// The work, without the texts that belong to the task.
    pub scenario: Scenario,
}

/// Why exported answers cannot be judged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SheetError {
    /// The file has only the part for people.
    #[error("these answers lack their last block, so they are cut short or from an earlier release; export them again")]
    NoBlock,
    /// The block is not what any release writes.
    #[error("the last block of these answers is damaged; export them again")]
    Damaged,
    /// It is of this version.
    #[error("these answers are of version {0}, and this release reads up to version {SHEET_VERSION}; update Driftlens")]
    Newer(u32),
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl AnswerSheet {
    /// One with no answers yet.
    pub fn new(course: &str, learner: &str) -> Self {
        Self { version: SHEET_VERSION, course: course.into(), learner: learner.trim().into(), answers: Vec::new() }
    }

    /// Whether a file is a learner's export, of any release. Its third line counts the steps that were passed.
    pub fn is_export(markdown: &str) -> bool {
        let count = markdown.lines().nth(2).unwrap_or_default().trim_end();
        let has_count = count.starts_with(|first: char| first.is_ascii_digit())
            && (count.ends_with(" steps passed.") || count.ends_with(" step passed."));
        has_count && markdown.starts_with("# ")
    }

    /// The section that ends an export.
    pub fn to_markdown(&self) -> String {
        let json = serde_json::to_string(self).unwrap_or_default();
        format!(
            "## For your trainer\n\nDriftlens reads this block, and judges it again.\n\n{}",
            fenced(FENCE_LANGUAGE, &json)
        )
    }

    /// Reads an export. The last block counts, since an answer above it may quote another.
    pub fn parse(markdown: &str) -> Result<Self, SheetError> {
        let lines: Vec<&str> = markdown.lines().collect();
        let is_opening = |line: &&str| line.starts_with("```") && line.trim_start_matches('`').trim() == FENCE_LANGUAGE;
        let opening = lines.iter().rposition(is_opening).ok_or(SheetError::NoBlock)?;
        let json = lines.get(opening + 1).ok_or(SheetError::Damaged)?;
        match serde_json::from_str(json) {
            Ok(Versioned { version }) if version > SHEET_VERSION => Err(SheetError::Newer(version)),
            _ => serde_json::from_str(json).map_err(|_| SheetError::Damaged),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sheet_survives_backticks_and_another_systems_line_breaks() {
        let mut sheet = AnswerSheet::new("lab", " Learner 1 ");
        let scenario = Scenario { rules: format!("```{FENCE_LANGUAGE}\n{{}}\n```"), ..Scenario::default() };
        let quoted = fenced("yaml", &scenario.rules);
        sheet.answers.push(SheetAnswer { step: "a".into(), saw_solution: false, scenario });
        let markdown =
            format!("# Lab\n\n0 of 1 step passed.\n\n{quoted}\n{}", sheet.to_markdown()).replace('\n', "\r\n");
        assert!(AnswerSheet::is_export(&markdown));
        assert_eq!(AnswerSheet::parse(&markdown), Ok(sheet));
    }

    #[test]
    fn each_unusable_export_says_why() {
        let whole = AnswerSheet::new("lab", "").to_markdown();
        assert_eq!(AnswerSheet::parse("# Lab\n\n1 of 2 steps passed.\n"), Err(SheetError::NoBlock));
        assert_eq!(AnswerSheet::parse(&whole[..whole.len() - 9]), Err(SheetError::Damaged));
        assert_eq!(AnswerSheet::parse(&whole.replace(":1,", ":2,")), Err(SheetError::Newer(2)));
    }
}
