//! The generators that combine others: matrix and merge.

use driftlens_gotemplate::{ErrorKind, MissingKey};
use driftlens_manifest::{Text, Value};
use rustc_hash::FxHashMap;

use super::{
    MAX_APPLICATIONS, SetProblem,
    generators::{Generators, kinds},
};
use crate::{release::Behaviour, support::words::code};

impl Generators<'_> {
    fn child(&mut self, generator: &Value, depth: usize) -> Result<Vec<Value>, SetProblem> {
        match kinds(generator)[..] {
            [kind] => self.generate(generator, kind, depth),
            _ => Err(SetProblem::refused("each item of a matrix or merge must be exactly one generator")),
        }
    }

    /// The second's values where both have one, at any depth. A map keeps the type that the first has in Go.
    fn overlaid(&mut self, under: &Value, over: &Value) -> Result<Value, SetProblem> {
        if under.as_map().is_none() || over.as_map().is_none() {
            return Ok(over.clone());
        }
        let mut merged = under.to_map();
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
        if !self.release.has(Behaviour::ValuesSeeOwnParameters) {
            return self.render_all(values, parameters);
        }
        if !self.release.has(Behaviour::ValuesSeeBothGenerators) {
            return Ok(values.clone());
        }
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

    pub(super) fn matrix(&mut self, generators: &[Value], depth: usize) -> Result<Vec<Value>, SetProblem> {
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
                        code(key)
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

    pub(super) fn merge(&mut self, body: &Value, depth: usize) -> Result<Vec<Value>, SetProblem> {
        let keys = body["mergeKeys"].items();
        let generators = body["generators"].items();
        if keys.is_empty() || generators.len() < 2 {
            return Err(SetProblem::refused("a merge takes `mergeKeys` and at least two generators"));
        }
        let key_of = |set: &Value| keys.iter().map(|key| set[key.text()].clone()).collect::<Value>().to_string();
        let mut merged: Option<Vec<Value>> = None;
        for generator in generators {
            let sets = self.child(generator, depth)?;
            let by_key: FxHashMap<_, _> = sets.iter().map(|set| (key_of(set), set)).collect();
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
