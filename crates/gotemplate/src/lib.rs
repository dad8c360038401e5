//! Go's `text/template`, with the functions of sprig that are in common use.
//!
//! It gives the place of each error and of each piece of output, and counts its work against a budget. What it does
//! not run is named in an error, never guessed.
//!
//! ```
//! use driftlens_gotemplate::{Functions, Renderer};
//! use driftlens_manifest::Value;
//!
//! let mut renderer = Renderer::new(Functions::sprig(), 10_000);
//! let data = Value::from_iter([("name", Value::from("web"))]);
//! assert_eq!(renderer.render(&"{{ .name | upper }}".into(), &data)?.text, "WEB");
//! # Ok::<(), driftlens_gotemplate::Error>(())
//! ```

mod data;
mod error;
mod format;
mod functions;
mod output;
mod parse;
mod run;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use driftlens_manifest::{Text, Value};

pub use self::{
    data::{MissingKey, StringMaps, is_true, with_floats},
    error::{Error, ErrorKind},
    format::display,
    functions::{CallError, Function, Functions},
    output::{MAX_OUTPUT_BYTES, Rendered},
};

/// Renders templates that share their functions, their options and one budget.
pub struct Renderer {
    /// What a field gives that its map does not have.
    pub missing_key: MissingKey,
    /// Which maps of the data have only strings in Go's eyes.
    pub string_maps: StringMaps,
    functions: Functions,
    parsed: HashMap<Text, Result<Vec<parse::Part>, Error>>,
    steps: usize,
}

impl Renderer {
    /// A renderer with so many steps for all of its templates together.
    pub fn new(functions: Functions, steps: usize) -> Self {
        Self {
            missing_key: MissingKey::default(),
            string_maps: StringMaps::default(),
            functions,
            parsed: HashMap::new(),
            steps,
        }
    }

    /// Counts work of the caller's own against the budget, and tells whether any is left.
    #[must_use]
    pub fn spend(&mut self, steps: usize) -> bool {
        self.steps = self.steps.saturating_sub(steps);
        self.steps > 0
    }

    /// Runs a template on the data. Each template is parsed once.
    pub fn render(&mut self, template: &Text, data: &Value) -> Result<Rendered, Error> {
        let parts = self.parsed.entry(template.clone()).or_insert_with(|| parse::parse(template, &self.functions));
        run::Run {
            functions: &self.functions,
            missing_key: self.missing_key,
            string_maps: &self.string_maps,
            variables: Vec::new(),
            output: Rendered::default(),
            steps: &mut self.steps,
        }
        .finish(parts.as_ref().map_err(Error::clone)?, data)
    }
}
