//! Edits to a document that touch one part of its text, and leave comments and indentation as they are.
//!
//! None of them looks at all the members of a collection or at the whole of a long line.

use driftlens_model::Edit;

use crate::{
    node::{Node, Style},
    read::parse_value,
    source::{Source, Span},
    value::Value,
    write::scalar_to_yaml,
};

/// The lines of `yaml`, each after a line break and this many spaces.
fn indented(yaml: &str, indentation: usize) -> String {
    yaml.lines().map(|line| format!("\n{:indentation$}{line}", "")).collect()
}

/// `yaml` as the value of a key. A list stands level with its key.
fn below_key(key: &str, yaml: &str) -> String {
    let is_list = yaml.lines().find(|line| !line.starts_with('#')).is_some_and(|line| line.starts_with('-'));
    format!("{}:{}", scalar_to_yaml(&key.into()), indented(yaml, if is_list { 0 } else { 2 }))
}

fn as_json(yaml: &str) -> Option<String> {
    Some(parse_value(yaml).ok()?.to_string())
}

fn line_above(source: &Source, line: &Span) -> Option<Span> {
    let line_break = if source.text()[..line.start].ends_with("\r\n") { 2 } else { 1 };
    Some(source.line_at(line.start.checked_sub(line_break)?))
}

impl Node {
    fn is_in_flow(&self) -> bool {
        self.parent().is_some_and(|parent| parent.style() == Style::Flow)
    }

    /// How far its key or dash is from the start of the line.
    fn indentation(&self) -> usize {
        let start = self.span().start;
        start - self.source().line_at(start).start
    }

    fn line_end(&self) -> usize {
        self.source().line_at(self.span().end).end
    }

    fn insert_at(&self, offset: usize, text: &str) -> Edit {
        self.source().edit(offset..offset, text)
    }

    /// A string as it would be written in place of a span, in the quotes that are there if those will do.
    fn quoted_like(&self, text: &str, span: Span) -> String {
        let written = &self.source().text()[span];
        if written.starts_with('\'') && !text.contains('\n') {
            return format!("'{}'", text.replace('\'', "''"));
        }
        let keeps_double_quotes = written.starts_with('"') && (self.is_in_flow() || !text.contains('"'));
        let needs_quotes_in_flow = self.is_in_flow() && text.contains([',', '[', ']', '{', '}', '?']);
        if keeps_double_quotes || needs_quotes_in_flow {
            Value::from(text).to_string()
        } else {
            scalar_to_yaml(&text.into())
        }
    }

    /// Several lines as they would be written in place of this literal block, with its comment and indentation.
    fn as_literal_block(&self, text: &str) -> Option<String> {
        let lines = text.strip_suffix('\n').unwrap_or(text);
        let is_printable = |character: char| character == '\n' || !character.is_control();
        let fits = lines.contains('\n') && lines == lines.trim() && lines.chars().all(is_printable);
        if self.style() != Style::Literal || !fits {
            return None;
        }
        let mut written = self.source().text()[self.value_span()].lines();
        let comment = written.next()?.trim_start_matches(|character: char| !character.is_whitespace());
        let first = written.find(|line| !line.trim().is_empty())?;
        let indicator = if lines == text { "|-" } else { "|" };
        Some(format!("{indicator}{comment}{}", indented(lines, first.len() - first.trim_start().len())))
    }

    /// Gives this entry another key.
    pub fn rename(&self, key: &str) -> Edit {
        self.source().edit(self.lead_span(), &self.quoted_like(key, self.lead_span()))
    }

    /// Makes this node's value a string.
    pub fn set_text(&self, text: &str) -> Edit {
        if let Some(block) = self.as_literal_block(text) {
            return self.source().edit(self.value_span(), &block);
        }
        let space = if self.value_span().is_empty() { " " } else { "" };
        self.source().edit(self.value_span(), &format!("{space}{}", self.quoted_like(text, self.value_span())))
    }

    /// Adds members after the last one. `yaml` holds them in block style, with comments if it likes.
    ///
    /// Gives nothing where the node is a scalar other than null, or comes from an alias.
    pub fn append(&self, yaml: &str) -> Option<Edit> {
        let takes_members = self.value().is_null() || !self.value().is_scalar();
        if self.style() == Style::Alias || !takes_members {
            return None;
        }
        let Some(last) = self.last_member() else { return self.fill_empty(yaml) };
        if self.style() == Style::Flow {
            let json = as_json(yaml)?;
            let members = json.get(1..json.len() - 1)?;
            return Some(self.insert_at(last.span().end, &format!(", {members}")));
        }
        // The pair in `[a: b]` is a map with no room for a second entry.
        if self.is_in_flow() {
            return None;
        }
        Some(self.insert_at(last.line_end(), &indented(yaml, self.first_member()?.indentation())))
    }

    /// Puts members in place of a null or an empty collection.
    fn fill_empty(&self, yaml: &str) -> Option<Edit> {
        let source = self.source();
        if self.is_in_flow() || self.key().is_empty() {
            return Some(source.edit(self.value_span(), &as_json(yaml)?));
        }
        let comment = source.text()[self.value_span().end..self.line_end()].trim_end();
        let nesting = if yaml.starts_with(['-', '#']) { 0 } else { 2 };
        let block = indented(yaml, self.indentation() + nesting);
        Some(source.edit(self.lead_span().end..self.line_end(), &format!(":{comment}{block}")))
    }

    /// Adds members to the collection below these keys, and first those of the keys that are missing.
    pub fn append_at(&self, keys: &[&str], yaml: &str) -> Option<Edit> {
        if let Some((key, deeper)) = keys.split_first()
            && let Some(member) = self.get(key)
        {
            return member.append_at(deeper, yaml);
        }
        self.append(&keys.iter().rfold(yaml.to_owned(), |inner, key| below_key(key, &inner)))
    }

    /// Adds an entry of this node's map directly before this one.
    pub fn insert_before(&self, key: &str, text: &str) -> Edit {
        let entry = if self.is_in_flow() {
            format!("{}: {}, ", Value::from(key), Value::from(text))
        } else {
            format!("{key}: {}\n{}", scalar_to_yaml(&text.into()), " ".repeat(self.indentation()))
        };
        self.insert_at(self.span().start, &entry)
    }

    /// The comment lines directly above this node, from the top, each from its `#`.
    pub fn comments_above(&self) -> Vec<&str> {
        self.comment_lines_above().into_iter().rev().map(|line| self.source().text()[line].trim()).collect()
    }

    /// From the bottom up. Only a node with nothing but dashes before it on its line has any.
    fn comment_lines_above(&self) -> Vec<Span> {
        let source = self.source();
        let start = self.span().start;
        let own = source.line_at(start);
        if !source.text()[own.start..start].trim_end_matches([' ', '-']).is_empty() {
            return Vec::new();
        }
        let above = std::iter::successors(line_above(source, &own), |line| line_above(source, line));
        above.take_while(|line| source.text()[line.clone()].trim_start().starts_with('#')).collect()
    }

    /// The comment on this node's line, from its `#`. For a block it is the one after its key.
    pub fn comment_beside(&self) -> Option<&str> {
        let from = match self.style() {
            Style::Block | Style::Literal | Style::Folded => self.lead_span().end,
            _ => self.value_span().end,
        };
        let rest = self.source().text()[from..].trim_start_matches([':', ' ', '|', '>', '-', '+', ',', ']', '}']);
        if rest.starts_with('#') { rest.lines().next() } else { None }
    }

    /// Takes this member out, with the comments above and beside it.
    pub fn remove(&self) -> Edit {
        let span = self.span();
        let removed = if self.starts_its_line() && !self.is_in_flow() {
            self.whole_lines()
        } else if let Some(next) = self.next_sibling() {
            span.start..next.span().start
        } else if let Some(previous) = self.previous_sibling() {
            previous.span().end..span.end
        } else {
            span
        };
        self.source().edit(removed, "")
    }

    fn starts_its_line(&self) -> bool {
        let start = self.span().start;
        self.source().text()[self.source().line_at(start).start..start].trim_end().is_empty()
    }

    /// Its lines and those of the comments above it, with one line break.
    fn whole_lines(&self) -> Span {
        let source = self.source();
        let first = self.comment_lines_above().pop().unwrap_or_else(|| source.line_at(self.span().start));
        if let Some(above) = line_above(source, &first) {
            return above.end..self.line_end();
        }
        let line_break = if source.text()[self.line_end()..].starts_with("\r\n") { 2 } else { 1 };
        0..source.text().len().min(self.line_end() + line_break)
    }
}
