//! The comment that says why a rule is there.

use driftlens_manifest::Node;
use driftlens_model::REASON_PROMPT;

use super::Site;

/// The nearest comment: beside or above the rule, else its list, else its entry.
pub(super) fn of(rule: &Node, site: &Site) -> Option<String> {
    let list = rule.parent();
    let entry = match site {
        Site::Fields(node) | Site::SplitKey(node) | Site::OldKey(node) => Some(node.clone()),
        Site::Nowhere => list.as_ref().and_then(Node::parent),
    };
    let selector = entry.iter().flat_map(|entry| [entry.get("group"), entry.get("kind")]).flatten();
    // A comment above `ignoreDifferences:` speaks for its entry when there is only one.
    let only_entry = entry.as_ref().and_then(Node::parent).filter(|list| list.value().items().len() == 1);
    let mut nodes = [Some(rule.clone()), list, entry.clone()].into_iter().flatten().chain(selector).chain(only_entry);
    nodes.find_map(|node| wording(node.comment_beside()).or_else(|| wording(node.comments_above())))
}

fn wording<'a>(comments: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let lines = comments.into_iter().map(|comment| comment.trim_start_matches('#').trim());
    let lines: Vec<_> = lines.filter(|line| !line.is_empty() && *line != REASON_PROMPT).collect();
    (!lines.is_empty()).then(|| lines.join(" "))
}
