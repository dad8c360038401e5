//! The comment that says why a rule is there.

use driftlens_manifest::{Node, Style};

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
    nodes.find_map(|node| beside(&node).or_else(|| above(&node)))
}

fn comment(text: &str) -> Option<&str> {
    text.trim_start().strip_prefix('#').map(|comment| comment.trim_start_matches('#').trim())
}

fn beside(node: &Node) -> Option<String> {
    let from = match node.style() {
        Style::Block | Style::Literal | Style::Folded => node.lead_span().end,
        _ => node.value_span().end,
    };
    let rest = &node.source().text()[from..];
    let line = rest[..rest.floor_char_boundary(400)].lines().next()?;
    let rest = line.trim_start_matches([':', ' ', '|', '>', '-', '+', ',', ']', '}']);
    comment(rest).filter(|comment| !comment.is_empty()).map(str::to_owned)
}

fn above(node: &Node) -> Option<String> {
    let before = node.source().text()[..node.span().start].trim_end_matches([' ', '-']).strip_suffix('\n')?;
    let mut lines: Vec<_> = before.rsplit('\n').map_while(comment).filter(|line| !line.is_empty()).collect();
    lines.reverse();
    (!lines.is_empty()).then(|| lines.join(" "))
}
