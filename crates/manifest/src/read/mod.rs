//! Text to documents.

mod builder;
mod derived;
mod error;
mod json;
mod lenient;
mod offsets;
mod spans;
mod strict;
mod yaml;

use std::rc::Rc;

use driftlens_model::{Input, MAX_INPUT_BYTES};

use self::error::{Budget, Failure};
pub use self::error::{Cause, ReadError};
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
    let text = source.text();
    let mut stream = Stream::default();
    if text.len() > MAX_INPUT_BYTES {
        stream.errors.push(ReadError { cause: Cause::TooLarge, source_text: source.clone(), at: 0, document: 0..0 });
        return stream;
    }
    let mut budget = Budget::default();
    for part in split(text) {
        let documents = if json::is_json(&text[part.clone()]) {
            json::read(source, part.clone())
        } else {
            yaml::read(source, part.clone(), &mut budget).map(Vec::from_iter)
        };
        match documents {
            Ok(documents) => stream.documents.extend(documents.into_iter().filter(|node| !node.value().is_null())),
            Err(Failure { cause, at }) => {
                stream.errors.push(ReadError { cause, source_text: source.clone(), at, document: part });
            }
        }
    }
    stream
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
