//! Text to documents.

mod builder;
mod continuation;
mod derived;
mod dialect;
mod json;
mod offsets;
mod one_line;
mod plain;
pub(crate) mod scalar;
mod yaml;

use std::rc::Rc;

use driftlens_model::{Input, MAX_INPUT_BYTES, Place};

use crate::{Node, Source, Span, Value};

/// How many collections may be nested.
pub const MAX_DEPTH: usize = 256;

/// How many nodes the aliases of one input may stand for, all together.
const MAX_ALIASED_NODES: usize = 200_000;

/// The documents of a text. One that cannot be read does not keep the others from being read.
#[derive(Debug, Default)]
pub struct Stream {
    /// The documents that are not empty.
    pub documents: Vec<Node>,
    /// One error for each document that cannot be read.
    pub errors: Vec<ReadError>,
}

/// Why a document cannot be read, and where.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{cause}")]
pub struct ReadError {
    /// Why.
    pub cause: Cause,
    /// The text that the spans refer to.
    pub source_text: Rc<Source>,
    /// Where reading stopped.
    pub at: usize,
    /// The whole document.
    pub document: Span,
}

impl ReadError {
    /// The rest of the line from where reading stopped, or all of that line if nothing is left of it.
    pub fn place(&self) -> Place {
        let text = self.source_text.text();
        let last = text[..self.document.end].trim_end().len().max(self.document.start);
        let line = self.source_text.line_at(self.at.min(last));
        self.source_text.place(if self.at < line.end { self.at..line.end } else { line })
    }
}

/// Why a document cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    /// It is not YAML.
    #[error("{0}")]
    Syntax(String),
    /// A key is a collection or null.
    #[error("a key must be a string, a number or a boolean")]
    Key,
    /// A number has no form in JSON.
    #[error("JSON has no infinite numbers and no NaN; put the value in quotes")]
    NotFinite,
    /// A scalar does not fit its tag.
    #[error("the value does not fit its tag `!!{0}`")]
    Tag(String),
    /// `<<` is given something other than maps.
    #[error("a merge key needs a map or a list of maps")]
    Merge,
    /// The text is longer than [`MAX_INPUT_BYTES`].
    #[error("it is larger than the limit of {} MiB", MAX_INPUT_BYTES >> 20)]
    TooLarge,
    /// Collections are nested deeper than [`MAX_DEPTH`].
    #[error("it is nested deeper than the limit of {MAX_DEPTH} levels")]
    TooDeep,
    /// Aliases multiply the document.
    #[error("its aliases expand past the limit of {MAX_ALIASED_NODES} nodes")]
    AliasBomb,
}

impl Cause {
    /// Whether a limit of this reader is the cause, not a fault that Kubernetes would see too.
    pub fn is_limit(&self) -> bool {
        matches!(self, Self::TooLarge | Self::TooDeep | Self::AliasBomb)
    }
}

/// A cause with the offset at which it showed.
type Failure = (Cause, usize);

/// Reads every document of a text.
pub fn read(source: &Rc<Source>) -> Stream {
    let (text, mut stream) = (source.text(), Stream::default());
    let fail = |(cause, at): Failure, document: Span| ReadError { cause, source_text: source.clone(), at, document };
    if text.len() > MAX_INPUT_BYTES {
        stream.errors.push(fail((Cause::TooLarge, 0), 0..0));
        return stream;
    }
    let mut alias_budget = MAX_ALIASED_NODES;
    for part in split(text) {
        let documents = if json::is_json(&text[part.clone()]) {
            json::read(source, part.clone())
        } else if let Some(document) = plain::read(source, part.clone()) {
            debug_assert!(yaml::agrees(&document, source, part.clone()), "{}", &text[part]);
            Ok(vec![document])
        } else {
            yaml::read(source, part.clone(), &mut alias_budget).map(Vec::from_iter)
        };
        match documents {
            Ok(documents) => stream.documents.extend(documents.into_iter().filter(|node| !node.value().is_null())),
            Err(failure) => stream.errors.push(fail(failure, part)),
        }
    }
    stream
}

/// Kubernetes cuts a stream at its `---` lines before it parses anything, so anchors do not cross them.
fn split(text: &str) -> Vec<Span> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for at in
        memchr::memmem::find_iter(text.as_bytes(), "---").filter(|at| *at == 0 || text[..*at].ends_with(['\n', '\r']))
    {
        let rest = &text[at + 3..];
        let line = &rest[..rest.find(['\n', '\r']).unwrap_or(rest.len())];
        if line.is_empty() || line.starts_with([' ', '\t', '#']) {
            parts.push(start..at);
            start = at + 3;
        }
    }
    parts.push(start..text.len());
    let is_content =
        |line: &str| !line.starts_with('%') && !matches!(line.trim_start().bytes().next(), None | Some(b'#'));
    parts.retain(|part| text[part.clone()].split(['\n', '\r']).any(is_content));
    parts
}

/// The first document of a text, for those who need no places. An empty text is `null`.
pub fn parse_value(text: &str) -> Result<Value, ReadError> {
    let stream = read(&Source::new(Input::Live, text));
    match stream.errors.into_iter().next() {
        Some(error) => Err(error),
        None => Ok(stream.documents.first().map(|node| node.value().clone()).unwrap_or_default()),
    }
}
