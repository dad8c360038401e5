//! A value is in curly quotes, which YAML takes for part of the value.
//!
//! Word processors and chats put them in place of `"` and `'`.
//!
//! ```yaml
//! rules: |
//!   ignoreDifferences:
//!   - group: “*”
//!     kind: Deployment
//!     jsonPointers: [/spec/replicas]
//! ```

use driftlens_manifest::{Node, Style};
use driftlens_model::Severity;

use super::{Context, Draft};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::CurlyQuotes;

const QUOTES: [char; 5] = ['“', '”', '„', '‘', '’'];

fn finding(node: &Node) -> Option<Draft> {
    let inside =
        node.value().as_str()?.strip_prefix(QUOTES)?.strip_suffix(QUOTES).filter(|_| node.style() == Style::Plain)?;
    let message = "These are curly quotes, so they count as part of the value. Use `\"` or `'`.";
    let straight = format!("'{}'", inside.replace('\'', "''"));
    Some(
        Draft::new(CODE, Severity::Warning, node.value_place(), message)
            .fix("Use straight quotes", [node.source().edit(node.value_span(), &straight)]),
    )
}

pub(crate) fn findings(document: &Node) -> Vec<Draft> {
    if document.source().text()[document.span()].is_ascii() {
        Vec::new()
    } else {
        document.descendants().filter_map(|node| finding(&node)).collect()
    }
}

/// The rules inside argocd-cm's strings, which are no nodes of the pasted documents.
pub(super) fn check(context: &mut Context<'_>) {
    for draft in context.rules().filter_map(|rule| finding(rule.node.as_ref()?)) {
        if !context.findings.iter().any(|known| known.finding == draft.finding) {
            context.findings.push(draft);
        }
    }
}
