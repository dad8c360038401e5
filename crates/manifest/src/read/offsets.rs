//! Turns the parser's lines and character columns into bytes.

/// The marks come almost in order, so this walks along.
pub(super) struct Offsets<'a> {
    text: &'a str,
    start: usize,
    is_ascii: bool,
    line_starts: Vec<usize>,
    /// The last answer, as line, column and offset.
    last: (usize, usize, usize),
}

impl<'a> Offsets<'a> {
    pub(super) fn new(text: &'a str, start: usize) -> Self {
        let is_ascii = text[start..].is_ascii();
        let mut line_starts = vec![start];
        if !is_ascii {
            let breaks = text[start..].match_indices(['\n', '\r']).map(|(at, _)| start + at);
            line_starts.extend(breaks.filter(|at| !text[*at..].starts_with("\r\n")).map(|at| at + 1));
        }
        Self { text, start, is_ascii, line_starts, last: (0, 0, start) }
    }

    pub(super) fn byte(&mut self, mark: &saphyr_parser::Marker) -> usize {
        if self.is_ascii {
            return (self.start + mark.index()).min(self.text.len());
        }
        let Some(line_start) = self.line_starts.get(mark.line().saturating_sub(1)) else { return self.text.len() };
        let (column, from) = if self.last.0 == mark.line() { (self.last.1, self.last.2) } else { (0, *line_start) };
        let offset = match mark.col().checked_sub(column) {
            Some(ahead) => self.text[from..].char_indices().nth(ahead).map_or(self.text.len(), |(at, _)| from + at),
            None => self.text[..from].char_indices().nth_back(column - mark.col() - 1).map_or(0, |(at, _)| at),
        };
        self.last = (mark.line(), mark.col(), offset);
        offset.max(self.start)
    }
}
