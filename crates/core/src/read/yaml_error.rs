//! Why a document cannot be read, with the cause named where the text shows one.

use driftlens_manifest::{Cause, ReadError, Span, paste::is_special_space};
use driftlens_model::{Edit, Place};

use super::foreign_text;

const TEMPLATE_IN_SET: &str =
    " In an ApplicationSet, a template must be in quotes, or indented inside `templatePatch: |`.";

pub(crate) struct YamlError {
    pub(crate) kind: YamlErrorKind,
    pub(crate) place: Place,
    pub(crate) message: String,
    /// False for a document that is valid YAML, and only shows that it is meant as something else.
    pub(crate) is_in_yaml: bool,
    /// Puts the value at fault in quotes, where that may be all that it needs.
    pub(crate) quoting: Option<Edit>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum YamlErrorKind {
    /// It is past one of Driftlens's own limits.
    Limit,
    /// It is in another language, which makes YAML.
    Template,
    Syntax,
}

impl YamlError {
    pub(super) fn new(error: &ReadError) -> Self {
        let source = &error.source_text;
        let syntax = |place, message: &str| Self {
            kind: YamlErrorKind::Syntax,
            place,
            message: message.into(),
            is_in_yaml: true,
            quoting: None,
        };
        if error.cause.is_limit() {
            let message = format!("This text is not read: {}.", error.cause);
            return Self { kind: YamlErrorKind::Limit, ..syntax(error.place(), &message) };
        }
        let is_set = foreign_text::is_plain_application_set(&source.text()[error.document.clone()]);
        if !is_set && let Some((place, message)) = foreign_text::detect(source, error.document.clone()) {
            return Self { kind: YamlErrorKind::Template, ..syntax(place, &message) };
        }
        let Cause::Syntax(cause) = &error.cause else {
            let is_at_template = is_set && source.text()[source.line_at(error.at)].contains("{{");
            let hint = if is_at_template { TEMPLATE_IN_SET } else { "" };
            return syntax(error.place(), &format!("Kubernetes cannot read this: {}.{hint}", error.cause));
        };
        let span = source.line_at(error.at);
        let line = &source.text()[span.clone()];
        if line[..line.len() - line.trim_start().len()].contains('\t') {
            return syntax(source.place(span), "This line is indented with a tab. YAML allows only spaces there.");
        }
        if let Some(first) = outdented_first_line(error, &span) {
            let message = "The first line is indented less than the lines below it, as when a selection starts at the \
                           first letter. Indent it like them.";
            return syntax(source.place(first), message);
        }
        let value = line.split_once(": ").map_or(line.trim_start_matches([' ', '-']), |(_, value)| value.trim_start());
        let value = value.trim_end();
        if value.starts_with('*') {
            let end = span.start + line.trim_end().len();
            let quoting =
                (!value.contains([' ', '\''])).then(|| source.edit(end - value.len()..end, &format!("'{value}'")));
            let message = "A value that starts with `*` is an alias to YAML, and this one has no anchor. A glob needs quotes: `'*'`.";
            return Self { quoting, ..syntax(error.place(), message) };
        }
        let hint = if is_set && value.starts_with("{{") { TEMPLATE_IN_SET } else { hint(error, cause, span, value) };
        syntax(error.place(), &format!("This is not valid YAML: {}.{hint}", cause.trim_end_matches('.')))
    }
}

fn hint(error: &ReadError, cause: &str, span: Span, value: &str) -> &'static str {
    let text = error.source_text.text();
    let above = &text[error.source_text.line_at(span.start.saturating_sub(1))];
    let line = &text[span];
    let has_tight_dash = |line: &str| line.trim_start().starts_with("-/") || line.trim_start().starts_with("-.");
    if line.contains(['“', '”', '‘', '’']) {
        " The line has curly quotes, which YAML does not take for quotes. Use `\"` or `'`."
    } else if line.contains(is_special_space) {
        " The line has a no-break space, as text copied from a web page often does. Use a plain space."
    } else if has_tight_dash(line) || has_tight_dash(above) {
        " A list item needs a space after its dash."
    } else if value.starts_with("[.") && !cause.contains("quotes") {
        " Inside `[…]`, a jq expression needs single quotes around it."
    } else if text[error.document.clone()].trim_start().starts_with('"') && line.trim().starts_with([']', '}']) {
        " If this is a piece of JSON, put `{` and `}` around it, with no comma at its end."
    } else if line.trim_start().starts_with("- .") && line.contains(": ") {
        " A jq expression that has `: ` in it needs single quotes around it."
    } else if cause.contains("mapping values") || cause.contains("expected") {
        " Check the indentation of this line and the one above."
    } else {
        ""
    }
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
