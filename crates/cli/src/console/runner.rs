//! The commands that GitHub's runner reads in a job's output.
//!
//! It obeys a line that starts with `::` after any white space, and one that has `##[` anywhere. It looks for both with
//! .NET's culture-aware comparison, which can pass over invisible characters. So only ASCII counts here.

use std::borrow::Cow;

use driftlens_model::Severity;

use super::control;

/// A message that GitHub shows beside the lines of a pull request.
pub struct Annotation<'a> {
    /// How much it matters.
    pub severity: Severity,
    /// The file that it is about.
    pub file: &'a str,
    /// Where in the file, such as `("line", 3)`.
    pub position: Vec<(&'static str, u32)>,
    /// Its heading.
    pub title: &'a str,
    /// Its text, which may have several lines.
    pub message: &'a str,
}

impl Annotation<'_> {
    /// The workflow command, as one line.
    pub(super) fn to_command(&self) -> String {
        let level = match self.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "notice",
        };
        let file = escape_property(self.file);
        let position: String = self.position.iter().map(|(name, number)| format!(",{name}={number}")).collect();
        let title = escape_property(self.title);
        let message = escape_message(self.message);
        format!("::{level} file={file}{position},title={title}::{message}\n")
    }
}

fn escape_message(text: &str) -> String {
    replace_opening_brackets(&control::visible(text), "\\[").replace('%', "%25").replace('\n', "%0A")
}

fn escape_property(text: &str) -> String {
    escape_message(text).replace(':', "%3A").replace(',', "%2C")
}

/// The line with a backslash in whatever the runner would take for a command: `\::error` and `##\[error]`.
pub(super) fn defuse_line(line: &str) -> Cow<'_, str> {
    let defused = replace_opening_brackets(line, "\\[");
    let starts_command = line.chars().filter(char::is_ascii_graphic).take(2).eq("::".chars());
    if starts_command { Cow::Owned(defused.replacen(':', "\\:", 1)) } else { defused }
}

/// No line of indented JSON starts with a colon, and `##[` can stand only in a string.
pub(super) fn defuse_json(json: &str) -> Cow<'_, str> {
    replace_opening_brackets(json, "\\u005b")
}

/// Replaces the bracket of each `##[`.
fn replace_opening_brackets<'a>(text: &'a str, replacement: &str) -> Cow<'a, str> {
    let mut replaced = String::new();
    let mut copied = 0;
    for (bracket, _) in text.match_indices('[') {
        let follows_hashes = text[..bracket].chars().rev().filter(char::is_ascii).take(2).eq("##".chars());
        if follows_hashes {
            replaced.extend([&text[copied..bracket], replacement]);
            copied = bracket + 1;
        }
    }
    if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(replaced + &text[copied..]) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_forms_of_a_command_are_defused() {
        assert_eq!(defuse_line(" \t\u{a0}::error::x"), " \t\u{a0}\\::error::x");
        assert_eq!(defuse_line("a ###[error]##[group]"), "a ###\\[error]##\\[group]");
        assert_eq!(defuse_line("\u{200b}:\u{200d}:x #\u{200b}#[y]"), "\u{200b}\\:\u{200d}:x #\u{200b}#\\[y]");
    }

    #[test]
    fn other_text_stays() {
        let line = "host: ::1 ## [a] #[b]";
        assert_eq!(defuse_line(line), line);
    }

    #[test]
    fn a_name_or_a_message_cannot_start_another_command() {
        let annotation = Annotation {
            severity: Severity::Note,
            file: "a,b:c.yaml",
            position: vec![("line", 3)],
            title: "code",
            message: "100%\n::error::x\r##[error]",
        };
        assert_eq!(
            annotation.to_command(),
            "::notice file=a%2Cb%3Ac.yaml,line=3,title=code::100%25%0A::error::x␍##\\[error]\n"
        );
    }
}
