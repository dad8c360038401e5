//! `templatePatch`: applying it, finding its places, and writing one for a single Application.

use std::rc::Rc;

use driftlens_kube::patch::{Sides, json_merge};
use driftlens_manifest::{Node, Path, Source, Span, Step, Style, Value, parse_json, read, scalar_to_yaml, to_yaml};
use driftlens_model::{Edit, Input};

use super::{
    Generated, Problem, Set, outline,
    template::{Rendered, Renderer},
};
use crate::{jq::syntax::is_identifier, words::code};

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

impl Patch {
    pub(super) fn render(
        node: &Node,
        source: &Rc<Source>,
        parameters: &Value,
        application: &Value,
        renderer: &mut Renderer,
    ) -> Result<Self, Problem> {
        let template = node.value().text().into();
        let rendered = renderer.render(&template, parameters).map_err(|error| Problem::Template(template, error))?;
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
            return Err(Problem::Patch(source.place(line), format!("it does not come out as YAML: {error}")));
        }
        let Some(root) = &patch.root else { return Ok(patch) };
        if patch.rendered.text.trim_start().starts_with('{') && parse_json(&patch.rendered.text).is_none() {
            return Err(Problem::Patch(patch.place(&[]), "text that starts with `{` must be JSON".into()));
        }
        if let Some(node) = root.descendants().find(|node| DIRECTIVES.iter().any(|start| node.key().starts_with(start)))
        {
            let why = format!("Driftlens does not apply {}", code(node.key()));
            return Err(Problem::Unsupported(Some(patch.place(&node.path_from(root))), why));
        }
        let conformed = outline::conform(root.value(), Some(application), &mut patch.dropped);
        patch.value = conformed.map_err(|misfit| match patch.place(&misfit.path) {
            place if misfit.is_refusal => Problem::Patch(place, misfit.why),
            place => Problem::Unsupported(Some(place), misfit.why),
        })?;
        Ok(patch)
    }

    fn in_template(&self, span: Span) -> Span {
        let start = self.rendered.origin(span.start);
        start..if span.is_empty() { start } else { (self.rendered.origin(span.end - 1) + 1).max(start) }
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
            let kept = application["metadata"]["finalizers"].items().iter().filter(|own| !added.contains(own));
            merged = merged.with(&["metadata", "finalizers"], added.iter().chain(kept).cloned().collect::<Value>());
        }
        for keys @ [outer, key] in [["spec", "project"], ["metadata", "namespace"]] {
            merged = merged.with(&keys, application[outer][key].clone());
        }
        outline::as_written(&merged)
    }
}

/// The string parameters that a template can name, with the most telling first.
fn leaves(parameters: &Value) -> Vec<Path> {
    fn visit(value: &Value, path: &Path, found: &mut Vec<Path>) {
        for (key, member) in value.entries().iter().filter(|(key, _)| is_identifier(key)) {
            found.extend(member.as_str().map(|_| path.join(&**key)));
            visit(member, &path.join(&**key), found);
        }
    }
    let mut found = vec![Path::of(&["name"]), Path::of(&["path", "basename"])];
    visit(parameters, &Path::default(), &mut found);
    found.truncate(24);
    found
}

impl Set {
    /// A condition that holds for one Application and no other.
    fn condition(&self, own: &Generated) -> Option<String> {
        let mut leaves = leaves(&own.parameters);
        leaves.retain(|path| {
            self.applications
                .iter()
                .all(|other| other.parameters.at(path).is_some_and(|value| value.as_str().is_some()))
        });
        let pairs = leaves.iter().flat_map(|first| leaves.iter().map(move |second| vec![first, second]));
        let holds = |other: &&Generated, paths: &[&Path]| {
            paths.iter().all(|path| other.parameters.at(path) == own.parameters.at(path))
        };
        let paths = leaves
            .iter()
            .map(|only| vec![only])
            .chain(pairs)
            .find(|paths| self.applications.iter().filter(|other| holds(other, paths)).count() == 1)?;
        let test =
            |path: &Path| Some(format!("eq {} {}", path.to_string().replace('/', "."), own.parameters.at(path)?));
        match paths[..] {
            [first, second] => Some(format!("and ({}) ({})", test(first)?, test(second)?)),
            _ => test(paths[0]),
        }
    }

    /// The templatePatch that gives one Application a list in its `spec`, and leaves the others as they are.
    ///
    /// A patch replaces a list whole, so `items` must be all of it. They are YAML, and may have comments.
    pub(crate) fn patch_for(&self, own: &Generated, keys: &[&str], items: &str) -> Option<(Edit, String)> {
        const STAND_IN: &str = "driftlens-items";
        let opening = format!("{{{{- if {} }}}}\n", self.condition(own).filter(|_| self.is_go)?);
        let so_far = own.patch.as_ref().map_or(&Value::Null, |patch| &patch.value);
        let list: Value = if items.is_empty() { Vec::new() } else { vec![STAND_IN.into()] }.into();
        let expand = |line: &str| match line.strip_suffix(&format!("- {STAND_IN}")) {
            Some(indentation) => items.lines().map(|item| format!("{indentation}{item}\n")).collect(),
            None => format!("{line}\n"),
        };
        let branch: String = to_yaml(&so_far.with(&[&["spec"], keys].concat(), list)).lines().map(expand).collect();
        let node = self.spec.get("templatePatch");
        let old = node.as_ref().map_or("", |node| node.value().text());
        // A branch that was written here before is replaced, not wrapped again.
        let own_branch = old
            .strip_prefix(&opening)
            .and_then(|rest| rest.find("{{- e").filter(|end| rest.find("{{") == Some(*end)).map(|end| &rest[end..]));
        let ending = match own_branch {
            Some(ending) => ending.into(),
            None if old.trim().is_empty() => "{{- end }}".into(),
            None => format!("{{{{- else }}}}\n{}\n{{{{- end }}}}", old.trim_end()),
        };
        let text = format!("{opening}{}{}", branch.replace("{{", "{{ `{{` }}"), ending.trim_end());
        let snippet = text.lines().fold("templatePatch: |".to_owned(), |block, line| format!("{block}\n  {line}"));
        let edit = match node {
            Some(node) if self.spec.style() == Style::Block => {
                let indentation = " ".repeat(node.span().start - node.source().line_at(node.span().start).start);
                node.source().edit(node.span(), &snippet.replace('\n', &format!("\n{indentation}")))
            }
            Some(node) => node.source().edit(node.value_span(), &scalar_to_yaml(&text.into())),
            None => self.spec.append(&snippet)?,
        };
        Some((edit, snippet + "\n"))
    }
}
