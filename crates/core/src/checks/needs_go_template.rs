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

use driftlens_manifest::Node;
use driftlens_model::{Input, Severity};

use super::{Context, Draft, unrendered_template::for_charts};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::NeedsGoTemplate;

fn go_action(text: &str) -> Option<usize> {
    let is_go = |tag: &str| tag.starts_with(['.', '-', '$']) || tag.contains([' ', '|']) || tag == "end";
    text.match_indices("{{")
        .map(|(at, _)| at)
        .find(|at| text[at + 2..].split_once("}}").is_some_and(|(tag, _)| is_go(tag.trim())))
}

pub(super) fn check(context: &mut Context<'_>) {
    for set in context.analysis.settings.sets.iter().filter(|set| !set.is_go) {
        let charts = for_charts(context.analysis.input(Input::Rules));
        let own_action = |node: Node| {
            let (at, content) = (go_action(node.value().text())?, node.content());
            let pasted = content.pasted_span(at..at + 1).start;
            (node.key() != "value" && !charts.iter().any(|chart| chart.contains(&pasted))).then_some((content, at))
        };
        let mut strings = ["templatePatch", "template"]
            .into_iter()
            .filter_map(|key| set.spec.get(key))
            .flat_map(|node| node.descendants());
        let Some((content, at)) = strings.find_map(own_action) else {
            continue;
        };
        let edit = set.spec.get("goTemplate").map_or_else(
            || set.spec.append("goTemplate: true"),
            |off| Some(off.source().edit(off.value_span(), "true")),
        );
        let message =
            "This is Go template syntax, and without `goTemplate: true` it stays in the Application as plain text.";
        context.findings.push(
            Draft::new(CODE, Severity::Warning, content.place(at..content.line_at(at).end), message)
                .fix("Add `goTemplate: true`", edit),
        );
    }
}
