//! The sets of parameters that an ApplicationSet's generators give, with the scenario's `repository` for the world.

use driftlens_manifest::{Text, Value, parse_value};

use super::{
    MAX_APPLICATIONS, Problem,
    sources::{self, flatten, matches_selector},
    template::{MissingKey, Renderer, as_go},
};

/// A matrix or merge may hold another, and that one no more.
const MAX_NESTING: usize = 2;

pub(super) struct Generators<'a> {
    pub(super) renderer: Renderer,
    pub(super) repository: &'a Value,
}

/// The key that says which generator this is, and what stands under it.
pub(super) fn body(generator: &Value) -> Option<&(Text, Value)> {
    generator.entries().iter().find(|(key, _)| &**key != "selector")
}

/// The second's values where both have one, at any depth.
pub(super) fn overlaid(under: &Value, over: &Value) -> Value {
    let merged = over.entries().iter().map(|(key, member)| (key.clone(), overlaid(&under[&**key], member)));
    if under.as_map().and(over.as_map()).is_some() {
        under.entries().iter().cloned().chain(merged).collect()
    } else {
        over.clone()
    }
}

impl Generators<'_> {
    /// Renders every string of a value, keys too.
    pub(super) fn render_all(&mut self, value: &Value, parameters: &Value) -> Result<Value, Problem> {
        match value {
            Value::String(text) if text.contains("{{") => self
                .renderer
                .render(text, parameters)
                .map(|output| output.text.into())
                .map_err(|error| Problem::Template(text.clone(), error)),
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

    pub(super) fn generate(&mut self, generator: &Value, depth: usize) -> Result<Vec<Value>, Problem> {
        let (kind, body) = body(generator).ok_or_else(|| Problem::refused("this generator is empty"))?;
        let is_go = self.renderer.is_go;
        let sets = match &**kind {
            "matrix" | "merge" if depth >= MAX_NESTING => {
                return Err(Problem::refused("a matrix or merge can be nested only once"));
            }
            "list" => self.list(body)?,
            "matrix" => self.matrix(body["generators"].items(), depth + 1)?,
            "merge" => self.merge(body, depth + 1)?,
            "git" if body.get("directories").is_some() => {
                self.with_values(sources::directories(body, self.repository, is_go), body)?
            }
            "git" => self.with_values(sources::files(body, self.repository, is_go)?, body)?,
            "clusters" => match self.with_values(sources::clusters(body, self.repository, is_go), body)? {
                sets if body["flatList"].as_bool() == Some(true) => {
                    vec![Value::from_iter([("clusters", Value::from(sets))])]
                }
                sets => sets,
            },
            _ => {
                let typed = self.repository["parameters"]
                    .items()
                    .iter()
                    .map(|set| if is_go { as_go(set) } else { flatten(set) });
                self.with_values(typed.collect(), body)?
            }
        };
        if sets.len() > MAX_APPLICATIONS {
            return Err(Problem::TooMany);
        }
        Ok(sets
            .into_iter()
            .filter(|set| generator.get("selector").is_none_or(|selector| matches_selector(selector, &flatten(set))))
            .collect())
    }

    fn list(&self, body: &Value) -> Result<Vec<Value>, Problem> {
        let more = parse_value(body["elementsYaml"].text())
            .map_err(|error| Problem::refused(format!("its `elementsYaml` is not YAML: {error}")))?;
        let element = |element: &Value| {
            let own = element.entries().iter().filter(|(key, _)| &**key != "values");
            match own.chain(element["values"].entries()).find(|(_, value)| value.as_str().is_none()) {
                _ if self.renderer.is_go => Ok(as_go(element)),
                Some((key, value)) => Err(Problem::refused(format!(
                    "without `goTemplate: true` every value must be a string, and {} is {}",
                    crate::words::code(key),
                    value.description()
                ))),
                None => Ok(flatten(element)),
            }
        };
        body["elements"].items().iter().map(element).chain(more.items().iter().map(|set| Ok(as_go(set)))).collect()
    }

    /// A generator's `values` are templates over its own parameters.
    fn with_values(&mut self, sets: Vec<Value>, body: &Value) -> Result<Vec<Value>, Problem> {
        let add = |set: Value| {
            let values = Value::from_iter([("values", self.render_all(&body["values"], &set)?)]);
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
    fn interpolated(&mut self, generator: &Value, parameters: &Value) -> Result<Value, Problem> {
        let Some((kind, body)) =
            body(generator).filter(|(kind, body)| &**kind != "list" && body["values"].as_map().is_some())
        else {
            return self.render_all(generator, parameters);
        };
        let own = std::mem::replace(&mut self.renderer.missing_key, MissingKey::Error);
        let value = |(key, template): &(Text, Value)| {
            (key.clone(), self.render_all(template, parameters).unwrap_or_else(|_| template.clone()))
        };
        let values: Value = body["values"].entries().iter().map(value).collect();
        self.renderer.missing_key = own;
        Ok(self.render_all(&generator.without(&[kind, "values"]), parameters)?.with(&[kind, "values"], values))
    }

    fn matrix(&mut self, generators: &[Value], depth: usize) -> Result<Vec<Value>, Problem> {
        let [first, second] = generators else { return Err(Problem::refused("a matrix takes exactly two generators")) };
        let mut sets = Vec::new();
        for outer in self.generate(first, depth)? {
            let second = self.interpolated(second, &outer)?;
            for inner in self.generate(&second, depth)? {
                if let Some((key, _)) = inner
                    .entries()
                    .iter()
                    .find(|(key, value)| !self.renderer.is_go && outer.get(key).is_some_and(|other| other != value))
                {
                    return Err(Problem::refused(format!(
                        "both generators of the matrix give {}, with different values",
                        crate::words::code(key)
                    )));
                }
                sets.push(overlaid(&inner, &outer));
            }
            if sets.len() > MAX_APPLICATIONS {
                return Err(Problem::TooMany);
            }
        }
        Ok(sets)
    }

    fn merge(&mut self, body: &Value, depth: usize) -> Result<Vec<Value>, Problem> {
        let (keys, generators) = (body["mergeKeys"].items(), body["generators"].items());
        if keys.is_empty() || generators.len() < 2 {
            return Err(Problem::refused("a merge takes `mergeKeys` and at least two generators"));
        }
        let key_of = |set: &Value| keys.iter().map(|key| set[key.text()].clone()).collect::<Value>().to_string();
        let mut merged: Option<Vec<Value>> = None;
        for generator in generators {
            let sets = self.generate(generator, depth)?;
            let by_key: std::collections::HashMap<_, _> = sets.iter().map(|set| (key_of(set), set)).collect();
            if by_key.len() < sets.len() {
                return Err(Problem::refused(
                    "one generator of the merge gives two sets of parameters with the same merge keys",
                ));
            }
            let overridden =
                |base: Value| by_key.get(&key_of(&base)).map_or_else(|| base.clone(), |over| overlaid(&base, over));
            merged = Some(merged.map_or_else(|| sets.clone(), |base| base.into_iter().map(overridden).collect()));
        }
        Ok(merged.unwrap_or_default())
    }
}
