//! Places in the user's text, and edits at such places.

use serde::{Deserialize, Serialize};

/// One of a scenario's texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Input {
    /// argocd-cm, Applications and the like.
    Rules,
    /// Manifests as the cluster holds them.
    Live,
    /// Manifests as Git holds them.
    Desired,
    /// The CustomResourceDefinitions that the cluster has.
    Crds,
    /// What Argo CD or kubectl printed: a diff, an error, an app's status. It is no YAML.
    Output,
}

impl Input {
    /// Every input, in the order in which a scenario file lists them.
    pub const ALL: [Self; 5] = [Self::Rules, Self::Live, Self::Desired, Self::Crds, Self::Output];

    /// The input's key in a scenario file.
    pub fn key(self) -> &'static str {
        match self {
            Self::Rules => "rules",
            Self::Live => "live",
            Self::Desired => "desired",
            Self::Crds => "crds",
            Self::Output => "output",
        }
    }
}

/// One of several files that are read together, by its position among them. Whoever hands in the files has their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FileId(pub u32);

/// A stretch of an input as it was pasted. Lines and columns count from one, columns in UTF-16 units.
///
/// A line ends at LF, CRLF or a lone CR. The end is exclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Place {
    /// The text that this place is in.
    pub input: Input,
    /// The file whose lines are counted. A scenario's inputs are one text each, and have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<FileId>,
    /// The first line.
    pub line: u32,
    /// The first column.
    pub column: u32,
    /// The last line.
    pub end_line: u32,
    /// The column after the last one.
    pub end_column: u32,
}

impl Place {
    /// The empty place before a character of one of a scenario's inputs.
    pub const fn point(input: Input, line: u32, column: u32) -> Self {
        Self { input, file: None, line, column, end_line: line, end_column: column }
    }

    /// The start, as line and column.
    pub fn start(&self) -> (u32, u32) {
        (self.line, self.column)
    }

    /// The end, as line and column.
    pub fn end(&self) -> (u32, u32) {
        (self.end_line, self.end_column)
    }

    /// Whether all of `other` lies in this place.
    pub fn contains(&self, other: &Self) -> bool {
        self.input == other.input
            && self.file == other.file
            && self.start() <= other.start()
            && other.end() <= self.end()
    }

    /// The bytes of `text` that this place covers. A place past the end of a line or of the text stops there.
    pub fn byte_range(&self, text: &str) -> std::ops::Range<usize> {
        let start = byte_offset(text, self.start());
        start..byte_offset(text, self.end()).max(start)
    }
}

fn byte_offset(text: &str, (line, column): (u32, u32)) -> usize {
    let mut start = 0;
    for _ in 1..line {
        let Some(length) = text[start..].find(['\n', '\r']) else { return text.len() };
        start += length + if text[start + length..].starts_with("\r\n") { 2 } else { 1 };
    }
    let mut units = 1;
    for (offset, character) in text[start..].char_indices() {
        if units >= column || matches!(character, '\n' | '\r') {
            return start + offset;
        }
        units += character.len_utf16() as u32;
    }
    text.len()
}

/// Replaces the text at a place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Edit {
    /// What goes. An empty place inserts.
    pub place: Place,
    /// What comes.
    pub text: String,
}

/// Applies those of `edits` that are for `input`. Their places refer to `text` before any of them is made.
pub fn apply_edits(text: &str, input: Input, edits: &[Edit]) -> String {
    let mut own: Vec<_> = edits.iter().filter(|edit| edit.place.input == input).collect();
    own.sort_by_key(|edit| edit.place);
    // Each place is looked for from the line of the one before it.
    let mut line = 1;
    let mut line_start = 0;
    let ranges = own.into_iter().map(|Edit { place, text: replacement }| {
        let lines_before = place.line.saturating_sub(1);
        line_start += byte_offset(&text[line_start..], (lines_before + 2 - line, 1));
        line = lines_before + 1;
        let from_there = Place { line: 1, end_line: place.end_line.saturating_sub(lines_before), ..*place };
        let range = from_there.byte_range(&text[line_start..]);
        (line_start + range.start..line_start + range.end, replacement)
    });
    let mut edited = String::with_capacity(text.len());
    let mut done = 0;
    for (range, replacement) in ranges {
        edited.push_str(&text[done..range.start.max(done)]);
        edited.push_str(replacement);
        done = range.end.max(done);
    }
    edited + &text[done..]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edit(line: u32, column: u32, end_column: u32, text: &str) -> Edit {
        Edit {
            place: Place { input: Input::Rules, file: None, line, column, end_line: line, end_column },
            text: text.into(),
        }
    }

    #[test]
    fn columns_count_utf16_units() {
        assert_eq!(apply_edits("a\r\n😀 b\n", Input::Rules, &[edit(2, 4, 5, "c")]), "a\r\n😀 c\n");
    }

    #[test]
    fn edits_refer_to_the_text_before_any_of_them() {
        assert_eq!(apply_edits("abc", Input::Rules, &[edit(1, 3, 4, "C"), edit(1, 1, 1, "__")]), "__abC");
    }

    #[test]
    fn edits_on_several_lines_come_in_any_order() {
        let edits = [edit(4, 1, 2, "D"), edit(2, 2, 2, "!"), edit(2, 1, 2, "B")];
        assert_eq!(apply_edits("a\nb\r\nc\rd", Input::Rules, &edits), "a\nB!\r\nc\rD");
    }

    #[test]
    fn a_place_past_the_end_appends() {
        assert_eq!(apply_edits("a", Input::Rules, &[edit(9, 9, 9, "!")]), "a!");
    }
}
