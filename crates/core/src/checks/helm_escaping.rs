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

use driftlens_model::{Input, Severity};

use super::{Context, Draft, unrendered_template::for_charts};

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::HelmEscaping;

pub(super) fn check(context: &mut Context<'_>) {
    let input = context.analysis.input(Input::Rules);
    let (pasted, mut charts, mut first) = (&input.pasted, None, None);
    let (text, mut edits, mut done) = (pasted.text(), Vec::new(), 0);
    for (start, _) in text.match_indices("{{").filter(|_| text.contains('`')) {
        let Some((inner, rest)) =
            text[start + 2..].trim_start_matches([' ', '-']).strip_prefix('`').and_then(|rest| rest.split_once('`'))
        else {
            continue;
        };
        if let Some(after) = rest
            .trim_start_matches([' ', '-'])
            .strip_prefix("}}")
            .filter(|_| start >= done && inner.contains("{{") && inner.contains("}}"))
        {
            done = text.len() - after.len();
            // Among a chart's values, this is how a template gets past Argo CD's own.
            if first.is_none()
                && !charts.get_or_insert_with(|| for_charts(input)).iter().any(|chart| chart.contains(&start))
            {
                first = Some(pasted.place(start..done));
            }
            edits.push(pasted.edit(start..done, &inner.replace("\r\n", "\n")));
        }
    }
    if let Some(first) = first.filter(|_| text.contains("generators")) {
        let message = "This template is escaped for Helm, which would take the outer braces and backticks off. As it stands, the inner braces come out as text.";
        context.findings.push(Draft::new(CODE, Severity::Warning, first, message).fix("Undo Helm's escaping", edits));
    }
}
