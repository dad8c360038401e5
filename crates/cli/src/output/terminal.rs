//! Makes text safe to print, and lines it up.

use std::io::Write;

use tabwriter::TabWriter;

/// Where Unicode's pictures of the first 32 control characters start.
const CONTROL_PICTURES: u32 = 0x2400;

/// Whether a terminal would obey this character instead of showing it. Those that turn the direction of text count.
pub fn is_command(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn visible(character: char) -> char {
    match character {
        '\0'..' ' => char::from_u32(CONTROL_PICTURES + u32::from(character)).unwrap_or(char::REPLACEMENT_CHARACTER),
        _ if is_command(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

/// The text with its tabs, with LF for every line break, and with a stand-in for each other control character.
pub fn lines(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    text.chars()
        .map(|character| if matches!(character, '\n' | '\t') { character } else { visible(character) })
        .collect()
}

/// The text on one line, with a stand-in for each control character.
pub fn line(text: &str) -> String {
    lines(text).replace('\t', " ").lines().map(str::trim).collect::<Vec<_>>().join(" ")
}

/// The text as one whole line, so many levels deep.
pub fn indented(depth: usize, text: &str) -> String {
    format!("{}{}\n", "  ".repeat(depth), line(text))
}

/// Rows of cells, in aligned columns.
pub fn columns(rows: &[Vec<String>]) -> String {
    let row = |cells: &Vec<String>| cells.iter().map(|cell| line(cell)).collect::<Vec<_>>().join("\t") + "\n";
    let tabbed: String = rows.iter().map(row).collect();
    let mut writer = TabWriter::new(Vec::new()).minwidth(0);
    let aligned = writer.write_all(tabbed.as_bytes()).ok().and_then(|()| writer.into_inner().ok());
    let text = aligned.and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or(tabbed);
    text.lines().map(|row| format!("{}\n", row.trim_end())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_become_visible() {
        assert_eq!(lines("\u{1b}[2J\u{9b}\u{202e}\ta\r\nb\rc"), "␛[2J��\ta\nb\nc");
    }

    #[test]
    fn a_cell_cannot_break_its_table() {
        let rows = [vec!["a\n  b\tc".into(), "x".into()], vec!["日本".into(), "y".into()]];
        assert_eq!(columns(&rows), "a b c  x\n日本   y\n");
    }
}
