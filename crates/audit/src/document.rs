//! One YAML document of a file, and the way back from its lines to the file's.

use std::{borrow::Cow, ops::RangeInclusive};

use driftlens_manifest::{Node, Source, read};
use driftlens_model::Input;

use crate::checkout::Location;

/// An item that starts further right than this is in JSON with no line breaks, and is not indented to keep its columns.
const WIDEST_INDENTATION: u32 = 200;

#[derive(Clone, Debug)]
pub(crate) struct Document<'a> {
    pub(crate) file: &'a str,
    pub(crate) first_line: u32,
    pub(crate) text: Cow<'a, str>,
    /// Where it starts in the file's text, if it stands there word for word. Only then can it be edited.
    pub(crate) offset: Option<usize>,
    /// For a text that is put together from several places, where each line comes from. Otherwise it is empty.
    origins: Vec<Origin<'a>>,
}

/// Where a line of a text that is put together comes from.
#[derive(Clone, Copy, Debug)]
struct Origin<'a> {
    start: Location<'a>,
    /// How many spaces were put before it.
    indentation: u32,
}

impl<'a> Document<'a> {
    /// A text that stands from a line on, though not word for word.
    pub(crate) fn adapted(file: &'a str, first_line: u32, text: String) -> Self {
        Self { file, first_line, text: text.into(), offset: None, origins: Vec::new() }
    }

    /// Adds a line that comes from anywhere. All lines of the text must have been added so.
    pub(crate) fn push_line(&mut self, indentation: u32, line: &str, start: Location<'a>) {
        self.text.to_mut().extend([&" ".repeat(indentation as usize), line, "\n"]);
        self.origins.push(Origin { start, indentation });
    }

    pub(crate) fn is_put_together(&self) -> bool {
        !self.origins.is_empty()
    }

    /// Kubernetes cuts a stream at its `---` lines before it parses anything.
    pub(crate) fn all_in(file: &'a str, text: &'a str) -> Vec<Self> {
        let document = |start, end, first_line| Self {
            file,
            first_line,
            text: text[start..end].into(),
            offset: Some(start),
            origins: Vec::new(),
        };
        let mut documents = Vec::new();
        let mut start = 0;
        let mut first_line = 1;
        let mut offset = 0;
        for (line, number) in text.split_inclusive('\n').zip(1..) {
            let is_separator =
                line.strip_prefix("---").map(str::trim).is_some_and(|rest| rest.is_empty() || rest.starts_with('#'));
            if is_separator {
                documents.push(document(start, offset, first_line));
                start = offset + line.len();
                first_line = number + 1;
            }
            offset += line.len();
        }
        documents.push(document(start, text.len(), first_line));
        documents.retain(|document| !document.text.trim().is_empty());
        documents
    }

    pub(crate) fn root(&self) -> Option<Node> {
        read(&Source::new(Input::Rules, &*self.text)).documents.into_iter().next()
    }

    /// If it is a List, each item as a document.
    pub(crate) fn list_items(&self) -> Option<Vec<Self>> {
        let list = self.root().filter(|root| root.value()["kind"].text().ends_with("List"))?;
        let as_document = |item: Node| {
            let place = item.value_place();
            let indentation = if place.column <= WIDEST_INDENTATION { place.column - 1 } else { 0 };
            let text = format!("{}{}\n", " ".repeat(indentation as usize), &self.text[item.value_span()]);
            Self::adapted(self.file, self.first_line + place.line - 1, text)
        };
        Some(list.get("items")?.members().into_iter().map(as_document).collect())
    }

    /// The lines of the file that one of its top-level fields takes.
    pub(crate) fn lines_of(&self, key: &str) -> Option<RangeInclusive<u32>> {
        let place = self.root()?.get(key)?.place();
        Some(self.location(place.line, 1).line..=self.location(place.end_line, 1).line)
    }

    /// For a line and a column of the document's own.
    pub(crate) fn location(&self, line: u32, column: u32) -> Location<'a> {
        let index = line.saturating_sub(1);
        match self.origins.get(index as usize).or(self.origins.last()) {
            Some(Origin { start, indentation }) => {
                Location { column: start.column + column.saturating_sub(indentation + 1), ..*start }
            }
            None => Location { file: self.file, line: self.first_line + index, column },
        }
    }

    /// One of its own lines, from one.
    pub(crate) fn line(&self, number: u32) -> &str {
        self.text.lines().nth(number.saturating_sub(1) as usize).unwrap_or_default()
    }

    pub(crate) fn has_line_of_file(&self, file: &str, line: u32) -> bool {
        if self.is_put_together() {
            return self.origins.iter().any(|Origin { start, .. }| start.file == file && start.line == line);
        }
        self.file == file && line >= self.first_line && ((line - self.first_line) as usize) < self.text.lines().count()
    }
}
