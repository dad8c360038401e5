//! Helm, Jsonnet or HCL was pasted in place of the YAML that it makes.
//!
//! Argo CD only ever sees the rendered result. Render it first, or copy the result from the cluster.
//!
//! ```yaml
//! rules: |
//!   ignoreDifferences:
//!   {{- if .Values.autoscaling.enabled }}
//!   - {group: apps, kind: Deployment, jsonPointers: [/spec/replicas]}
//!   {{- end }}
//! ```

use driftlens_manifest::Span;
use driftlens_model::Input;

use super::{Context, Scope};
use crate::{
    finding::{Findings, error, warning},
    read::yaml_error::YamlErrorKind,
    read::{InputText, Problem, foreign_text},
};

pub(super) const SCOPE: Scope = Scope::Text;

/// The first action of a Helm template that is not among the values for some chart.
fn own_action(text: &InputText) -> Option<Span> {
    let mut action = text.helm_action.clone()?;
    let charts = foreign_text::chart_values(&text.documents);
    while let Some(chart) = charts.iter().find(|chart| chart.contains(&action.start)) {
        let next = foreign_text::helm_action(&text.pasted.text()[chart.end..])?;
        action = chart.end + next.start..chart.end + next.end;
    }
    Some(action)
}

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    let mut reported = Vec::new();
    for problem in context.app.problems() {
        if let Problem::Unreadable(unreadable) = problem
            && unreadable.kind == YamlErrorKind::Template
        {
            reported.push(unreadable.place.input);
            findings.push(error(unreadable.place, &unreadable.message));
        }
    }
    // A template whose actions all stand inside strings is valid YAML, and still not what Argo CD sees.
    for input in Input::ALL.into_iter().filter(|input| !reported.contains(input)) {
        let text = context.app.inputs.text(input);
        if let Some(action) = own_action(text) {
            let message = format!(
                "This looks like a Helm template, and is read here as plain text. {}",
                foreign_text::RENDER_HELM
            );
            findings.push(warning(text.pasted.place(action), message));
        }
    }
}
