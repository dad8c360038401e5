//! Edits to a document that touch one part of its text, and leave comments and indentation as they are.

use driftlens_model::Edit;

use crate::{Node, Style, Value, parse_value, scalar_to_yaml};

/// The lines of `yaml`, each after a line break and this many spaces.
fn indented(yaml: &str, indentation: usize) -> String {
    yaml.lines().map(|line| format!("\n{:indentation$}{line}", "")).collect()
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

    /// A string as it would be written in this node's place, in the quotes that are there if those will do.
    fn quoted_like(&self, text: &str, written: &str) -> String {
        match written.chars().next() {
            Some('\'') if !text.contains('\n') => format!("'{}'", text.replace('\'', "''")),
            Some('"') if self.is_in_flow() || !text.contains('"') => Value::from(text).to_string(),
            _ if self.is_in_flow() && text.contains([',', '[', ']', '{', '}']) => Value::from(text).to_string(),
            _ => scalar_to_yaml(&text.into()),
        }
    }

    /// Gives this entry another key.
    pub fn rename(&self, key: &str) -> Edit {
        self.source().edit(self.lead_span(), &self.quoted_like(key, &self.source().text()[self.lead_span()]))
    }

    /// Makes this node's value a string.
    pub fn set_text(&self, text: &str) -> Edit {
        let span = self.value_span();
        let space = if span.is_empty() { " " } else { "" };
        self.source().edit(span.clone(), &format!("{space}{}", self.quoted_like(text, &self.source().text()[span])))
    }

    /// Adds members after the last one. `yaml` holds them in block style, with comments if it likes.
    ///
    /// Gives nothing where the node is a scalar other than null, or comes from an alias.
    pub fn append(&self, yaml: &str) -> Option<Edit> {
        let (source, span, members) = (self.source(), self.value_span(), self.members());
        let is_empty = members.is_empty() && (self.value().is_null() || !self.value().is_scalar());
        let as_json = || parse_value(yaml).ok().map(|value| value.to_string());
        Some(match (self.style(), members.last()) {
            (Style::Alias, _) => return None,
            (Style::Block, Some(last)) if !self.is_in_flow() => {
                source.edit(last.line_end()..last.line_end(), &indented(yaml, members[0].indentation()))
            }
            (Style::Flow, Some(last)) => {
                let json = as_json()?;
                source.edit(last.span().end..last.span().end, &format!(", {}", json.get(1..json.len() - 1)?))
            }
            _ if is_empty && (self.is_in_flow() || self.key().is_empty()) => source.edit(span, &as_json()?),
            _ if is_empty => {
                let comment = source.text()[span.end..self.line_end()].trim_end();
                let block = indented(yaml, self.indentation() + if yaml.starts_with(['-', '#']) { 0 } else { 2 });
                source.edit(self.lead_span().end..self.line_end(), &format!(":{comment}{block}"))
            }
            _ => return None,
        })
    }

    /// Adds members to the collection below these keys, and first those of the keys that are missing.
    pub fn append_at(&self, keys: &[&str], yaml: &str) -> Option<Edit> {
        let Some((key, deeper)) = keys.split_first() else { return self.append(yaml) };
        if let Some(member) = self.get(key) {
            return member.append_at(deeper, yaml);
        }
        let nested = keys.iter().rev().fold(yaml.to_owned(), |inner, key| {
            let is_list = inner.lines().find(|line| !line.starts_with('#')).is_some_and(|line| line.starts_with('-'));
            format!("{}:{}", scalar_to_yaml(&(*key).into()), indented(&inner, if is_list { 0 } else { 2 }))
        });
        self.append(&nested)
    }

    /// Adds an entry of this node's map directly before this one.
    pub fn insert_before(&self, key: &str, text: &str) -> Edit {
        let start = self.span().start;
        let entry = if self.is_in_flow() {
            format!("{}: {}, ", Value::from(key), Value::from(text))
        } else {
            format!("{key}: {}\n{}", scalar_to_yaml(&text.into()), " ".repeat(self.indentation()))
        };
        self.source().edit(start..start, &entry)
    }

    /// The comment lines directly above this node, from the top, each from its `#`.
    pub fn comments_above(&self) -> Vec<&str> {
        let before = self.source().text()[..self.span().start].trim_end_matches([' ', '-']);
        let lines = before.strip_suffix('\n').into_iter().flat_map(|before| before.rsplit('\n'));
        let mut comments: Vec<_> = lines.map(str::trim).take_while(|line| line.starts_with('#')).collect();
        comments.reverse();
        comments
    }

    /// The comment on this node's line, from its `#`. For a block it is the one after its key.
    pub fn comment_beside(&self) -> Option<&str> {
        let from = match self.style() {
            Style::Block | Style::Literal | Style::Folded => self.lead_span().end,
            _ => self.value_span().end,
        };
        let rest = self.source().text()[from..].trim_start_matches([':', ' ', '|', '>', '-', '+', ',', ']', '}']);
        rest.starts_with('#').then(|| rest.lines().next()).flatten()
    }

    /// Takes this member out, with the comments above and beside it.
    pub fn remove(&self) -> Edit {
        let (source, span) = (self.source(), self.span());
        let siblings = self.parent().map(|parent| parent.members()).unwrap_or_default();
        let next = siblings.iter().find(|sibling| sibling.id() > self.id());
        let previous = siblings.iter().rfind(|sibling| sibling.id() < self.id());
        let line = source.line_at(span.start);
        let starts_line = source.text()[line.start..span.start].trim().is_empty();
        let gone = match (previous, next) {
            _ if starts_line && !self.is_in_flow() => {
                let line_before =
                    |start: usize| source.line_at(source.text()[..start].trim_end().len().saturating_sub(1));
                let first = self.comments_above().iter().fold(line.start, |start, _| line_before(start).start);
                match source.text()[..first].strip_suffix('\n') {
                    Some(before) => before.trim_end_matches('\r').len()..self.line_end(),
                    None => 0..source.text().len().min(self.line_end() + 1),
                }
            }
            (_, Some(next)) => span.start..next.span().start,
            (Some(previous), None) => previous.span().end..span.end,
            (None, None) => span,
        };
        source.edit(gone, "")
    }
}
