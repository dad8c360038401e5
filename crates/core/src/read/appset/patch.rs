//! `templatePatch`: applying it, and finding its places.

use std::rc::Rc;

use driftlens_gotemplate::Rendered;
use driftlens_kube::patch::{Sides, json_merge};
use driftlens_manifest::{Node, Path, Source, Span, Step, Text, Value, parse_json, read};
use driftlens_model::Input;

use super::{SetProblem, conform, template::Renderer};
use crate::support::words::code;

/// The keys that steer a strategic merge.
const DIRECTIVES: [&str; 4] = ["$patch", "$retainKeys", "$setElementOrder", "$deleteFromPrimitiveList"];

/// The patch as it came out for one Application.
pub(crate) struct Patch {
    /// The template.
    source: Rc<Source>,
    rendered: Rendered,
    /// The rendered YAML, unless that is empty.
    pub(crate) root: Option<Node>,
    /// The same, without the keys in `dropped`.
    pub(crate) value: Value,
    pub(crate) dropped: Vec<Path>,
}

/// A strategic merge needs the Go type of each map and list that both sides have, and Helm's values have none.
fn unmergeable_value(patch: &Value, application: &Value) -> Option<Path> {
    for source in [&["spec", "source"][..], &["spec", "sourceHydrator", "drySource"]] {
        let path = Path::of(&[source, &["helm", "valuesObject"]].concat());
        let Some((new, old)) = patch.at(&path).zip(application.at(&path)) else { continue };
        let meets_its_like =
            |key: &str, value: &Value| !value.is_scalar() && old[key].description() == value.description();
        if let Some((key, _)) = new.entries().iter().find(|(key, value)| meets_its_like(key, value)) {
            return Some(path.join(&**key));
        }
    }
    None
}

/// The patch's items keep their order. One that only the template has stays ahead of the first that followed it there.
fn merge_finalizers(own: &[Value], added: &[Value]) -> Vec<Value> {
    let position = |item: &Value| own.iter().position(|other| other == item);
    let mut kept = own.iter().filter(|item| !added.contains(item)).peekable();
    let mut merged = Vec::new();
    for item in added {
        while let Some(earlier) = kept.next_if(|next| position(next) < position(item)) {
            merged.push(earlier.clone());
        }
        merged.push(item.clone());
    }
    merged.extend(kept.cloned());
    merged
}

impl Patch {
    pub(super) fn render(
        template: Text,
        source: &Rc<Source>,
        parameters: &Value,
        application: &Value,
        renderer: &mut Renderer,
    ) -> Result<Self, SetProblem> {
        let rendered = renderer.render(&template, parameters).map_err(|error| SetProblem::Template(template, error))?;
        let stream = read(&Source::new(Input::Rules, rendered.text.as_str()));
        let mut patch = Self {
            source: source.clone(),
            rendered,
            root: stream.documents.into_iter().next(),
            value: Value::Null,
            dropped: Vec::new(),
        };
        if let Some(error) = stream.errors.first() {
            let line = source.line_at(patch.rendered.origin(error.at));
            return Err(SetProblem::Patch(source.place(line), format!("it does not come out as YAML: {error}")));
        }
        let Some(root) = &patch.root else { return Ok(patch) };
        if patch.rendered.text.trim_start().starts_with('{') && parse_json(&patch.rendered.text).is_none() {
            return Err(SetProblem::Patch(patch.place(&[]), "text that starts with `{` must be JSON".into()));
        }
        if let Some(node) = root.descendants().find(|node| DIRECTIVES.iter().any(|start| node.key().starts_with(start)))
        {
            let why = format!("Driftlens does not apply {}", code(node.key()));
            return Err(SetProblem::Unsupported(Some(patch.place(&node.path_from(root))), why));
        }
        let conformed = conform::conform(root.value(), Some(application), &mut patch.dropped);
        patch.value = conformed.map_err(|error| match patch.place(&error.path) {
            place if error.is_refusal => SetProblem::Patch(place, error.why),
            place => SetProblem::Unsupported(Some(place), error.why),
        })?;
        if let Some(path) = unmergeable_value(&patch.value, application) {
            let key = path.last().and_then(Step::key).unwrap_or_default();
            let why = format!(
                "a map or list of `valuesObject` meets one in the template: {}",
                code(format!("unable to find api field in struct RawExtension for the json field \"{key}\""))
            );
            return Err(SetProblem::Patch(patch.place(&path), why));
        }
        Ok(patch)
    }

    /// Where a span of the rendered patch is written.
    pub(super) fn in_template(&self, span: Span) -> Span {
        let start = self.rendered.origin(span.start);
        if span.is_empty() {
            return start..start;
        }
        start..(self.rendered.origin(span.end - 1) + 1).max(start)
    }

    /// Where each key is written that comes out again later in its map, and so counts for nothing.
    pub(crate) fn repeated_keys(&self) -> Vec<driftlens_model::Place> {
        let keys = self.root.iter().flat_map(Node::duplicate_keys);
        keys.map(|key| self.source.place(self.in_template(key))).collect()
    }

    /// Where the key at a path of the rendered patch is written.
    pub(crate) fn place(&self, path: &[Step]) -> driftlens_model::Place {
        let node = self.root.as_ref().and_then(|root| root.at(path));
        self.source.place(node.map_or(0..0, |node| self.in_template(node.lead_span())))
    }

    /// The bytes of the paste that the key and the value at a path come from.
    pub(super) fn pasted_spans(&self, path: &[Step]) -> Option<[Span; 2]> {
        let node = self.root.as_ref()?.at(path)?;
        Some([node.lead_span(), node.value_span()].map(|span| self.source.pasted_span(self.in_template(span))))
    }

    /// Lists are replaced, but for the finalizers. The project and the namespace cannot be patched.
    pub(super) fn apply(&self, application: &Value) -> Value {
        let mut merged =
            json_merge(Sides { applied: &Value::Null, wanted: &self.value, live: application }, &Value::Null);
        if let Some(added) = self.value["metadata"]["finalizers"].as_list() {
            let finalizers = merge_finalizers(application["metadata"]["finalizers"].items(), added);
            merged = merged.with(&["metadata", "finalizers"], finalizers);
        }
        for [outer, key] in [["spec", "project"], ["metadata", "namespace"]] {
            merged = merged.with(&[outer, key], application[outer][key].clone());
        }
        conform::as_written(&merged)
    }
}
