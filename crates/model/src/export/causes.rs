//! Why the app is out of sync and what to do about it, as Markdown.

use super::markdown::{code_span, fenced, prose};
use crate::{Cure, Diagnosis, Report, Resource};

/// How many causes, errors or steps are written out before the rest are counted.
const MOST_ITEMS: usize = 20;
/// A longer snippet is left out, since GitHub takes 65,536 characters in a comment.
const MOST_SNIPPET_BYTES: usize = 2_000;

/// Each error in printed output, with its recommended cure.
pub(super) fn errors(report: &Report) -> String {
    items(report.errors.iter().map(|error| {
        let said = format!("{}\n\n{}\n", code_span(&error.text), prose(&error.explanation));
        said + &recommended(&error.cures)
    }))
}

/// Each diagnosis, with its recommended cure. An error that is a diagnosis too is left to [`errors`].
pub(super) fn causes(report: &Report) -> String {
    let is_no_error = |(_, diagnosis): &(&Resource, &Diagnosis)| {
        report.errors.iter().all(|error| error.explanation != diagnosis.explanation)
    };
    let diagnoses = report.resources.iter().flat_map(|resource| {
        resource.comparison.iter().flat_map(|comparison| &comparison.diagnoses).map(move |it| (resource, it))
    });
    items(diagnoses.filter(is_no_error).map(|(resource, diagnosis)| {
        let name = code_span(&resource.to_string());
        let likely = if diagnosis.is_likely { " (likely)" } else { "" };
        let cause = format!("{name}: **{}**{likely}. {}", diagnosis.cause.label(), prose(&diagnosis.explanation));
        format!("{cause}{}\n{}", warning(diagnosis.warning.as_deref()), recommended(&diagnosis.cures))
    }))
}

/// The steps that make the whole app Synced, and what they hide.
pub(super) fn app_cure(report: &Report) -> String {
    let Some(cure) = &report.app_cure else { return String::new() };
    let mut text = items(cure.steps.iter().map(|step| {
        let mark = if step.verified { "" } else { " Not verified." };
        let said = format!("**{}.** {}{mark}", prose(&step.title), prose(&step.summary));
        format!("{said}{}\n{}", warning(step.warning.as_deref()), snippet(&step.snippet))
    }));
    for (heading, sentences) in [("It would hide", &cure.hides), ("Left to you", &cure.remaining)] {
        if !sentences.is_empty() {
            text += &format!("\n{heading}:\n\n{}", items(sentences.iter().map(|sentence| prose(sentence))));
        }
    }
    if cure.verified {
        text += &format!("\nAfter the next sync the app is **{}**.\n", cure.status);
    }
    text
}

fn recommended(cures: &[Cure]) -> String {
    let Some(cure) = cures.first() else { return String::new() };
    let result = if cure.verified { format!("{} after the next sync", cure.status) } else { "not verified".to_owned() };
    let said = format!("Cure: **{}** ({result}). {}", prose(&cure.title), prose(&cure.summary));
    format!("\n{said}{}\n{}", warning(cure.warning.as_deref()), snippet(&cure.snippet))
}

fn warning(text: Option<&str>) -> String {
    text.map(|text| format!(" **Warning:** {}", prose(text))).unwrap_or_default()
}

fn snippet(text: &str) -> String {
    if text.is_empty() || text.len() > MOST_SNIPPET_BYTES {
        return String::new();
    }
    // A lone CR ends a line in Markdown too, and a line that is not indented would end the item and its fence.
    format!("\n{}", fenced("", &text.replace("\r\n", "\n").replace('\r', "\n")))
}

/// A list whose items may have several paragraphs.
fn items(items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<String> = items.collect();
    if items.len() > MOST_ITEMS + 1 {
        let more = items.split_off(MOST_ITEMS).len();
        items.push(format!("and {more} more"));
    }
    items
        .iter()
        .map(|item| format!("- {}\n", item.trim_end().replace('\n', "\n  ").replace("\n  \n", "\n\n")))
        .collect()
}
