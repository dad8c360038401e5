//! The answer to printed text alone, in a title and a sentence.

use driftlens_model::{Report, Severity};

use super::verdict::{count_out_of_sync, differences};
use super::wording;

/// What printed text alone comes to, where there is no desired to compare.
#[derive(Clone, Debug, PartialEq)]
pub struct OutputSummary {
    /// The answer in a few words.
    pub title: String,
    /// What the text shows.
    pub sentence: String,
    /// Whether it shows an error, or else a difference.
    pub severity: Option<Severity>,
}

impl OutputSummary {
    /// Counts the report's errors and differences.
    pub fn new(report: &Report) -> Self {
        let out_of_sync = count_out_of_sync(report);
        let fields = report.resources.iter().flat_map(differences).count();
        let resources = wording::count(out_of_sync, "resource");
        let (title, sentence, severity) = if !report.errors.is_empty() {
            let known = report.errors.iter().filter(|error| error.code != "unknown").count();
            let sentence = match known {
                0 => "The cause is not known from this text.",
                _ => "The cause and its cures are below.",
            };
            let errors = wording::count(report.errors.len(), "error");
            (format!("The text shows {errors}"), sentence.to_owned(), Some(Severity::Error))
        } else if out_of_sync == 0 {
            let sentence =
                "Output takes the text of `argocd app diff`, `kubectl diff` or `argocd app get`, or an error.";
            ("The text shows no difference and no error".to_owned(), sentence.to_owned(), None)
        } else {
            let sentence = match fields {
                0 => format!("It names {resources}, and none of the fields that differ."),
                _ => format!("It shows {} in {resources}.", wording::count(fields, "difference")),
            };
            ("OutOfSync, by this text".to_owned(), sentence, Some(Severity::Warning))
        };
        Self { title, sentence, severity }
    }
}
