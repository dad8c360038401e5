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

use std::rc::Rc;

use driftlens_manifest::{Node, Source, Span};
use driftlens_model::{Input, Severity};

use super::{Context, Draft};
use crate::input::Parsed;

pub(crate) const CODE: driftlens_model::FindingCode = driftlens_model::FindingCode::UnrenderedTemplate;

struct Language {
    name: &'static str,
    is_shown_by: fn(&str) -> bool,
    how_to_render: &'static str,
}

const LANGUAGES: [Language; 3] = [
    Language {
        name: "a Helm template",
        is_shown_by: is_helm,
        how_to_render: "Render it with `helm template` and paste the result.",
    },
    Language {
        name: "Terraform's HCL",
        is_shown_by: is_hcl,
        how_to_render: "Paste what it made instead, from `kubectl get -o yaml` or the Manifest tab of Argo CD's web UI.",
    },
    Language {
        name: "Jsonnet",
        is_shown_by: is_jsonnet,
        how_to_render: "Render it with `jsonnet` and paste the JSON.",
    },
];

/// Braces inside quotes are plain text to YAML, so they are not what breaks it.
fn is_helm(line: &str) -> bool {
    line.split_once("{{").is_some_and(|(before, after)| after.contains("}}") && !before.contains(['"', '\'', '#']))
}

fn is_hcl(line: &str) -> bool {
    let is_name =
        |name: &str| !name.is_empty() && name.trim().chars().all(|c| c.is_ascii_alphanumeric() || "_\"".contains(c));
    line.starts_with("resource \"")
        || line.strip_suffix(" {").is_some_and(|name| name.contains('_') && is_name(name))
        || line.split_once(" = ").is_some_and(|(name, value)| is_name(name) && value.starts_with(['"', '[', '{']))
}

fn is_jsonnet(line: &str) -> bool {
    (line.starts_with("local ") && line.contains('='))
        || line.starts_with("function(")
        || line.starts_with("// ")
        || ["+: ", ":: ", " std.", "import '", "import \""].iter().any(|mark| line.contains(mark))
}

/// The finding for text that could not be understood, if it is in one of these languages.
pub(crate) fn finding(source: &Rc<Source>, document: Span) -> Option<Draft> {
    let mut start = document.start;
    source.text()[document].split_inclusive('\n').find_map(|line| {
        let span = start + line.len() - line.trim_start().len()..start + line.trim_end().len();
        start += line.len();
        let language = LANGUAGES
            .iter()
            .find(|language| !line.trim_start().starts_with('#') && (language.is_shown_by)(line.trim()))?;
        let message = format!("This is {}, not the YAML that Argo CD sees. {}", language.name, language.how_to_render);
        Some(Draft::new(CODE, Severity::Error, source.place(span), message))
    })
}

/// A template whose actions all stand inside strings is valid YAML, and still not what Argo CD sees.
pub(super) fn check(context: &mut Context<'_>) {
    'inputs: for input in Input::ALL.map(|input| context.analysis.input(input)) {
        let Some(mut span) = input.helm_action.clone() else { continue };
        let charts = for_charts(input);
        while let Some(end) = charts.iter().find(|chart| chart.contains(&span.start)).map(|chart| chart.end) {
            let Some(next) = helm_action(&input.pasted.text()[end..]) else { continue 'inputs };
            span = end + next.start..end + next.end;
        }
        let place = input.pasted.place(span);
        if !context.findings.iter().any(|draft| {
            draft.finding.code == CODE && draft.finding.place.is_some_and(|other| other.input == place.input)
        }) {
            let message = format!(
                "This looks like {}, and is read here as plain text. {}",
                LANGUAGES[0].name, LANGUAGES[0].how_to_render
            );
            context.findings.push(Draft::new(CODE, Severity::Warning, place, message));
        }
    }
}

/// The parts of a paste that an Application hands to its Helm chart. Templates there are meant for the chart.
pub(super) fn for_charts(input: &Parsed) -> Vec<Span> {
    let span_of = |node: Node| {
        let (source, span) = (node.source(), node.span());
        let start = match node.key() {
            "values" | "valuesObject" | "parameters" if node.parent()?.key() == "helm" => 0,
            // A patch is no YAML until it is rendered, so all the rest of it counts.
            "templatePatch" => {
                let (before, rest) = source.text()[span.clone()].split_once("helm:")?;
                before.len()
                    + "helm:".len()
                    + ["values:", "valuesObject:", "parameters:"].iter().filter_map(|key| rest.find(key)).min()?
            }
            _ => return None,
        };
        Some(source.pasted_span(span.start + start..span.end))
    };
    input.documents.iter().flat_map(Node::descendants).filter_map(span_of).collect()
}

/// The first action that only a Helm chart would have.
pub(crate) fn helm_action(text: &str) -> Option<Span> {
    memchr::memmem::find_iter(text.as_bytes(), "{{").find_map(|at| {
        let action = text[at + 2..].trim_start_matches(['-', ' ']);
        let is_helm = [".Values.", ".Release.", ".Chart.", "include \""].iter().any(|start| action.starts_with(start));
        is_helm.then(|| text[at..].lines().next()?.find("}}")).flatten().map(|length| at..at + length + 2)
    })
}
