//! A template or a templatePatch has Go syntax, and the ApplicationSet lacks `goTemplate: true`.
//!
//! The old syntax only replaces `{{name}}`, and leaves anything else as it is.
//!
//! ```yaml
//! rules: |
//!   apiVersion: argoproj.io/v1alpha1
//!   kind: ApplicationSet
//!   spec:
//!     generators: [{list: {elements: [{name: shop}]}}]
//!     template: {metadata: {name: "{{ .name }}"}}
//! ```

use std::cell::OnceCell;

use driftlens_manifest::Node;

use super::{Context, Scope};
use crate::{
    finding::{Findings, warning},
    read::foreign_text,
};

pub(super) const SCOPE: Scope = Scope::Text;

fn go_action(text: &str) -> Option<usize> {
    let is_go = |tag: &str| tag.starts_with(['.', '-', '$']) || tag.contains([' ', '|']) || tag == "end";
    text.match_indices("{{")
        .map(|(at, _)| at)
        .find(|at| text[at + 2..].split_once("}}").is_some_and(|(tag, _)| is_go(tag.trim())))
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let inputs = &context.app.inputs;
    let charts = OnceCell::new();
    for set in inputs.configuration.sets().filter(|set| !set.is_go) {
        let own_action = |node: Node| {
            let at = go_action(node.value().text())?;
            let content = node.content();
            let pasted = content.pasted_span(at..at + 1).start;
            let charts = charts.get_or_init(|| foreign_text::chart_values(&inputs.rules.documents));
            let is_for_chart = node.key() == "value" || charts.iter().any(|chart| chart.contains(&pasted));
            (!is_for_chart).then(|| content.place(at..content.line_at(at).end))
        };
        let templates = ["templatePatch", "template"].into_iter().filter_map(|key| set.spec.get(key));
        let Some(place) = templates.flat_map(|node| node.descendants()).find_map(own_action) else { continue };
        let edit = match set.spec.get("goTemplate") {
            Some(off) => Some(off.source().edit(off.value_span(), "true")),
            None => set.spec.append("goTemplate: true"),
        };
        let message =
            "This is Go template syntax, and without `goTemplate: true` it stays in the Application as plain text.";
        findings.push(warning(place, message).fix("Add `goTemplate: true`", edit));
    }
}
