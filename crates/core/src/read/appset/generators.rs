//! The sets of parameters that an ApplicationSet's generators give, with the scenario's `repository` for the world.

use driftlens_gotemplate::with_floats;
use driftlens_manifest::{Text, Value, parse_value};

use super::{
    MAX_APPLICATIONS, SetProblem,
    selector::{as_labels, flatten, matches_selector, validate},
    sources::{self, maps},
    template::{OUT_OF_STEPS, Renderer},
};
use crate::{
    release::{Behaviour, Release},
    support::words::code,
};

/// A matrix or merge may hold another, and that one no more.
const MAX_NESTING: usize = 2;

pub(super) struct Generators<'a> {
    pub(super) renderer: Renderer,
    pub(super) repository: &'a Value,
    pub(super) release: Release,
    pub(super) applies_nested_selectors: bool,
}

/// In the order in which Argo CD runs them.
const KINDS: [&str; 9] =
    ["list", "clusters", "git", "scmProvider", "clusterDecisionResource", "pullRequest", "matrix", "merge", "plugin"];

/// The kinds of generator that an item of `generators` has. The API server drops any other key.
pub(crate) fn kinds(generator: &Value) -> Vec<&'static str> {
    KINDS.into_iter().filter(|kind| !generator[*kind].is_null()).collect()
}

/// A list's element in the old syntax, where all are strings but a map of them under `values`.
fn flat_element(element: &Value) -> Result<Value, SetProblem> {
    let own = element.entries().iter().filter(|(key, value)| &**key != "values" || value.as_map().is_none());
    match own.chain(element["values"].entries()).find(|(_, value)| value.as_str().is_none()) {
        Some((key, value)) => Err(SetProblem::refused(format!(
            "without `goTemplate: true` every value must be a string, and {} is {}",
            code(key),
            value.description()
        ))),
        None => Ok(flatten(element)),
    }
}

impl Generators<'_> {
    /// Counts the work of going through a value so many times.
    pub(super) fn spend(&mut self, value: &Value, times: usize) -> Result<(), SetProblem> {
        let is_allowed = self.renderer.go.spend((value.weight() as usize).saturating_mul(times));
        if is_allowed { Ok(()) } else { Err(SetProblem::Unsupported(None, OUT_OF_STEPS.into())) }
    }

    /// Renders every string of a value, keys too.
    pub(super) fn render_all(&mut self, value: &Value, parameters: &Value) -> Result<Value, SetProblem> {
        match value {
            Value::String(text) if text.contains("{{") => self
                .renderer
                .render(text, parameters)
                .map(|output| output.text.into())
                .map_err(|error| SetProblem::Template(text.clone(), error)),
            Value::List(items) => items.iter().map(|item| self.render_all(item, parameters)).collect(),
            Value::Map(_) => {
                let entry = |(key, member): &(Text, Value)| {
                    Ok((
                        Text::from(self.render_all(&Value::String(key.clone()), parameters)?.text()),
                        self.render_all(member, parameters)?,
                    ))
                };
                value.entries().iter().map(entry).collect()
            }
            other => Ok(other.clone()),
        }
    }

    pub(super) fn generate(&mut self, generator: &Value, kind: &str, depth: usize) -> Result<Vec<Value>, SetProblem> {
        let body = &generator[kind];
        let is_selector_dropped = depth >= MAX_NESTING && !self.applies_nested_selectors;
        let selector = if is_selector_dropped { &Value::Null } else { &generator["selector"] };
        let repository = self.repository;
        validate(selector)?;
        self.spend(generator, 1)?;
        let is_go = self.renderer.is_go;
        let sets = match kind {
            "matrix" | "merge" if depth >= MAX_NESTING => {
                return Err(SetProblem::refused("a matrix or merge can be nested only once"));
            }
            "list" => self.list(body)?,
            "matrix" => self.matrix(body["generators"].items(), depth + 1)?,
            "merge" => self.merge(body, depth + 1)?,
            "git" if !body["directories"].items().is_empty() => {
                self.spend(&repository["directories"], body["directories"].items().len())?;
                self.with_values(sources::directories(body, repository, is_go)?, body)?
            }
            "git" if !body["files"].items().is_empty() => {
                self.spend(&repository["files"], body["files"].items().len())?;
                self.with_values(sources::files(&self.files_as_read(body), repository, is_go)?, body)?
            }
            "git" => return Err(SetProblem::refused("a git generator takes `directories` or `files`")),
            "clusters" => self.clusters(body)?,
            _ => {
                let typed = repository["parameters"]
                    .items()
                    .iter()
                    .map(|set| if is_go { with_floats(set) } else { flatten(set) });
                self.with_values(typed.collect(), body)?
            }
        };
        if sets.len() > MAX_APPLICATIONS {
            return Err(SetProblem::too_many());
        }
        for set in &sets {
            self.spend(set, 1)?;
        }
        let is_selected =
            |set: &Value| selector.is_null() || matches_selector(selector, &as_labels(&self.selectable(set)));
        Ok(sets.into_iter().filter(is_selected).collect())
    }

    /// Parameters without the maps that a selector cannot look into.
    fn selectable(&self, parameters: &Value) -> Value {
        if self.release.has(Behaviour::SelectorsSeeLabelMaps) {
            return parameters.clone();
        }
        let is_opaque = |member: &Value| member.as_map().is_some() && self.renderer.go.string_maps.has(member);
        parameters.map_members(&mut |_, _, member| if is_opaque(member) { None } else { Some(self.selectable(member)) })
    }

    /// A git generator without what this release does not read of its `files`.
    fn files_as_read(&self, body: &Value) -> Value {
        if self.release.has(Behaviour::FileGeneratorExcludes) {
            return body.clone();
        }
        body.with(&["files"], body["files"].map_members(&mut |_, _, pattern| Some(pattern.without(&["exclude"]))))
    }

    fn clusters(&mut self, body: &Value) -> Result<Vec<Value>, SetProblem> {
        validate(&body["selector"])?;
        self.spend(&self.repository["clusters"], 1)?;
        let mut sets = sources::clusters(body, self.repository, self.renderer.is_go);
        let has_additions = self.release.has(Behaviour::ClusterGeneratorAdditions);
        if !has_additions {
            sets = sets.iter().map(|set| set.without(&["project"])).collect();
        }
        for (_, map) in sets.iter().flat_map(|set| set["metadata"].entries()) {
            self.renderer.go.string_maps.add(map);
        }
        let sets = self.with_values(sets, body)?;
        let is_flat = has_additions && body["flatList"].as_bool() == Some(true);
        Ok(if is_flat { vec![Value::Null.with(&["clusters"], sets)] } else { sets })
    }

    fn list(&self, body: &Value) -> Result<Vec<Value>, SetProblem> {
        let more = parse_value(body["elementsYaml"].text())
            .map_err(|error| SetProblem::refused(format!("its `elementsYaml` is not YAML: {error}")))?;
        let mut sets = Vec::new();
        for element in maps(&body["elements"], "its `elements`")? {
            sets.push(if self.renderer.is_go { with_floats(element) } else { flat_element(element)? });
        }
        sets.extend(maps(&more, "its `elementsYaml`")?.iter().map(with_floats));
        Ok(sets)
    }

    /// A generator's `values` are templates over its own parameters.
    fn with_values(&mut self, mut sets: Vec<Value>, body: &Value) -> Result<Vec<Value>, SetProblem> {
        if body["values"].entries().is_empty() {
            return Ok(sets);
        }
        sets.truncate(MAX_APPLICATIONS + 1);
        for set in &mut sets {
            let values = self.render_all(&body["values"], set)?;
            self.renderer.go.string_maps.add(&values);
            let nested = Value::from_iter([("values", values)]);
            let added = if self.renderer.is_go { nested } else { flatten(&nested) };
            *set = set.with_entries(added.entries().to_vec());
        }
        Ok(sets)
    }
}
