//! ApplicationSets: the Applications that one makes, and what its templatePatch does to each.

mod generators;
mod outline;
mod patch;
pub(crate) mod report;
mod sources;
mod template;

use std::rc::Rc;

use driftlens_manifest::{Node, Source, Step, Text, Value};
use driftlens_model::Place;

use self::{generators::Generators, patch::Patch, template::Renderer};

/// How many Applications an ApplicationSet may make, and so how large a matrix may be.
pub(crate) const MAX_APPLICATIONS: usize = 1_000;

const RULES: &str = "ignoreDifferences";

/// An ApplicationSet, with what it makes.
pub(crate) struct Set {
    pub(crate) spec: Node,
    pub(crate) is_go: bool,
    pub(crate) applications: Vec<Generated>,
    /// Each with the generator that it came up in.
    pub(crate) problems: Vec<(Node, Problem)>,
    /// The generators that give no parameters.
    pub(crate) idle: Vec<Node>,
}

/// One Application of a set.
pub(crate) struct Generated {
    pub(crate) parameters: Value,
    /// As the template makes it.
    pub(crate) unpatched: Value,
    pub(crate) patch: Option<Patch>,
    pub(crate) value: Value,
}

/// Why an Application, or all those of a generator, are not made.
#[derive(Clone, PartialEq)]
pub(crate) enum Problem {
    /// In this template string.
    Template(Text, template::Error),
    /// In what the patch comes out as.
    Patch(Place, String),
    /// In the generator.
    Refused(String),
    TooMany,
}

impl Problem {
    fn refused(why: impl Into<String>) -> Self {
        Self::Refused(why.into())
    }

    /// Whether Argo CD has it too. If not, what Argo CD makes is unknown.
    pub(crate) fn is_refusal(&self) -> bool {
        !matches!(self, Self::TooMany | Self::Template(_, template::Error { is_refusal: false, .. }))
    }

    /// Where it is in the user's text, and what it is.
    pub(crate) fn explain(&self, spec: &Node, generator: &Node) -> (Place, String) {
        match self {
            Self::Template(text, error) => {
                let node = spec.descendants().find(|node| node.value().as_str() == Some(text));
                let place = node.map(|node| node.content()).map(|content| {
                    let line = content.line_at(error.at);
                    content.place(if error.at < line.end { error.at..line.end } else { line })
                });
                (place.unwrap_or_else(|| generator.key_place()), error.message.clone())
            }
            Self::Patch(place, why) => (*place, format!("in the templatePatch, {why}")),
            Self::Refused(why) => (generator.key_place(), why.clone()),
            Self::TooMany => {
                (generator.key_place(), format!("it makes more than the limit of {MAX_APPLICATIONS} Applications"))
            }
        }
    }
}

impl Generated {
    pub(crate) fn name(&self) -> &str {
        self.value["metadata"]["name"].text()
    }
}

impl Set {
    pub(crate) fn generate(document: &Node, repository: &Value) -> Option<Self> {
        let spec = document.get("spec").filter(|spec| spec.get("generators").is_some())?;
        let mut generators = Generators { renderer: Renderer::new(spec.value()), repository };
        let mut set = Self {
            spec: spec.clone(),
            is_go: generators.renderer.is_go,
            applications: Vec::new(),
            problems: Vec::new(),
            idle: Vec::new(),
        };
        let patch = spec
            .get("templatePatch")
            .filter(|patch| patch.value().as_str().is_some())
            .map(|patch| (patch.content(), patch));
        for generator in spec.get("generators")?.members() {
            let own_template = generators::body(generator.value()).map_or(&Value::Null, |(_, body)| &body["template"]);
            let template = if own_template.is_null() {
                spec.value()["template"].clone()
            } else {
                generators::overlaid(&spec.value()["template"], own_template)
            };
            let sets = generators.generate(generator.value(), 0);
            let sets = sets.and_then(|sets| {
                if set.applications.len() + sets.len() > MAX_APPLICATIONS { Err(Problem::TooMany) } else { Ok(sets) }
            });
            set.idle.extend(sets.as_ref().is_ok_and(Vec::is_empty).then(|| generator.clone()));
            let make = |parameters: &Value| {
                application(&template, parameters, patch.as_ref(), &document.value()["metadata"], &mut generators)
            };
            for result in sets.map_or_else(|problem| vec![Err(problem)], |sets| sets.iter().map(make).collect()) {
                match result {
                    Ok(application) => set.applications.push(application),
                    Err(problem) if set.problems.iter().any(|(_, known)| *known == problem) => {}
                    Err(problem) => set.problems.push((generator.clone(), problem)),
                }
            }
        }
        Some(set)
    }

    /// Whether the templatePatch may change what is ignored, so that the template alone does not tell.
    pub(crate) fn patches_rules(&self) -> bool {
        self.spec.value()["templatePatch"].text().contains(RULES)
    }

    /// Whether an Application's ignoreDifferences are the template's, word for word.
    pub(crate) fn has_rules_of_template(&self, own: &Generated) -> bool {
        let spec = self.spec.value();
        own.value["spec"][RULES] == own.unpatched["spec"][RULES]
            && !spec["template"]["spec"][RULES].to_string().contains("{{")
            && !spec["generators"].to_string().contains(RULES)
    }

    /// One of its Applications as a document, whose nodes have the places of the patch or the template they come from.
    pub(crate) fn document(&self, application: &Generated, pasted: &Rc<Source>) -> Option<Node> {
        let template = self.spec.get("template")?;
        let in_template = |path: &[Step]| {
            template
                .at(path)
                .map(|node| [node.lead_span(), node.value_span()].map(|span| node.source().pasted_span(span)))
        };
        let locate = |path: &[Step]| {
            let patched = application.patch.as_ref().and_then(|patch| patch.pasted_spans(path));
            patched
                .or_else(|| (0..=path.len()).rev().find_map(|depth| in_template(&path[..depth])))
                .unwrap_or([0..0, 0..0])
        };
        Node::derived(pasted, &application.value, &locate)
    }
}

fn application(
    template: &Value,
    parameters: &Value,
    patch: Option<&(Rc<Source>, Node)>,
    of_set: &Value,
    generators: &mut Generators<'_>,
) -> Result<Generated, Problem> {
    let rendered =
        if parameters.entries().is_empty() { template.clone() } else { generators.render_all(template, parameters)? };
    let typed = outline::conform(&rendered, &mut Vec::new())
        .map_err(|(_, problem)| Problem::refused(format!("in the template, {problem}")))?;
    let typed = typed.with(&["apiVersion"], "argoproj.io/v1alpha1").with(&["kind"], "Application");
    let unpatched = outline::as_written(&typed.with(&["metadata", "namespace"], of_set["namespace"].clone()));
    let patch =
        patch.map(|(source, node)| Patch::render(node, source, parameters, &mut generators.renderer)).transpose()?;
    let value = patch.as_ref().map_or_else(|| unpatched.clone(), |patch| patch.apply(&unpatched));
    Ok(Generated { parameters: parameters.clone(), unpatched, patch, value })
}
