//! An ApplicationSet was copied from a Helm chart, with its templates still escaped by backticks.
//!
//! Helm takes the outer braces off when it renders the chart. Here they stay, so the inner ones come out as text.
//!
//! ```yaml
//! rules: |
//!   apiVersion: argoproj.io/v1alpha1
//!   kind: ApplicationSet
//!   spec:
//!     goTemplate: true
//!     generators: [{list: {elements: [{name: shop}]}}]
//!     template: {metadata: {name: "{{ `{{ .name }}` }}"}}
//! ```

use driftlens_manifest::Span;

use super::{Context, Scope};
use crate::{
    finding::{Findings, warning},
    read::foreign_text,
};

pub(super) const SCOPE: Scope = Scope::Text;

/// Each ``{{ `{{ … }}` }}`` of a text, with what is between its backticks.
fn escapes(text: &str) -> Vec<(Span, &str)> {
    let escape_at = |start: usize| {
        let (inner, rest) = text[start + 2..].trim_start_matches([' ', '-']).strip_prefix('`')?.split_once('`')?;
        let after = rest.trim_start_matches([' ', '-']).strip_prefix("}}")?;
        (inner.contains("{{") && inner.contains("}}")).then_some((start..text.len() - after.len(), inner))
    };
    let mut found: Vec<(Span, &str)> = Vec::new();
    for (start, _) in text.match_indices("{{") {
        if found.last().is_none_or(|(last, _)| last.end <= start) {
            found.extend(escape_at(start));
        }
    }
    found
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let rules = &context.app.inputs.rules;
    let text = rules.pasted.text();
    if !text.contains('`') || !text.contains("generators") {
        return;
    }
    let escapes = escapes(text);
    // Among a chart's values, this is how a template gets past Argo CD's own.
    let charts = foreign_text::chart_values(&rules.documents);
    let Some((first, _)) = escapes.iter().find(|(span, _)| !charts.iter().any(|chart| chart.contains(&span.start)))
    else {
        return;
    };
    let edits = escapes.iter().map(|(span, inner)| rules.pasted.edit(span.clone(), &inner.replace("\r\n", "\n")));
    let message = "This template is escaped for Helm, which would take the outer braces and backticks off. As it stands, the inner braces come out as text.";
    findings.push(warning(rules.pasted.place(first.clone()), message).fix("Undo Helm's escaping", edits));
}
