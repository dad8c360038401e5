//! Puts any text into GitHub Flavored Markdown so that it shows as itself.

fn longest_backtick_run(text: &str) -> usize {
    text.split(|character| character != '`').map(str::len).max().unwrap_or(0)
}

/// A fenced code block that the text cannot close.
pub fn fenced(language: &str, text: &str) -> String {
    let fence = "`".repeat(longest_backtick_run(text).max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}\n", text.strip_suffix('\n').unwrap_or(text))
}

/// Text on one line in which nothing is markup.
pub fn plain_text(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if "\\`*_[]<>&|~#$@!".contains(character) {
            escaped.push('\\');
        }
        escaped.push(if character.is_control() { ' ' } else { character });
    }
    escaped
}

/// Code on one line.
pub(super) fn code_span(text: &str) -> String {
    let text = text.trim_end_matches(['\n', '\r']).replace(['\n', '\r'], " ");
    if text.is_empty() {
        return text;
    }
    let longest_run = longest_backtick_run(&text);
    let fence = "`".repeat(longest_run + 1);
    let padding = if longest_run > 0 { " " } else { "" };
    format!("{fence}{padding}{text}{padding}{fence}")
}

/// Code in a table's cell, where a bare pipe would end the cell.
pub(super) fn code_cell(text: &str) -> String {
    code_span(text).replace('|', "\\|")
}

/// One of the engine's sentences, which have code between backticks.
pub(super) fn prose(text: &str) -> String {
    let parts = text.split('`').enumerate();
    parts.map(|(index, part)| if index % 2 == 1 { code_span(part) } else { plain_text(part) }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backticks_and_line_breaks_cannot_end_a_code_span() {
        assert_eq!(code_span("`<b>``\nx\n"), "``` `<b>`` x ```");
    }

    #[test]
    fn only_code_is_markup_in_a_sentence() {
        assert_eq!(prose("`a | <b>` hides <img> and\n[x](y)"), "`a | <b>` hides \\<img\\> and \\[x\\](y)");
    }
}
