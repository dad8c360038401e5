//! ApplicationSets: the Applications that one makes, and what its templatePatch does to each.

mod combinators;
mod conform;
mod edit;
mod generators;

mod names;
mod patch;
mod selector;
mod sources;
mod stored;
mod template;

use std::rc::Rc;

use driftlens_manifest::{Node, Source, Step, Text, Value};
use driftlens_model::Place;

pub(crate) use self::{
    edit::{ListChange, PatchEdit},
    generators::kinds,
    names::refusal_of_name,
    stored::as_stored,
};
use self::{generators::Generators, patch::Patch, template::Renderer};
use crate::release::{Behaviour, Release};

/// How many Applications an ApplicationSet may make, and so how large a matrix may be.
pub(crate) const MAX_APPLICATIONS: usize = 1_000;

const RULES: &str = "ignoreDifferences";
const COMPARE_OPTIONS: &str = "argocd.argoproj.io/compare-options";
const DEFAULT_FINALIZER: &str = "resources-finalizer.argocd.argoproj.io";

/// An ApplicationSet, with what it makes.
pub(crate) struct ApplicationSet {
    pub(crate) document: Node,
    pub(crate) spec: Node,
    /// The whole text that it stands in.
    pasted: Rc<Source>,
    /// What its generators find.
    repository: Value,
    pub(crate) release: Release,
    /// Whether the template's ignoreDifferences are plain text, to which no generator adds.
    has_plain_rules: bool,
    pub(crate) is_go: bool,
    pub(crate) applications: Vec<Generated>,
    /// Each with the generator that it came up in.
    pub(crate) problems: Vec<(Node, SetProblem)>,
    /// The generators that give no parameters.
    pub(crate) idle: Vec<Node>,
}

/// One Application of a set.
pub(crate) struct Generated {
    pub(crate) parameters: Value,
    /// The set's template with its generator's, before it is rendered.
    template: Value,
    /// As the template makes it.
    pub(crate) unpatched: Value,
    pub(crate) patch: Option<Patch>,
    pub(crate) value: Value,
}

/// Why an Application, or all those of a generator, are not made.
#[derive(Clone, PartialEq)]
pub(crate) enum SetProblem {
    /// In this template string.
    Template(Text, driftlens_gotemplate::Error),
    /// In what the patch comes out as.
    Patch(Place, String),
    /// In the type of a template's field.
    Field(Place, String),
    /// In the generator.
    Refused(String),
    /// Past a limit, or not run here. With no place, it is in the generator.
    Unsupported(Option<Place>, String),
}

impl SetProblem {
    fn refused(why: impl Into<String>) -> Self {
        Self::Refused(why.into())
    }

    fn too_many() -> Self {
        Self::Unsupported(None, format!("it makes more than the limit of {MAX_APPLICATIONS} Applications"))
    }

    /// Whether Argo CD has it too. If not, what Argo CD makes is unknown.
    pub(crate) fn is_refusal(&self) -> bool {
        match self {
            Self::Template(_, error) => error.is_refusal(),
            Self::Patch(..) | Self::Field(..) | Self::Refused(_) => true,
            Self::Unsupported(..) => false,
        }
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
                (place.unwrap_or_else(|| generator.key_place()), template::explain(error))
            }
            Self::Patch(place, why) => (*place, format!("in the templatePatch, {why}")),
            Self::Field(place, why) => (*place, format!("in the template, {why}")),
            Self::Refused(why) => (generator.key_place(), why.clone()),
            Self::Unsupported(place, why) => (place.unwrap_or_else(|| generator.key_place()), why.clone()),
        }
    }
}

impl Generated {
    pub(crate) fn name(&self) -> &str {
        self.value["metadata"]["name"].text()
    }
}

impl ApplicationSet {
    pub(crate) fn generate(document: &Node, pasted: &Rc<Source>, repository: &Value, release: Release) -> Option<Self> {
        let spec = document.get("spec")?;
        let listed = spec.get("generators")?;
        let applies_nested_selectors = release.has(Behaviour::NestedSelectorsApply)
            || spec.value()["applyNestedSelectors"].as_bool() == Some(true);
        let mut generators =
            Generators { renderer: Renderer::new(spec.value()), repository, release, applies_nested_selectors };
        let has_plain_rules = !spec.value()["template"]["spec"][RULES].to_string().contains("{{")
            && !listed.value().to_string().contains(RULES);
        let mut set = Self {
            document: document.clone(),
            spec,
            pasted: pasted.clone(),
            repository: repository.clone(),
            release,
            has_plain_rules,
            is_go: generators.renderer.is_go,
            applications: Vec::new(),
            problems: Vec::new(),
            idle: Vec::new(),
        };
        for generator in listed.members() {
            set.add_generator(generator, &mut generators);
        }
        Some(set)
    }

    fn add_generator(&mut self, generator: Node, generators: &mut Generators<'_>) {
        let mut is_idle = true;
        for kind in kinds(generator.value()) {
            let results = self.run(&generator, kind, generators).unwrap_or_else(|problem| vec![Err(problem)]);
            is_idle &= results.is_empty();
            for result in results {
                match result {
                    Ok(application) => self.applications.push(application),
                    Err(problem) if self.problems.iter().any(|(_, known)| *known == problem) => {}
                    Err(problem) => self.problems.push((generator.clone(), problem)),
                }
            }
        }
        if is_idle {
            self.idle.push(generator);
        }
    }

    /// What one generator makes. It can fail as a whole, or for single Applications.
    fn run(
        &self,
        generator: &Node,
        kind: &str,
        generators: &mut Generators<'_>,
    ) -> Result<Vec<Result<Generated, SetProblem>>, SetProblem> {
        let sets = generators.generate(generator.value(), kind, 0)?;
        if self.applications.len() + sets.len() > MAX_APPLICATIONS {
            return Err(SetProblem::too_many());
        }
        if sets.is_empty() {
            return Ok(Vec::new());
        }
        let template = self.template_for(generator.find(&[kind, "template"]))?;
        let patch = self.spec.get("templatePatch").filter(|patch| patch.value().as_str().is_some());
        let patch = patch.map(|patch| patch.content());
        let set = self.document.value();
        Ok(sets.iter().map(|parameters| application(&template, parameters, patch.as_ref(), set, generators)).collect())
    }

    /// The set's template, with what a generator's own says in its place.
    fn template_for(&self, of_generator: Option<Node>) -> Result<Value, SetProblem> {
        let conformed = |template: Option<Node>| {
            let Some(template) = template else { return Ok(Value::Null) };
            conform::conform(template.value(), None, &mut Vec::new()).map_err(|error| {
                let field = template.at(&error.path).unwrap_or(template);
                SetProblem::Field(field.key_place(), error.why)
            })
        };
        let of_set = conformed(self.spec.get("template"))?;
        Ok(conform::filled(&conformed(of_generator)?, &of_set))
    }

    /// Whether rules or options may differ among its Applications, so that neither the template nor another one tells.
    pub(crate) fn varies(&self) -> bool {
        let spec = self.spec.value();
        let template = &spec["template"];
        let patch = spec["templatePatch"].text().to_ascii_lowercase();
        let generators = spec["generators"].to_string();
        let written = [
            (RULES, &template["spec"]),
            ("syncOptions", &template["spec"]["syncPolicy"]),
            (COMPARE_OPTIONS, &template["metadata"]["annotations"]),
        ];
        // A patch can take whole maps from the parameters.
        patch.contains("toyaml")
            || patch.contains("tojson")
            || written.iter().any(|(key, parent)| {
                parent[*key].to_string().contains("{{")
                    || patch.contains(&key.to_ascii_lowercase())
                    || generators.contains(key)
            })
    }

    /// Whether Argo CD may have an Application from it that is not here, and for which no other can stand in.
    pub(crate) fn may_lack_one(&self) -> bool {
        self.problems.iter().any(|(_, problem)| !problem.is_refusal())
            || (self.problems.len() + self.idle.len() > 0 && self.varies())
    }

    /// Whether an Application's ignoreDifferences are the template's, word for word.
    pub(crate) fn has_rules_of_template(&self, own: &Generated) -> bool {
        self.has_plain_rules && own.value["spec"][RULES] == own.unpatched["spec"][RULES]
    }

    /// One of its Applications as a document, whose nodes have the places of the patch or the template they come from.
    pub(crate) fn document_of(&self, application: &Generated) -> Option<Node> {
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
        Node::derived(&self.pasted, &application.value, &locate)
    }
}

fn application(
    template: &Value,
    parameters: &Value,
    patch: Option<&Rc<Source>>,
    set: &Value,
    generators: &mut Generators<'_>,
) -> Result<Generated, SetProblem> {
    generators.spend(template, 1)?;
    let mut rendered = template.clone();
    // With no parameters, Argo CD takes the template as it is.
    if !parameters.entries().is_empty() {
        rendered = generators.render_all(template, parameters)?;
        let preserves = set["spec"]["syncPolicy"]["preserveResourcesOnDeletion"].as_bool() == Some(true);
        if !preserves && rendered["metadata"]["finalizers"].items().is_empty() {
            rendered = rendered.with(&["metadata", "finalizers"], vec![Value::from(DEFAULT_FINALIZER)]);
        }
    }
    let typed = rendered.with(&["apiVersion"], "argoproj.io/v1alpha1").with(&["kind"], "Application");
    let unpatched = conform::as_written(&typed.with(&["metadata", "namespace"], set["metadata"]["namespace"].clone()));
    let patch = match patch {
        Some(source) => {
            let text = set["spec"]["templatePatch"].text().into();
            Some(Patch::render(text, source, parameters, &unpatched, &mut generators.renderer)?)
        }
        None => None,
    };
    let value = patch.as_ref().map_or_else(|| unpatched.clone(), |patch| patch.apply(&unpatched));
    Ok(Generated { parameters: parameters.clone(), template: template.clone(), unpatched, patch, value })
}
