//! A fast way through the YAML that kubectl and Helm print: block maps and lists, values of one line, and `|`.
//!
//! It builds exactly the tree that [`super::yaml`] does, in a third of the time. At anything else, valid or not, it
//! gives up, and that reader starts over.

use std::rc::Rc;

use super::{
    builder::{Builder, Lead},
    one_line::OneLine,
    scalar,
    yaml::key_text,
};
use crate::{Node, Source, Span, Style, Value, text::shared};

/// YAML takes a longer stretch before a colon for no key.
const LONGEST_KEY: usize = 1000;

pub(super) fn read(source: &Rc<Source>, part: Span) -> Option<Node> {
    let text = &source.text()[..part.end];
    let mut reader = Reader {
        text,
        at: part.start,
        done: part.start,
        builder: Builder::default(),
        open: Vec::new(),
        key_column: None,
    };
    // What stands on the line of a `---` has no column of its own.
    if part.start > 0 && !text[..part.start].ends_with('\n') && !text[part.start..].starts_with('\n') {
        return None;
    }
    while reader.at < text.len() {
        let line = reader.next_line()?;
        if !line.content.is_empty() && text.as_bytes()[line.content.start] != b'#' {
            reader.line(line)?;
        }
    }
    reader.end_value()?;
    reader.close_while(|_| true)?;
    reader.builder.finish(source)
}

struct Line {
    column: usize,
    /// From the end of the indentation to the line break.
    content: Span,
    /// The first `:` before a space or the line break.
    colon: Option<usize>,
    /// The first `#` after a space, or else the line break.
    comment: usize,
    has_more_colons: bool,
}

/// A block collection, by the column of its keys or dashes.
#[derive(Clone, Copy, PartialEq)]
struct Open {
    column: usize,
    is_map: bool,
}

struct Reader<'a> {
    text: &'a str,
    /// The start of the next line.
    at: usize,
    /// The end of the last thing that was read.
    done: usize,
    builder: Builder,
    open: Vec<Open>,
    /// The column of a key with nothing after it, whose value may follow below.
    key_column: Option<usize>,
}

impl Reader<'_> {
    /// Nothing, for a line with a control character, or with one that some YAML takes for a line break.
    fn next_line(&mut self) -> Option<Line> {
        let (bytes, mut at) = (self.text.as_bytes(), self.at);
        while at < bytes.len() && bytes[at] == b' ' {
            at += 1;
        }
        let (start, mut colon, mut comment, mut has_more_colons) = (at, None, usize::MAX, false);
        while at < bytes.len() {
            match bytes[at] {
                b';'..=b'~' | b'$'..=b'9' | b' '..=b'"' => {}
                b'\n' => break,
                b':' if at < comment && matches!(bytes.get(at + 1), None | Some(b' ' | b'\n')) => {
                    has_more_colons = colon.is_some();
                    colon.get_or_insert(at);
                }
                b'#' if at > start && bytes[at - 1] == b' ' => comment = comment.min(at),
                b':' | b'#' => {}
                _ if matches!(
                    bytes[at..],
                    [0..0x80, ..] | [0xc2, 0..0xa1, ..] | [0xe2, 0x80, 0xa8 | 0xa9, ..] | [0xef, ..]
                ) =>
                {
                    return None;
                }
                _ => {}
            }
            at += 1;
        }
        let column = start - std::mem::replace(&mut self.at, at + 1);
        Some(Line { column, content: start..at, colon, comment: comment.min(at), has_more_colons })
    }

    fn line(&mut self, line: Line) -> Option<()> {
        let (mut column, mut at) = (line.column, line.content.start);
        let content = &self.text.as_bytes()[line.content.clone()];
        if column == 0 && matches!(content, [b'.', ..] | [b'-', b'-', ..]) {
            return None;
        }
        let is_item = matches!(content, [b'-', b' ', ..]);
        self.enter(Open { column, is_map: !is_item }, at)?;
        if is_item {
            self.builder.lead(Lead::Dash(at..at + 1));
            self.done = at + 1;
            let start = self.skip_spaces(at + 1);
            (column, at) = (column + start - at, start);
            if line.colon.is_none() || self.is_delimited(at) {
                return self.value(at, &line, line.colon.is_some());
            }
            self.begin(Open { column, is_map: true }, at)?;
        }
        let colon = line.colon.filter(|colon| colon - at < LONGEST_KEY)?;
        let key = self.plain(at..colon).filter(|key| !key.ends_with(' ') && *key != "<<")?;
        let key = scalar::resolve(key).map_or_else(|| Some(shared(key)), |key| key_text(&key).ok())?;
        self.builder.lead(Lead::Key(key, at..colon));
        self.done = colon + 1;
        match self.skip_spaces(colon + 1) {
            start if start >= line.comment => self.key_column = Some(column),
            start => self.value(start, &line, line.has_more_colons)?,
        }
        Some(())
    }

    /// Makes the collection that a line's key or dash belongs to the innermost open one.
    fn enter(&mut self, wanted: Open, at: usize) -> Option<()> {
        let is_below = |key: &mut usize| wanted.column > *key || (wanted.column == *key && !wanted.is_map);
        if self.open.is_empty() || self.key_column.take_if(is_below).is_some() {
            return self.begin(wanted, at);
        }
        self.end_value()?;
        self.close_while(|open| {
            open.column > wanted.column || (open.column == wanted.column && !open.is_map && wanted.is_map)
        })?;
        (self.open.last() == Some(&wanted)).then_some(())
    }

    fn begin(&mut self, open: Open, at: usize) -> Option<()> {
        self.open.push(open);
        self.builder.open(open.is_map, at, Style::Block).ok().map(drop)
    }

    fn close_while(&mut self, is_over: impl Fn(Open) -> bool) -> Option<()> {
        while self.open.pop_if(|open| is_over(*open)).is_some() {
            self.builder.close(self.done, &mut 0).ok()?;
        }
        Some(())
    }

    /// A key with nothing after it and nothing below it is null.
    fn end_value(&mut self) -> Option<()> {
        self.key_column.take().map_or(Some(()), |_| self.scalar(Value::Null, self.done..self.done, Style::Plain))
    }

    fn scalar(&mut self, value: Value, span: Span, style: Style) -> Option<()> {
        self.done = span.end;
        self.builder.scalar(value, span, style).ok().map(drop)
    }

    fn skip_spaces(&self, mut at: usize) -> usize {
        while self.text.as_bytes().get(at) == Some(&b' ') {
            at += 1;
        }
        at
    }

    /// Whether a quote or a bracket opens here.
    fn is_delimited(&self, at: usize) -> bool {
        matches!(self.text.as_bytes().get(at), Some(b'"' | b'\'' | b'[' | b'{'))
    }

    /// The text, unless it starts with a character that means something to YAML.
    fn plain<'a>(&self, span: Span) -> Option<&'a str>
    where
        Self: 'a,
    {
        let text = self.text.get(span)?;
        match text.as_bytes() {
            [] | [b'-'] | [b'-', b' ', ..] => None,
            [b'?' | b':' | b',' | b'[' | b']' | b'{' | b'}' | b'#' | b'&' | b'*' | b'!' | b'|' | b'>', ..] => None,
            [b'\'' | b'"' | b'%' | b'@' | b'`', ..] => None,
            _ => Some(text),
        }
    }

    fn value(&mut self, start: usize, line: &Line, has_colon: bool) -> Option<()> {
        let text = self.text;
        if self.is_delimited(start) {
            let mut reader = OneLine { text: &text[..line.content.end], at: start, builder: &mut self.builder };
            reader.value(0)?;
            self.done = reader.at;
            let rest = self.skip_spaces(self.done);
            return (rest == line.content.end || (rest > self.done && text.as_bytes()[rest] == b'#')).then_some(());
        }
        let end = start + text.get(start..line.comment)?.trim_ascii_end().len();
        match &text[start..end] {
            header @ ("|" | "|-") if end == line.content.end => self.literal(start, header == "|"),
            _ => {
                let plain = self.plain(start..end).filter(|_| !has_colon)?;
                self.scalar(scalar::unquoted(plain), start..end, Style::Plain)
            }
        }
    }

    /// The lines below a `|`. One that has only spaces, or that the text ends in, is left to the other reader.
    fn literal(&mut self, header: usize, keeps_break: bool) -> Option<()> {
        let (outer, text) = (self.open.last()?.column, self.text);
        let indentation = Some(self.skip_spaces(self.at) - self.at).filter(|indentation| *indentation > outer)?;
        let (mut content, mut end) = (String::new(), header);
        while self.at < text.len() {
            let (start, line) = (self.at, self.next_line()?);
            if line.content.end > start && (line.content.is_empty() || line.content.end == text.len()) {
                return None;
            }
            if line.content.end > start && line.column < indentation {
                self.at = start;
                break;
            }
            content.push_str(&text[line.content.end.min(start + indentation)..self.at]);
            end = if line.content.is_empty() { end } else { line.content.end };
        }
        content.truncate(content.trim_end_matches('\n').len() + usize::from(keeps_break));
        self.scalar(content.into(), header..text[..end].trim_ascii_end().len(), Style::Literal)
            .filter(|()| end > header)
    }
}

#[cfg(test)]
mod tests {
    use driftlens_model::Input;
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    /// Whether the fast way was taken. If so, the other reader must agree.
    fn is_read(text: &str) -> bool {
        let source = Source::new(Input::Live, text);
        let fast = read(&source, 0..text.len());
        assert!(fast.as_ref().is_none_or(|fast| super::super::yaml::agrees(fast, &source, 0..text.len())), "{text:?}");
        fast.is_some()
    }

    #[test]
    fn what_kubectl_prints_takes_the_fast_way() {
        assert!(is_read(
            "# é\na:\n  b: |\n    {\"x\": 1}\n\n    # y\n\n  c: \"7\"\nd:\n- e: {}\n  k:{\"n\":\"a\"}:\n    .: {}\n- --f # g\n- 'h: i'\nj:\n"
        ));
    }

    #[test]
    fn brackets_that_close_on_their_line_take_it_too() {
        assert!(is_read("a: [b, --c=1, \"d: #\"] # e\nf:\n- {g: 1, on: { h: [] }}\n- 'i' # j\n"));
    }

    #[test]
    fn a_wide_space_at_the_end_of_a_block_is_content() {
        assert!(is_read("a:\n- |\n  x\u{3000}\n- y\n"));
    }

    #[test]
    fn anything_else_does_not() {
        for text in [
            "a: b\n  c\n",
            "a: [b,\n  c]\n",
            "a: &b c\n",
            "a: b: c\n",
            "a:\tb\n",
            "a: b\r\n",
            "a: \"\\n\"\n",
            "a: >\n b\n",
        ] {
            assert!(!is_read(text), "{text:?}");
        }
    }

    const LEADS: [&str; 12] =
        ["a: ", "b: ", "c:", "d:", "- ", "- e: ", "- f:", "-   g: ", "on: ", "", "h i : ", "k:{\"a\":1}: "];
    const VALUES: [&str; 30] = [
        "",
        "",
        "",
        "x",
        "1",
        "~",
        "x y ",
        "x # c: d",
        "x#y",
        "# c",
        " # c",
        "\"q: #\"",
        "'s'",
        "'s''t'",
        "''",
        "{}",
        "[]",
        "{} # c",
        "|",
        "|",
        "|-",
        "-1",
        "-",
        "- z",
        "x:",
        "x:y",
        "é\u{3000}",
        ".inf",
        "<<",
        "  ",
    ];

    const PIECES: [&str; 24] = [
        "[", "]", "{", "}", ",", ", ", ", ", " ", "a: ", "b: ", "c:", "on: ", "null: ", "x", "1", "-", "--", "...",
        ".inf", "'s'", "\"] #\"", "[y]", "{z: 0x1}", " # c",
    ];

    proptest! {
        #![proptest_config(ProptestConfig { cases: 40_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn whatever_takes_the_fast_way_is_read_as_by_the_other(
            lines in prop::collection::vec((0..5usize, 0..LEADS.len(), 0..VALUES.len()), 1..6),
            ends_in_break: bool,
        ) {
            let line = |&(depth, lead, value): &(usize, usize, usize)| {
                format!("{:3$}{}{}", "", LEADS[lead], VALUES[value], [0, 0, 2, 2, 4][depth])
            };
            is_read(&(lines.iter().map(line).collect::<Vec<_>>().join("\n") + if ends_in_break { "\n" } else { "" }));
        }

        #[test]
        fn so_is_whatever_stands_in_brackets(
            lead in prop::sample::select(&["k: ", "- ", "- k: "][..]),
            (open, close) in prop::sample::select(&[("[", "]"), ("{", "}"), ("{k: ", "}")][..]),
            inside in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..5),
            rest in prop::sample::select(&["", "\n", " # c\n", "#c\n", ": v\n", "\n  x\n", "\nl: m\n", "\n- n\n"][..]),
        ) {
            is_read(&[lead, open, &inside.concat(), close, rest].concat());
        }
    }
}
