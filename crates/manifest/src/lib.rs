//! YAML and JSON as Kubernetes reads them.
//!
//! [`read`] turns a [`Source`] into documents. Each is a tree of [`Node`]s, which know their place in the text, over a
//! shared, immutable [`Value`]. Reading is linear in the size of the text.
//!
//! The layers, each on those before it: `value`; `json`, `scalar` and `write`, which spell values; `source` and
//! `layout`, which know texts and their lines; `node`; `read`; and on top `edit` and [`paste`].

mod edit;
mod json;
mod layout;
mod node;
pub mod paste;
mod read;
mod scalar;
mod source;
mod value;
mod write;

pub use json::{parse_json, to_json, try_parse_json};
pub use node::{Node, NodeId, Style};
pub use read::{Cause, KnownParts, ReadError, Stream, parse_value, read, read_again};
pub use source::{LineIndex, Source, Span};
pub use value::{MAX_DEPTH, Map, Path, Step, Text, Value, same_text};
pub use write::{scalar_to_yaml, to_yaml, yaml_lines};
