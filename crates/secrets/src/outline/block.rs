//! Outlines a document line by line, by its indentation.

use driftlens_manifest::Span;

use super::{
    Entry, EntryId, Outline, ROOT, flow,
    slips::{HiddenSection, commented_section, cut_section, joined_section, stray_length},
    tokens::{comment_start, ends_value, is_block_header, key_colon, quoted_length, starts_flow, starts_item},
};
use crate::text::{Line, is_near, is_space, lines_from, trimmed, written_lines};

pub(super) fn read(outline: &mut Outline<'_>) {
    let text = outline.text;
    let mut reader = Reader { outline, text, open: Vec::new(), broken_flow_end: 0 };
    let mut at = 0;
    while let Some(line) = lines_from(text, at).next() {
        let end = reader.line(line);
        at = Line::at(text, end).next;
    }
}

struct Reader<'o, 'a> {
    outline: &'o mut Outline<'a>,
    text: &'a str,
    /// The entries that the next line may belong to, the outermost first.
    open: Vec<EntryId>,
    /// Up to here, brackets are known not to match, and indentation decides.
    broken_flow_end: usize,
}

impl Reader<'_, '_> {
    /// Reads what starts on this line, and gives the offset at which it ends.
    fn line(&mut self, line: Line<'_>) -> usize {
        let next = Line::at(self.text, line.next);
        if let Some(section) = commented_section(line).or_else(|| cut_section(line, next)) {
            return self.open_section(section);
        }
        let span = line.content_span();
        let Some(section) = joined_section(line, next) else { return self.items(line, span) };
        self.items(line, trimmed(self.text, span.start..section.key.start));
        self.open_section(section)
    }

    fn open_section(&mut self, HiddenSection { key, column, end }: HiddenSection) -> usize {
        self.open_entry(Entry { start: key.start, column, key, ..Entry::default() }, false);
        end
    }

    /// Reads a line from its dashes on.
    fn items(&mut self, line: Line<'_>, mut span: Span) -> usize {
        let mut column = line.indentation();
        if let Some(length) = stray_length(&self.text[span.clone()], column) {
            span.start += length;
            column += length - 1;
        }
        while starts_item(&self.text[span.clone()]) {
            self.open_entry(Entry { start: span.start, column, ..Entry::default() }, true);
            let rest = trimmed(self.text, span.start + 1..span.end);
            column += rest.start - span.start;
            span = rest;
        }
        self.content(line, span, column)
    }

    /// Reads the part of a line that follows its dashes.
    fn content(&mut self, line: Line<'_>, span: Span, column: usize) -> usize {
        let content = &self.text[span.clone()];
        if ends_value(content) {
            return self.comment(span);
        }
        let mut entry = Entry { start: span.start, column, ..Entry::default() };
        let mut value = span.clone();
        if let Some(colon) = key_colon(content) {
            entry.key = trimmed(self.text, span.start..span.start + colon);
            value = trimmed(self.text, span.start + colon + 1..span.end);
            // The colon is that of the first key in a flow map, if the map's own key has lost its colon or its space.
            if let Some(brace) = content[..colon]
                .find('{')
                .filter(|brace| *brace > 0 && content.contains('}') && starts_flow(&content[*brace..]))
            {
                entry.key = trimmed(self.text, span.start..span.start + brace);
                value = span.start + brace..span.end;
            }
        }
        let id = if self.is_cut_off(line, &entry, &value) {
            self.add_in_place(entry)
        } else {
            self.open_entry(entry, false)
        };
        let value = self.properties(id, value);
        self.value(id, value)
    }

    /// Whether a line at the margin is the second half of the one above, after a stray press of Enter.
    fn is_cut_off(&self, line: Line<'_>, entry: &Entry, value: &Span) -> bool {
        let value = &self.text[value.clone()];
        let holds_lines = value.is_empty() || value.starts_with(['|', '>', '{', '[', '&', '#']);
        let last = self.open.last().map(|id| &self.outline.entries[*id]);
        let is_inside = last.is_some_and(|last| last.column >= 2 || (last.value.is_empty() && !last.key.is_empty()));
        let word = self.text[entry.start..line.end()].split([':', ' ']).next().unwrap_or_default();
        let is_in_list = self.open.iter().take(3).any(|id| starts_item(&self.text[self.outline.entries[*id].start..]));
        let is_top_key = !is_in_list && ["kind", "data", "stringdata", "metadata"].iter().any(|key| is_near(word, key));
        if entry.column > 1 || holds_lines || !is_inside || is_top_key {
            return false;
        }
        if entry.key.is_empty() {
            return true;
        }
        let next = written_lines(self.text, line.next).next();
        next.is_some_and(|next| {
            (next.indentation() >= entry.column + 2 && key_colon(next.content()).is_some()) || starts_item(next.text)
        })
    }

    /// Adds an entry next to the last one.
    fn add_in_place(&mut self, mut entry: Entry) -> EntryId {
        let last = self.open.last().copied().unwrap_or(ROOT);
        entry.column = self.outline.entries[last].column;
        entry.parent = last;
        self.outline.add(entry)
    }

    /// Adds an entry below the nearest one that is indented less.
    fn open_entry(&mut self, mut entry: Entry, is_item: bool) -> EntryId {
        while let Some(last) = self.open.last().map(|id| &self.outline.entries[*id]) {
            let least_column = if !last.value.is_empty() || (is_item && last.key.is_empty()) {
                // Nothing belongs below a value, and no dash below a dash, so one space more is a slip.
                last.column + 2
            } else if is_item {
                last.column
            } else {
                last.column + 1
            };
            if entry.column >= least_column {
                break;
            }
            self.open.pop();
        }
        entry.parent = self.open.last().copied().unwrap_or(ROOT);
        let id = self.outline.add(entry);
        self.open.push(id);
        id
    }

    /// Reads an anchor and a tag, and gives what follows them.
    fn properties(&mut self, id: EntryId, mut value: Span) -> Span {
        loop {
            let rest = &self.text[value.clone()];
            let word = rest.split(is_space).next().unwrap_or_default();
            if word.starts_with('&') {
                self.outline.entries[id].anchor = Some(value.start + 1..value.start + word.len());
            } else if matches!(word, "!!binary" | "!!str" | "!!map" | "!!int") {
                self.outline.entries[id].is_binary = word == "!!binary";
            } else {
                return value;
            }
            value = trimmed(self.text, value.start + word.len()..value.end);
        }
    }

    fn value(&mut self, id: EntryId, span: Span) -> usize {
        let rest = &self.text[span.clone()];
        if rest.is_empty() || rest.starts_with('#') {
            return self.comment(span);
        }
        if starts_flow(rest) {
            return self.flow(id, span);
        }
        let end = if is_block_header(rest) {
            self.comment(span.clone());
            self.block_end(id, &span)
        } else {
            let end = self.quoted_end(id, &span).unwrap_or_else(|| self.plain_end(id, &span));
            self.comment(end..Line::at(self.text, end).end());
            end
        };
        self.outline.entries[id].value = span.start..end;
        end
    }

    fn flow(&mut self, id: EntryId, span: Span) -> usize {
        if span.start >= self.broken_flow_end {
            match flow::read_whole(self.outline, id, span.start) {
                Ok(end) => {
                    self.open.pop_if(|last| *last == id);
                    return self.comment(end..Line::at(self.text, end).end());
                }
                Err(end) => self.broken_flow_end = end,
            }
        }
        flow::read_line(self.outline, id, span.clone());
        span.end
    }

    /// Notes the comment in the rest of a line, if it has one.
    fn comment(&mut self, rest: Span) -> usize {
        let start = rest.start + comment_start(&self.text[rest.clone()]);
        if start < rest.end {
            self.outline.comments.push(start..rest.end);
        }
        rest.end
    }

    /// The lines after `end` that are indented enough to go on with an entry's value.
    fn lines_below(&self, id: EntryId, end: usize) -> impl Iterator<Item = Line<'_>> {
        let entry = &self.outline.entries[id];
        let is_value_of_parent = entry.key.is_empty() && entry.parent != ROOT && entry.parent + 1 == id;
        let column = if is_value_of_parent { self.outline.entries[entry.parent].column } else { entry.column };
        written_lines(self.text, Line::at(self.text, end).next).take_while(move |line| line.indentation() > column)
    }

    /// A comment or a key ends a block scalar where it is indented less than the scalar's first line.
    fn block_end(&self, id: EntryId, header: &Span) -> usize {
        let first = self.lines_below(id, header.end).next().map_or(0, |first| first.indentation());
        let indicators = self.text[header.clone()].split(is_space).next().unwrap_or_default();
        let stated = indicators.chars().find_map(|indicator| indicator.to_digit(10));
        let indentation = stated.map_or(first, |stated| self.outline.entries[id].column + stated as usize);
        let is_content = |line: &Line<'_>| match indentation.saturating_sub(line.indentation()) {
            0 => true,
            1 => !line.content().starts_with('#'),
            _ => !line.content().starts_with('#') && key_colon(line.content()).is_none(),
        };
        self.lines_below(id, header.end).take_while(is_content).last().map_or(header.end, |last| last.end())
    }

    fn quoted_end(&self, id: EntryId, span: &Span) -> Option<usize> {
        if !self.text[span.clone()].starts_with(['"', '\'']) {
            return None;
        }
        let length = quoted_length(&self.text[span.clone()]).or_else(|| {
            let last = self.lines_below(id, span.end).last()?;
            quoted_length(&self.text[span.start..last.end()])
        })?;
        let end = span.start + length;
        ends_value(Line::at(self.text, end).text).then_some(end)
    }

    fn plain_end(&self, id: EntryId, span: &Span) -> usize {
        let without_comment =
            |span: Span| trimmed(self.text, span.start..span.start + comment_start(&self.text[span])).end;
        let mut end = without_comment(span.clone());
        for line in self.lines_below(id, span.end) {
            let content = line.content();
            let has_comment = !Line::at(self.text, end).content().is_empty();
            if has_comment
                || content.starts_with('"')
                || content.starts_with(['#', '{'])
                || starts_item(content)
                || key_colon(content).is_some()
            {
                break;
            }
            end = without_comment(line.content_span());
        }
        end
    }
}
