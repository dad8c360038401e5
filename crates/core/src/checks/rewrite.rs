//! Edits that change one part of the user's rules, and leave comments and indentation as they are.

use driftlens_manifest::{Node, Value};
use driftlens_model::Edit;

/// Renames a key, in the quotes that it has.
pub(super) fn key(node: &Node, name: &str) -> Edit {
    let is_quoted = node.source().text()[node.lead_span()].starts_with('"');
    let text = if is_quoted { Value::from(name).to_string() } else { driftlens_manifest::scalar_to_yaml(&name.into()) };
    node.source().edit(node.lead_span(), &text)
}
