//! The sets of parameters that an ApplicationSet's generators give, with the scenario's `repository` for the world.

use driftlens_gotemplate::{ErrorKind, MissingKey, with_floats};
use driftlens_manifest::{Text, Value, parse_value};

use super::{
    MAX_APPLICATIONS, SetProblem,
    selector::{flatten, matches_selector, validate},
    sources::{self, maps},
    template::{OUT_OF_STEPS, Renderer},
};

/// A matrix or merge may hold another, and that one no more.
const MAX_NESTING: usize = 2;

pub(super) struct Generators<'a> {
    pub(super) renderer: Renderer,
    pub(super) repository: &'a Value,
}

/// In the order in which Argo CD runs them.
const KINDS: [&str; 9] =
    ["list", "clusters", "git", "scmProvider", "clusterDecisionResource", "pullRequest", "matrix", "merge", "plugin"];

/// The kinds of generator that an item of `generators` has. The API server drops any other key.
pub(crate) fn kinds(generator: &Value) -> Vec<&'static str> {
    KINDS.into_iter().filter(|kind| !generator[*kind].is_null()).collect()
}

impl Generators<'_> {
    /// Counts the work of going through a value so many times.
    pub(super) fn spend(&mut self, value: &Value, times: usize) -> Result<(), SetProblem> {
        let is_allowed = self.renderer.go.spend((value.weight() as usize).saturating_mul(times));
        if is_allowed { Ok(()) } else { Err(SetProblem::Unsupported(None, OUT_OF_STEPS.into())) }
    }

    /// The second's values where both have one, at any depth. A map keeps the type that the first has in Go.
    fn overlaid(&mut self, under: &Value, over: &Value) -> Result<Value, SetProblem> {
        let Some(mut merged) = over.as_map().and(under.as_map()).cloned() else { return Ok(over.clone()) };
        let has_strings = self.renderer.go.string_maps.has(under);
        // The library that Argo CD merges with panics here.
        if has_strings && !self.renderer.go.string_maps.has(over) && !over.entries().is_empty() {
            return Err(SetProblem::Unsupported(
                None,
                "Argo CD may crash when it merges a plain map into labels or `values`".into(),
            ));
        }
        for (key, member) in over.entries() {
            merged.insert(key.clone(), self.overlaid(&under[&**key], member)?);
        }
        let merged = merged.into();
        if has_strings {
            self.renderer.go.string_maps.add(&merged);
        }
        Ok(merged)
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

    fn child(&mut self, generator: &Value, depth: usize) -> Result<Vec<Value>, SetProblem> {
        match kinds(generator)[..] {
            [kind] => self.generate(generator, kind, depth),
            _ => Err(SetProblem::refused("each item of a matrix or merge must be exactly one generator")),
        }
    }

    pub(super) fn generate(&mut self, generator: &Value, kind: &str, depth: usize) -> Result<Vec<Value>, SetProblem> {
        let body = &generator[kind];
        let selector = &generator["selector"];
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
                self.with_values(sources::files(body, repository, is_go)?, body)?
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
        sets.iter().try_for_each(|set| self.spend(set, 1))?;
        Ok(sets.into_iter().filter(|set| selector.is_null() || matches_selector(selector, &flatten(set))).collect())
    }

    fn clusters(&mut self, body: &Value) -> Result<Vec<Value>, SetProblem> {
        validate(&body["selector"])?;
        self.spend(&self.repository["clusters"], 1)?;
        let sets = sources::clusters(body, self.repository, self.renderer.is_go);
        for (_, map) in sets.iter().flat_map(|set| set["metadata"].entries()) {
            self.renderer.go.string_maps.add(map);
        }
        let sets = self.with_values(sets, body)?;
        Ok(if body["flatList"].as_bool() == Some(true) { vec![Value::Null.with(&["clusters"], sets)] } else { sets })
    }

    fn list(&self, body: &Value) -> Result<Vec<Value>, SetProblem> {
        let more = parse_value(body["elementsYaml"].text())
            .map_err(|error| SetProblem::refused(format!("its `elementsYaml` is not YAML: {error}")))?;
        let element = |element: &Value| {
            let own = element.entries().iter().filter(|(key, value)| &**key != "values" || value.as_map().is_none());
            match own.chain(element["values"].entries()).find(|(_, value)| value.as_str().is_none()) {
                _ if self.renderer.is_go => Ok(with_floats(element)),
                Some((key, value)) => Err(SetProblem::refused(format!(
                    "without `goTemplate: true` every value must be a string, and {} is {}",
                    crate::support::words::code(key),
                    value.description()
                ))),
                None => Ok(flatten(element)),
            }
        };
        let elements = maps(&body["elements"], "its `elements`")?;
        let more = maps(&more, "its `elementsYaml`")?;
        elements.iter().map(element).chain(more.iter().map(|set| Ok(with_floats(set)))).collect()
    }

    /// A generator's `values` are templates over its own parameters.
    fn with_values(&mut self, sets: Vec<Value>, body: &Value) -> Result<Vec<Value>, SetProblem> {
        let add = |set: Value| {
            let values = Value::from_iter([("values", self.render_all(&body["values"], &set)?)]);
            self.renderer.go.string_maps.add(&values["values"]);
            Ok(set
                .entries()
                .iter()
                .chain(if self.renderer.is_go { values } else { flatten(&values) }.entries())
                .cloned()
                .collect())
        };
        if body["values"].entries().is_empty() {
            Ok(sets)
        } else {
            sets.into_iter().take(MAX_APPLICATIONS + 1).map(add).collect()
        }
    }

    /// The second generator of a matrix is a template over the first's parameters. Its `values` may wait for its own.
    fn interpolated(&mut self, generator: &Value, parameters: &Value) -> Result<Value, SetProblem> {
        let mut rest = generator.clone();
        let mut rendered = Vec::new();
        for kind in kinds(generator).into_iter().filter(|kind| *kind != "list") {
            let key = if matches!(kind, "matrix" | "merge") { "generators" } else { "values" };
            let value = match &generator[kind][key] {
                Value::List(children) => children.iter().map(|child| self.interpolated(child, parameters)).collect(),
                values => self.early_values(values, parameters),
            };
            rendered.push(([kind, key], value?));
            rest = rest.without(&[kind, key]);
        }
        let rest = self.render_all(&rest, parameters)?;
        Ok(rendered.into_iter().fold(rest, |generator, (keys, value)| generator.with(&keys, value)))
    }

    /// Renders those of a generator's `values` that name no parameter which is still missing.
    fn early_values(&mut self, values: &Value, parameters: &Value) -> Result<Value, SetProblem> {
        let own = std::mem::replace(&mut self.renderer.go.missing_key, MissingKey::Error);
        let value = |(key, template): &(Text, Value)| match self.render_all(template, parameters) {
            Err(SetProblem::Template(_, error)) if matches!(error.kind, ErrorKind::MissingKey(_)) => {
                Ok((key.clone(), template.clone()))
            }
            result => result.map(|value| (key.clone(), value)),
        };
        let values = values.entries().iter().map(value).collect();
        self.renderer.go.missing_key = own;
        values
    }

    fn matrix(&mut self, generators: &[Value], depth: usize) -> Result<Vec<Value>, SetProblem> {
        let [first, second] = generators else {
            return Err(SetProblem::refused("a matrix takes exactly two generators"));
        };
        let mut sets = Vec::new();
        for outer in self.child(first, depth)? {
            let second = if outer.entries().is_empty() { second.clone() } else { self.interpolated(second, &outer)? };
            for inner in self.child(&second, depth)? {
                let clashes = |(key, value): &&(Text, Value)| outer.get(key).is_some_and(|other| other != value);
                if !self.renderer.is_go
                    && let Some((key, _)) = inner.entries().iter().find(clashes)
                {
                    return Err(SetProblem::refused(format!(
                        "both generators of the matrix give {}, with different values",
                        crate::support::words::code(key)
                    )));
                }
                sets.push(self.overlaid(&inner, &outer)?);
            }
            if sets.len() > MAX_APPLICATIONS {
                return Err(SetProblem::too_many());
            }
        }
        Ok(sets)
    }

    fn merge(&mut self, body: &Value, depth: usize) -> Result<Vec<Value>, SetProblem> {
        let keys = body["mergeKeys"].items();
        let generators = body["generators"].items();
        if keys.is_empty() || generators.len() < 2 {
            return Err(SetProblem::refused("a merge takes `mergeKeys` and at least two generators"));
        }
        let key_of = |set: &Value| keys.iter().map(|key| set[key.text()].clone()).collect::<Value>().to_string();
        let mut merged: Option<Vec<Value>> = None;
        for generator in generators {
            let sets = self.child(generator, depth)?;
            let by_key: std::collections::HashMap<_, _> = sets.iter().map(|set| (key_of(set), set)).collect();
            if by_key.len() < sets.len() {
                return Err(SetProblem::refused(
                    "one generator of the merge gives two sets of parameters with the same merge keys",
                ));
            }
            for base in merged.iter_mut().flatten() {
                self.spend(base, 1)?;
                if let Some(over) = by_key.get(&key_of(base)) {
                    *base = self.overlaid(base, over)?;
                }
            }
            merged.get_or_insert(sets);
        }
        Ok(merged.unwrap_or_default())
    }
}
