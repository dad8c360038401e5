//! YAML and JSON as Kubernetes reads them.
//!
//! [`read`] turns a [`Source`] into documents. Each is a tree of [`Node`]s, which know their place in the text, over a
//! shared, immutable [`Value`]. Reading is linear in the size of the text.

mod change;
mod edit;
mod embedded;
mod json;
mod lines;
mod map;
mod node;
pub mod paste;
mod path;
mod read;
mod source;
mod text;
mod value;
mod write;

pub use json::{parse_json, to_json};
pub use lines::LineIndex;
pub use map::Map;
pub use node::{Node, NodeId, Style};
pub use path::{Path, Step};
pub use read::{Cause, MAX_DEPTH, ReadError, Stream, parse_value, read};
pub use source::{Source, Span};
pub use text::{Text, same_text};
pub use value::Value;
pub use write::{scalar_to_yaml, to_yaml, yaml_lines};
