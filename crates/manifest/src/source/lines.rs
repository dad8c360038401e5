//! The one place where byte offsets turn into lines and UTF-16 columns, and back. Each lookup is logarithmic.

use super::Span;

/// Where a text's lines start, and where its bytes outnumber its UTF-16 units.
#[derive(Debug)]
pub struct LineIndex {
    starts: Vec<u32>,
    /// The offset after each character outside ASCII, with the surplus of bytes over units up to there.
    surplus: Vec<(u32, u32)>,
}

impl LineIndex {
    /// A line ends at LF, CRLF or a lone CR.
    pub fn new(text: &str) -> Self {
        Self { starts: line_starts(text), surplus: surplus(text) }
    }

    /// The line and column of an offset, both from one.
    pub fn position(&self, offset: usize) -> (u32, u32) {
        let offset = offset as u32;
        let line = self.starts.partition_point(|start| *start <= offset);
        (line as u32, self.units(offset) - self.units(self.starts[line - 1]) + 1)
    }

    /// The offset of a line and column in the text. One past the end of a line or of the text stops there.
    pub fn offset(&self, text: &str, (line, column): (u32, u32)) -> usize {
        let Some(&start) = self.starts.get(line.saturating_sub(1) as usize) else { return text.len() };
        let line_end = self.line_around(text, start as usize).end;
        let units = self.units(start).saturating_add(column.saturating_sub(1));
        let wide_characters = self.surplus.partition_point(|(end, surplus)| end - surplus <= units);
        let offset = (units as usize).saturating_add(self.surplus_of(wide_characters) as usize);
        text.ceil_char_boundary(offset.min(line_end))
    }

    /// The line of the text that holds an offset, without its line break.
    pub(super) fn line_around(&self, text: &str, offset: usize) -> Span {
        let next = self.starts.partition_point(|start| *start as usize <= offset);
        let start = self.starts[next - 1] as usize;
        let end = self.starts.get(next).map_or(text.len(), |next| *next as usize);
        start..start + text[start..end].trim_end_matches(['\n', '\r']).len()
    }

    /// How many UTF-16 units stand before an offset.
    fn units(&self, offset: u32) -> u32 {
        offset - self.surplus_of(self.surplus.partition_point(|(end, _)| *end <= offset))
    }

    /// The surplus of the first so many characters outside ASCII.
    fn surplus_of(&self, characters: usize) -> u32 {
        characters.checked_sub(1).map_or(0, |last| self.surplus[last].1)
    }
}

fn line_starts(text: &str) -> Vec<u32> {
    let mut starts = vec![0];
    for at in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()) {
        if !text.as_bytes()[at..].starts_with(b"\r\n") {
            starts.push(at as u32 + 1);
        }
    }
    starts
}

fn surplus(text: &str) -> Vec<(u32, u32)> {
    let mut surplus = Vec::new();
    if text.is_ascii() {
        return surplus;
    }
    let mut total = 0;
    for (at, character) in text.char_indices().filter(|(_, character)| !character.is_ascii()) {
        total += (character.len_utf8() - character.len_utf16()) as u32;
        surplus.push(((at + character.len_utf8()) as u32, total));
    }
    surplus
}

#[cfg(test)]
mod tests {
    use driftlens_model::{Input, Place};

    use super::*;

    #[test]
    fn an_offset_is_the_one_that_a_walk_through_the_text_finds() {
        let text = "a😀é\r\n\nb€\rc😀";
        for (line, column) in (0..7).flat_map(|line| (0..8).map(move |column| (line, column))) {
            let walked = Place::point(Input::Live, line, column).byte_range(text);
            assert_eq!(LineIndex::new(text).offset(text, (line, column)), walked.start, "{line}:{column}");
        }
    }
}
