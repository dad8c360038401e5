//! Text to documents.

mod builder;
mod derived;
mod error;
mod json;
mod known;
mod lenient;
mod offsets;
mod spans;
mod strict;
mod yaml;

use std::rc::Rc;

use driftlens_model::{Input, MAX_INPUT_BYTES};

use self::error::{Budget, Failure};
pub use self::{
    error::{Cause, ReadError},
    known::KnownParts,
};
use crate::{
    layout,
    node::Node,
    source::{Source, Span},
    value::Value,
};

/// The documents of a text. One that cannot be read does not keep the others from being read.
#[derive(Debug, Default)]
pub struct Stream {
    /// The documents that are not empty.
    pub documents: Vec<Node>,
    /// One error for each document that cannot be read.
    pub errors: Vec<ReadError>,
}

/// Reads every document of a text.
pub fn read(source: &Rc<Source>) -> Stream {
    read_again(source, &KnownParts::default()).0
}

/// Gives what [`read`] does, without parsing what was already in an `earlier` text. With it comes what the next call can reuse.
pub fn read_again(source: &Rc<Source>, earlier: &KnownParts) -> (Stream, KnownParts) {
    let text = source.text();
    let mut stream = Stream::default();
    let mut known = KnownParts::default();
    if text.len() > MAX_INPUT_BYTES {
        stream.errors.push(ReadError { cause: Cause::TooLarge, source_text: source.clone(), at: 0, document: 0..0 });
        return (stream, known);
    }
    let earlier = earlier.by_text();
    let mut budget = Budget::default();
    for part in split(text) {
        let budget_before = budget.clone();
        let documents = if let Some(same) = earlier.get(&text[part.clone()]) {
            Ok(same.moved_to(source, part.start))
        } else if json::is_json(&text[part.clone()]) {
            json::read(source, part.clone())
        } else {
            yaml::read(source, part.clone(), &mut budget).map(Vec::from_iter)
        };
        match documents {
            Ok(documents) => {
                // What draws on the budget, as an alias does, depends on the documents before it.
                if budget == budget_before {
                    known.add(source, part, &documents);
                }
                stream.documents.extend(documents.into_iter().filter(|node| !node.value().is_null()));
            }
            Err(Failure { cause, at }) => {
                stream.errors.push(ReadError { cause, source_text: source.clone(), at, document: part });
            }
        }
    }
    (stream, known)
}

/// The first document of a text, for those who need no places. An empty text is `null`.
pub fn parse_value(text: &str) -> Result<Value, ReadError> {
    let stream = read(&Source::new(Input::Live, text));
    match stream.errors.into_iter().next() {
        Some(error) => Err(error),
        None => Ok(stream.documents.first().map(|node| node.value().clone()).unwrap_or_default()),
    }
}

/// Kubernetes cuts a stream at its `---` lines before it parses anything, so anchors do not cross them.
fn split(text: &str) -> Vec<Span> {
    let mut parts = Vec::new();
    let mut start = 0;
    for at in memchr::memmem::find_iter(text.as_bytes(), "---") {
        let starts_line = at == 0 || text[..at].ends_with(['\n', '\r']);
        if starts_line && layout::is_separator(&text[at..]) {
            parts.push(start..at);
            start = at + "---".len();
        }
    }
    parts.push(start..text.len());
    parts.retain(|part| text[part.clone()].split(['\n', '\r']).any(is_content));
    parts
}

/// Whether a line is more than a directive, a comment or blank.
fn is_content(line: &str) -> bool {
    let text = line.trim_start();
    !line.starts_with('%') && !text.is_empty() && !text.starts_with('#')
}
