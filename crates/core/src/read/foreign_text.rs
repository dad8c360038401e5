//! Tells text in a language that makes YAML, such as a Helm template, from YAML itself.

use std::rc::Rc;

use driftlens_manifest::{Node, Source, Span};
use driftlens_model::Place;

pub(crate) const RENDER_HELM: &str = "Render it with `helm template` and paste the result.";

struct Language {
    name: &'static str,
    is_shown_by: fn(&str) -> bool,
    how_to_render: &'static str,
}

const LANGUAGES: [Language; 3] = [
    Language { name: "a Helm template", is_shown_by: is_helm, how_to_render: RENDER_HELM },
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

/// If the line ends in the `|` or `>` of a block scalar, the column beyond which that one's lines start.
fn opens_block_scalar(line: &str) -> Option<usize> {
    let code = line.split(" #").next()?.trim_end();
    let before =
        code.trim_end_matches(|mark: char| "+-".contains(mark) || mark.is_ascii_digit()).strip_suffix(['|', '>'])?;
    if before.trim_end().ends_with(':') {
        Some(line.len() - line.trim_start_matches([' ', '-']).len())
    } else if before.trim() == "-" {
        line.find('-')
    } else {
        None
    }
}

/// Whether the text is an ApplicationSet with no action that only a Helm chart would have. Its templates are its own.
pub(super) fn is_plain_application_set(text: &str) -> bool {
    let has_own_key = |line: &str| {
        line.trim() == "kind: ApplicationSet"
            || ["templatePatch:", "goTemplate:"].iter().any(|key| line.trim().starts_with(key))
    };
    text.lines().any(has_own_key) && helm_action(text).is_none()
}

/// If a document is in one of these languages: the first line that shows it, and sentences that say what to do.
pub(crate) fn detect(source: &Rc<Source>, document: Span) -> Option<(Place, String)> {
    let mut start = document.start;
    // The column of the key whose block scalar the line is in. What a string holds cannot break the YAML around it.
    let mut string_column = None;
    for line in source.text()[document].split_inclusive('\n') {
        let column = line.len() - line.trim_start().len();
        let is_in_string = string_column.is_some_and(|key_column| column > key_column || line.trim().is_empty());
        if !is_in_string {
            string_column = opens_block_scalar(line);
        }
        if !is_in_string
            && !line.trim_start().starts_with('#')
            && let Some(language) = LANGUAGES.iter().find(|language| (language.is_shown_by)(line.trim()))
        {
            let span = start + line.len() - line.trim_start().len()..start + line.trim_end().len();
            let message =
                format!("This is {}, not the YAML that Argo CD sees. {}", language.name, language.how_to_render);
            return Some((source.place(span), message));
        }
        start += line.len();
    }
    None
}

/// The parts of a paste that an Application hands to its Helm chart. Templates there are meant for the chart.
pub(crate) fn chart_values(documents: &[Node]) -> Vec<Span> {
    let span_of = |node: Node| {
        let span = node.span();
        let start = match node.key() {
            "values" | "valuesObject" | "parameters" if node.parent()?.key() == "helm" => 0,
            // A patch is no YAML until it is rendered, so all the rest of it counts.
            "templatePatch" => {
                let text = &node.source().text()[span.clone()];
                let helm = text.find("helm:")?;
                helm + ["values:", "valuesObject:", "parameters:"]
                    .iter()
                    .filter_map(|key| text[helm..].find(key))
                    .min()?
            }
            _ => return None,
        };
        Some(node.source().pasted_span(span.start + start..span.end))
    };
    documents.iter().flat_map(Node::descendants).filter_map(span_of).collect()
}

/// The first action that only a Helm chart would have.
pub(crate) fn helm_action(text: &str) -> Option<Span> {
    memchr::memmem::find_iter(text.as_bytes(), "{{").find_map(|at| {
        let action = text[at + 2..].trim_start_matches(['-', ' ']);
        if ![".Values.", ".Release.", ".Chart.", "include \""].iter().any(|start| action.starts_with(start)) {
            return None;
        }
        let length = text[at..].lines().next()?.find("}}")?;
        Some(at..at + length + "}}".len())
    })
}
