//! The text is not YAML or JSON that Kubernetes can read.
//!
//! The other documents of the same input are still read. Inside a value of argocd-cm, broken YAML makes Argo CD
//! refuse all resource customizations, so every Application shows a comparison error.
//!
//! ```yaml
//! rules: |
//!   ignoreDifferences:
//!   - group: *
//!     kind: Deployment
//! ```

use driftlens_manifest::{Cause, ReadError, Span, paste::is_special_space};
use driftlens_model::Severity;

use super::{Draft, input_limit, unrendered_template};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::UnreadableYaml;

/// The finding for a document that cannot be read, which names the cause where the text shows one.
pub(crate) fn finding(error: &ReadError) -> Draft {
    if error.cause.is_limit() {
        return input_limit::finding(error);
    }
    let source = &error.source_text;
    if let Some(template) = unrendered_template::finding(source, error.document.clone()) {
        return template;
    }
    let at_fault = |message: String| Draft::new(CODE, Severity::Error, error.place(), message);
    if !matches!(error.cause, Cause::Syntax(_)) {
        return at_fault(format!("Kubernetes cannot read this: {}.", error.cause));
    }
    let span = source.line_at(error.at);
    let line = &source.text()[span.clone()];
    let indentation = &line[..line.len() - line.trim_start().len()];
    if indentation.contains('\t') {
        return Draft::new(
            CODE,
            Severity::Error,
            source.place(span),
            "This line is indented with a tab. YAML allows only spaces there.",
        );
    }
    if let Some(first) = outdented_first_line(error, &span) {
        let message = "The first line is indented less than the lines below it, as when a selection starts at the \
                       first letter. Indent it like them.";
        return Draft::new(CODE, Severity::Error, source.place(first), message);
    }
    let value =
        line.split_once(": ").map_or(line.trim_start_matches([' ', '-']), |(_, value)| value.trim_start()).trim_end();
    if value.starts_with('*') {
        let start = span.start + line.trim_end().len() - value.len();
        let quote = source.edit(start..start + value.len(), &format!("'{value}'"));
        return at_fault(
            "A value that starts with `*` is an alias to YAML, and this one has no anchor. A glob needs quotes: `'*'`."
                .into(),
        )
        .fix("Put it in quotes", (!value.contains([' ', '\''])).then_some(quote));
    }
    let above = &source.text()[source.line_at(span.start.saturating_sub(1))];
    let has_tight_dash = |line: &str| line.trim_start().starts_with("-/") || line.trim_start().starts_with("-.");
    let hint = match () {
        () if line.contains(['“', '”', '‘', '’']) => {
            " The line has curly quotes, which YAML does not take for quotes. Use `\"` or `'`."
        }
        () if line.contains(is_special_space) => {
            " The line has a no-break space, as text copied from a web page often does. Use a plain space."
        }
        () if has_tight_dash(line) || has_tight_dash(above) => " A list item needs a space after its dash.",
        () if value.starts_with("[.") && !error.cause.to_string().contains("quotes") => {
            " Inside `[…]`, a jq expression needs single quotes around it."
        }
        () if source.text()[error.document.clone()].trim_start().starts_with('"')
            && line.trim().starts_with([']', '}']) =>
        {
            " If this is a piece of JSON, put `{` and `}` around it, with no comma at its end."
        }
        () if line.trim_start().starts_with("- .") && line.contains(": ") => {
            " A jq expression that has `: ` in it needs single quotes around it."
        }
        () if error.cause.to_string().contains("mapping values") || error.cause.to_string().contains("expected") => {
            " Check the indentation of this line and the one above."
        }
        () => "",
    };
    at_fault(format!("This is not valid YAML: {}.{hint}", error.cause.to_string().trim_end_matches('.')))
}

/// The first line, if reading stops on the second and no other line starts at the margin.
fn outdented_first_line(error: &ReadError, line: &Span) -> Option<Span> {
    let text = error.source_text.text();
    let first = text.get(error.document.start..line.start)?.trim_end();
    let mut rest = text.get(line.start..error.document.end)?.lines().filter(|line| !line.is_empty());
    let is_outdented = first.contains(": ") && !first.contains('\n') && !first.starts_with(' ');
    let margin = if first.starts_with('-') { "   " } else { " " };
    let is_cause = error.cause.to_string().contains("mapping values") && text[line.clone()].starts_with(margin);
    (is_outdented && is_cause && rest.all(|line| line.starts_with(' ')))
        .then(|| error.document.start..error.document.start + first.len())
}
