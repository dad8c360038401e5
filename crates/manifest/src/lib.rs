//! YAML and JSON as Kubernetes reads them.
//!
//! [`read`] turns a [`Source`] into documents. Each is a tree of [`Node`]s, which know their place in the text, over a
//! shared, immutable [`Value`]. Reading is linear in the size of the text.

mod edit;
mod embedded;
mod json;
mod lines;
mod node;
pub mod paste;
mod path;
mod read;
mod source;
mod value;
mod write;

pub use json::{parse_json, to_json};
pub use node::{Node, NodeId, Style};
pub use path::{Path, Step};
pub use read::{Cause, MAX_DEPTH, ReadError, Stream, parse_json_value, parse_value, read};
pub use source::{Source, Span};
pub use value::{Map, Text, Value};
pub use write::{scalar_to_yaml, to_yaml, yaml_lines};
