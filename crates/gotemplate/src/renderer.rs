//! The entry point: templates with their functions, their options and one budget.

use std::collections::HashMap;

use driftlens_goregex::Searcher;
use driftlens_manifest::{Text, Value};

use crate::{
    Error, Functions, MissingKey, Rendered, StringMaps, budget::Budget, functions::Environment, parse::parse, run::Run,
    syntax::Template,
};

/// Renders templates that share their functions, their options and one budget.
pub struct Renderer {
    /// What a field gives that its map does not have.
    pub missing_key: MissingKey,
    /// Which maps of the data have only strings in Go's eyes.
    pub string_maps: StringMaps,
    functions: Functions,
    parsed: HashMap<Text, Result<Template, Error>>,
    searcher: Searcher,
    budget: Budget,
}

impl Renderer {
    /// A renderer with so many steps for all of its templates together. A step is about a quarter of a microsecond.
    pub fn new(functions: Functions, steps: usize) -> Self {
        Self {
            missing_key: MissingKey::default(),
            string_maps: StringMaps::default(),
            functions,
            parsed: HashMap::new(),
            searcher: Searcher::default(),
            budget: Budget::new(steps),
        }
    }

    /// Counts work of the caller's own against the budget, and tells whether any is left.
    #[must_use]
    pub fn spend(&mut self, steps: usize) -> bool {
        self.budget.pay(steps).is_ok()
    }

    /// Runs a template on the data. Each template is parsed once.
    pub fn render(&mut self, template: &Text, data: &Value) -> Result<Rendered, Error> {
        // Finding it again reads all of its text, and parsing it takes far longer.
        let bytes_per_step = if self.parsed.contains_key(template) { 256 } else { 2 };
        self.budget.pay(template.len() / bytes_per_step).map_err(|kind| Error { at: 0, kind })?;
        let parsed = self.parsed.entry(template.clone()).or_insert_with(|| parse(template, &self.functions));
        let parsed = parsed.as_ref().map_err(Error::clone)?;
        let environment =
            Environment { string_maps: &self.string_maps, budget: &mut self.budget, searcher: &mut self.searcher };
        Run::new(parsed, &self.functions, self.missing_key, environment).render(data)
    }
}
