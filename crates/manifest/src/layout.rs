//! Tells, line by line and without a parser, where YAML has structure and where a value goes on.
//!
//! It serves texts that do not parse yet, so it takes special spaces for plain ones and never fails. It reads each
//! byte once.

/// Whether a character looks like a space, or like nothing, and is not one to YAML.
pub fn is_special_space(character: char) -> bool {
    matches!(character, '\u{a0}' | '\u{2000}'..='\u{200b}' | '\u{202f}' | '\u{205f}' | '\u{3000}')
}

pub(crate) fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t') || is_special_space(character)
}

pub(crate) fn is_blank(line: &str) -> bool {
    line.chars().all(is_space)
}

/// In characters. A tab is no indentation.
pub(crate) fn indentation(line: &str) -> usize {
    line.chars().take_while(|character| is_space(*character) && *character != '\t').count()
}

/// Whether a line is a `---`, with or without more after it.
pub(crate) fn is_separator(line: &str) -> bool {
    line.strip_prefix("---").is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '\t', '#', '\n', '\r']))
}

/// Whether a line starts with a key or a dash.
pub(crate) fn starts_member(line: &str) -> bool {
    let text = line.trim_start_matches(is_space);
    !text.starts_with('#') && (after_indicator(text).is_some() || after_plain_key(text).is_some())
}

/// The offset after the quote that closes the one at `start`.
pub(crate) fn quoted_end(text: &str, start: usize) -> usize {
    closing_quote(&text[start + 1..], text.as_bytes()[start]).map_or(text.len(), |at| start + at + 2)
}

/// The offset of the quote that closes a string, in a text that starts inside it.
fn closing_quote(text: &str, quote: u8) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut at = 0;
    loop {
        match (quote, &bytes[at..]) {
            (_, []) => return None,
            (b'"', [b'\\', _, ..]) | (b'\'', [b'\'', b'\'', ..]) => at += 2,
            (_, [byte, ..]) if *byte == quote => return Some(at),
            _ => at += 1,
        }
    }
}

fn is_word_end(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with(is_space)
}

/// What follows the `-` of an item, or the `?` or `:` of an explicit key.
fn after_indicator(text: &str) -> Option<&str> {
    text.strip_prefix(['-', '?', ':']).filter(|rest| is_word_end(rest))
}

/// What follows the colon of a key that has no quotes.
fn after_plain_key(text: &str) -> Option<&str> {
    let code = text.split_once(" #").map_or(text, |(code, _)| code);
    code.match_indices(':').map(|(at, _)| &text[at + 1..]).find(|rest| is_word_end(rest))
}

/// What follows any spaces, anchors and tags.
fn after_properties(text: &str) -> &str {
    let mut rest = text.trim_start_matches(is_space);
    while rest.starts_with(['&', '!']) {
        rest = rest.trim_start_matches(|character| !is_space(character)).trim_start_matches(is_space);
    }
    rest
}

/// What a line starts in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Context {
    /// A key, a dash, a comment or a new value can start here.
    #[default]
    Structure,
    /// A scalar with no quotes goes on.
    Plain,
    /// The content of a `|` or `>`.
    BlockScalar,
    /// A string in this quote goes on.
    Quoted(u8),
    /// Inside `[…]` or `{…}`.
    Flow,
}

/// What the lines so far have left open.
#[derive(Clone, Copy, Default)]
pub(crate) struct Layout {
    context: Context,
    /// The column of the last key or dash.
    parent: Option<usize>,
    brackets: usize,
}

impl Layout {
    /// What the next line would start in.
    pub(crate) fn context_of(&self, line: &str) -> Context {
        let is_below_parent = || is_blank(line) || self.parent.is_some_and(|parent| indentation(line) > parent);
        match self.context {
            _ if is_separator(line) => Context::Structure,
            Context::Plain | Context::BlockScalar if !is_below_parent() => Context::Structure,
            context => context,
        }
    }

    /// The column of the key or dash whose value is open.
    pub(crate) fn parent_column(&self) -> usize {
        self.parent.unwrap_or(0)
    }

    /// Moves past a line. Gives the offset of its comment, if that follows a quote, a bracket, a `|` or a `>` directly.
    pub(crate) fn advance(&mut self, line: &str) -> Option<usize> {
        if is_separator(line) {
            *self = Self::default();
            return None;
        }
        self.context = self.context_of(line);
        let rest = match self.context {
            Context::Structure => self.structure(line),
            Context::Quoted(_) | Context::Flow => self.delimited(line),
            Context::Plain | Context::BlockScalar => "",
        };
        let at = line.len() - rest.len();
        let is_tight = rest.starts_with('#') && at > 0 && !line[..at].ends_with(is_space);
        is_tight.then_some(at)
    }

    /// Reads dashes, a key and the start of a value. Like the methods below, it gives what it left unread.
    fn structure<'a>(&mut self, line: &'a str) -> &'a str {
        let column_of = |rest: &str| line[..line.len() - rest.len()].chars().count();
        let mut rest = line.trim_start_matches(is_space);
        let mut last_dash = None;
        while let Some(item) = after_indicator(rest) {
            last_dash = Some(rest);
            rest = item.trim_start_matches(is_space);
        }
        self.parent = last_dash.map(column_of).or(self.parent);

        let after = self.node(rest);
        let value = match self.context {
            Context::Plain => after_plain_key(after),
            Context::Structure => after.trim_start_matches(is_space).strip_prefix(':'),
            _ => None,
        };
        let Some(value) = value else { return after };
        self.parent = Some(column_of(rest));
        self.node(value)
    }

    /// Reads the start of a key or a value.
    fn node<'a>(&mut self, text: &'a str) -> &'a str {
        let text = after_properties(text);
        self.context = match text.bytes().next() {
            None | Some(b'#') => Context::Structure,
            Some(b'|' | b'>') => Context::BlockScalar,
            Some(quote @ (b'"' | b'\'')) => Context::Quoted(quote),
            Some(b'[' | b'{') => Context::Flow,
            Some(_) => Context::Plain,
        };
        match self.context {
            Context::BlockScalar => text[1..].trim_start_matches(|c: char| c.is_ascii_digit() || "+-".contains(c)),
            Context::Quoted(_) => self.delimited(&text[1..]),
            Context::Flow => self.delimited(text),
            Context::Structure | Context::Plain => text,
        }
    }

    /// Reads until all quotes and brackets are closed, or up to a comment or the end of the line.
    fn delimited<'a>(&mut self, mut text: &'a str) -> &'a str {
        loop {
            text = match self.context {
                Context::Quoted(quote) => {
                    let Some(at) = closing_quote(text, quote) else { return "" };
                    self.context = self.context_in_brackets();
                    &text[at + 1..]
                }
                Context::Flow if !text.is_empty() && !text.starts_with('#') => self.flow_token(text),
                _ => return text,
            };
        }
    }

    fn flow_token<'a>(&mut self, text: &'a str) -> &'a str {
        match text.as_bytes()[0] {
            quote @ (b'"' | b'\'') => self.context = Context::Quoted(quote),
            b'[' | b'{' => self.brackets += 1,
            b']' | b'}' => {
                self.brackets = self.brackets.saturating_sub(1);
                self.context = self.context_in_brackets();
            }
            b',' | b':' | b' ' | b'\t' => {}
            _ => return after_plain_in_flow(text),
        }
        &text[1..]
    }

    fn context_in_brackets(&self) -> Context {
        if self.brackets > 0 { Context::Flow } else { Context::Structure }
    }
}

/// What follows a scalar with no quotes inside brackets.
fn after_plain_in_flow(text: &str) -> &str {
    let is_end = |rest: &&str| {
        rest.starts_with([',', '[', ']', '{', '}'])
            || rest.starts_with(" #")
            || rest.strip_prefix(':').is_some_and(is_word_end)
    };
    text.char_indices().skip(1).map(|(at, _)| &text[at..]).find(is_end).unwrap_or("")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn context_of_last_line(text: &str) -> Context {
        let (above, last) = text.rsplit_once('\n').unwrap();
        let mut layout = Layout::default();
        for line in above.lines() {
            layout.advance(line);
        }
        layout.context_of(last)
    }

    #[test]
    fn a_line_starts_in_what_the_lines_above_left_open() {
        for (text, expected) in [
            ("a: |\n  x", Context::BlockScalar),
            ("- a: &b >- # c\n   x", Context::BlockScalar),
            ("- a: |\n    x\n  b: 1", Context::Structure),
            ("a: b |\n  c", Context::Plain),
            ("a: b\n  'c\nd: 1", Context::Structure),
            ("a: it's\nb: 1", Context::Structure),
            ("'a': 'b''\nc", Context::Quoted(b'\'')),
            ("a:\n  \"b\\\"\nc", Context::Quoted(b'"')),
            ("a: [it's, \"]\", # ]\nb", Context::Flow),
            ("a: {b: [c]}\nd: 1", Context::Structure),
            ("# a: \"b\nc: 1", Context::Structure),
            ("a: \"b\n---\nc: 1", Context::Structure),
        ] {
            assert_eq!(context_of_last_line(text), expected, "{text}");
        }
    }
}
